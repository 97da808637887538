package java.io;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;

/** Collects bytes in a growing array. */
public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf;
    protected int count;

    public ByteArrayOutputStream() { this(32); }

    public ByteArrayOutputStream(int size) {
        if (size < 0) throw new IllegalArgumentException("Negative initial size: " + size);
        buf = new byte[size];
    }

    private void grow(int extra) {
        buf = Arrays.copyOf(buf, (int) Math.min(Math.max((long) count + extra, 2L * buf.length), Integer.MAX_VALUE));
    }

    @Override public synchronized void write(int b) {
        if (count == buf.length) grow(1);
        buf[count++] = (byte) b;
    }

    @Override public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length > buf.length - count) grow(length);
        System.arraycopy(bytes, offset, buf, count, length);
        count += length;
    }

    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }
    public synchronized void writeTo(OutputStream out) throws IOException { out.write(buf, 0, count); }
    public synchronized void reset() { count = 0; }
    public synchronized int size() { return count; }
    public synchronized byte[] toByteArray() { return Arrays.copyOf(buf, count); }
    @Override public synchronized String toString() { return new String(buf, 0, count); }
    public synchronized String toString(Charset charset) { return new String(buf, 0, count, charset); }

    public synchronized String toString(String charset) throws UnsupportedEncodingException {
        return new String(buf, 0, count, charset);
    }

    @Deprecated public synchronized String toString(int high) { return new String(buf, high, 0, count); }
}
