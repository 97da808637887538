package java.io;

import java.util.Objects;

/** Reads another stream in large pieces, and can go back to a mark. */
public class BufferedInputStream extends FilterInputStream {
    protected volatile byte[] buf;
    protected int count;
    protected int pos;
    protected int markpos = -1;
    protected int marklimit;

    public BufferedInputStream(InputStream in) { this(in, 8192); }

    public BufferedInputStream(InputStream in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        buf = new byte[size];
    }

    private byte[] buffer() throws IOException {
        byte[] bytes = buf;
        if (bytes == null || in == null) throw new IOException("Stream closed");
        return bytes;
    }

    /** Sees that the buffer has unread bytes, unless the input has ended. */
    private boolean fill() throws IOException {
        byte[] bytes = buffer();
        if (pos < count) return true;
        if (markpos < 0 || markpos == 0 && pos == bytes.length && pos >= marklimit) {
            markpos = -1;
            pos = 0;
        } else if (pos == bytes.length) {
            if (markpos == 0) buf = new byte[(int) Math.min(2L * pos, marklimit)];
            System.arraycopy(bytes, markpos, buf, 0, pos -= markpos);
            markpos = 0;
        }
        count = pos;
        count += Math.max(in.read(buf, pos, buf.length - pos), 0);
        return pos < count;
    }

    @Override public synchronized int read() throws IOException { return fill() ? buf[pos++] & 0xff : -1; }

    @Override public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        int size = buffer().length;
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int total = 0;
        while (total < length && (total == 0 || in.available() > 0)) {
            int step = -1;
            if (pos >= count && markpos < 0 && length - total >= size) {
                step = in.read(bytes, offset + total, length - total);
            } else if (fill()) {
                step = Math.min(length - total, count - pos);
                System.arraycopy(buf, pos, bytes, offset + total, step);
                pos += step;
            }
            if (step <= 0) return total == 0 ? step : total;
            total += step;
        }
        return total;
    }

    @Override public synchronized long skip(long length) throws IOException {
        buffer();
        if (length <= 0) return 0;
        if (pos >= count && markpos < 0) return in.skip(length);
        int skipped = fill() ? (int) Math.min(length, count - pos) : 0;
        pos += skipped;
        return skipped;
    }

    @Override public synchronized int available() throws IOException {
        buffer();
        return (int) Math.min((long) count - pos + in.available(), Integer.MAX_VALUE);
    }

    @Override public boolean markSupported() { return true; }

    @Override public synchronized void mark(int limit) {
        marklimit = limit;
        markpos = pos;
    }

    @Override public synchronized void reset() throws IOException {
        buffer();
        if (markpos < 0) throw new IOException("Resetting to invalid mark");
        pos = markpos;
    }

    @Override public void close() throws IOException {
        InputStream source = in;
        buf = null;
        in = null;
        if (source != null) source.close();
    }
}
