package java.io;

/** Passes every call on to another stream. */
public class FilterInputStream extends InputStream {
    protected volatile InputStream in;

    protected FilterInputStream(InputStream in) { this.in = in; }

    @Override public int read() throws IOException { return in.read(); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, length);
    }

    @Override public long skip(long count) throws IOException { return in.skip(count); }
    @Override public int available() throws IOException { return in.available(); }
    @Override public void close() throws IOException { in.close(); }
    @Override public boolean markSupported() { return in.markSupported(); }
    @Override public void mark(int limit) { in.mark(limit); }
    @Override public void reset() throws IOException { in.reset(); }
}
