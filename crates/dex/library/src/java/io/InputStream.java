package java.io;

import java.util.Arrays;
import java.util.Objects;
import seaglass.ByteStreams;

/** A source of bytes. */
public abstract class InputStream implements Closeable {
    public abstract int read() throws IOException;

    public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }
    public byte[] readAllBytes() throws IOException { return readNBytes(Integer.MAX_VALUE); }
    public long skip(long count) throws IOException { return ByteStreams.discard(this, count); }
    public int available() throws IOException { return 0; }
    @Override public void close() throws IOException {}
    public boolean markSupported() { return false; }
    public void mark(int limit) {}
    public void reset() throws IOException { throw new IOException("mark/reset not supported"); }

    public static InputStream nullInputStream() {
        return new BufferedInputStream(new ByteArrayInputStream(new byte[0]), 1);
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = 0;
        try {
            for (int b; count < length && (b = read()) >= 0; count++) bytes[offset + count] = (byte) b;
        } catch (IOException e) {
            // Once some bytes have arrived, the specification has a failure count as the end.
            if (count == 0) throw e;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    public int readNBytes(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int total = 0;
        for (int count; total < length && (count = read(bytes, offset + total, length - total)) >= 0; ) total += count;
        return total;
    }

    public byte[] readNBytes(int length) throws IOException {
        if (length < 0) throw new IllegalArgumentException("len < 0");
        byte[] bytes = new byte[Math.min(length, 8192)];
        int total = 0;
        while ((total += readNBytes(bytes, total, bytes.length - total)) == bytes.length && total < length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(2L * total, length));
        }
        return total == bytes.length ? bytes : Arrays.copyOf(bytes, total);
    }

    public void skipNBytes(long count) throws IOException {
        while (count > 0) {
            long skipped = skip(count);
            if (skipped == 0 && read() < 0) throw new EOFException();
            count -= Math.max(skipped, 1);
        }
    }

    public long transferTo(OutputStream out) throws IOException {
        Objects.requireNonNull(out, "out");
        byte[] chunk = new byte[8192];
        long total = 0;
        for (int count; (count = read(chunk, 0, chunk.length)) >= 0; total += count) out.write(chunk, 0, count);
        return total;
    }
}
