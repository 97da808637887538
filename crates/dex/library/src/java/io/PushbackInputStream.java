package java.io;

import java.util.Objects;

/** Lets bytes be put back, to be read again. */
public class PushbackInputStream extends FilterInputStream {
    protected byte[] buf;
    protected int pos;

    public PushbackInputStream(InputStream in) { this(in, 1); }

    public PushbackInputStream(InputStream in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("size <= 0");
        buf = new byte[size];
        pos = size;
    }

    private int pending() throws IOException {
        if (in == null) throw new IOException("Stream closed");
        return buf.length - pos;
    }

    @Override public int read() throws IOException { return pending() > 0 ? buf[pos++] & 0xff : in.read(); }

    @Override public int available() throws IOException {
        return (int) Math.min((long) pending() + in.available(), Integer.MAX_VALUE);
    }

    @Override public boolean markSupported() { return false; }
    @Override public void mark(int limit) {}
    @Override public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
    public void unread(int b) throws IOException { unread(new byte[] {(byte) b}, 0, 1); }
    public void unread(byte[] bytes) throws IOException { unread(bytes, 0, bytes.length); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int held = Math.min(pending(), length);
        System.arraycopy(buf, pos, bytes, offset, held);
        pos += held;
        int rest = held == length ? 0 : in.read(bytes, offset + held, length - held);
        return rest < 0 && held > 0 ? held : held + rest;
    }

    public void unread(byte[] bytes, int offset, int length) throws IOException {
        if (pending() + length > buf.length) throw new IOException("Push back buffer is full");
        System.arraycopy(bytes, offset, buf, pos - length, length);
        pos -= length;
    }

    @Override public long skip(long count) throws IOException {
        int held = (int) Math.max(0, Math.min(pending(), count));
        pos += held;
        return count > held ? held + in.skip(count - held) : held;
    }

    @Override public synchronized void close() throws IOException {
        if (in != null) in.close();
        in = null;
    }
}
