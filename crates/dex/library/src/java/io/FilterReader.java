package java.io;

/** Passes every call on to another reader. */
public abstract class FilterReader extends Reader {
    protected Reader in;

    protected FilterReader(Reader in) {
        super(in);
        this.in = in;
    }

    @Override public int read() throws IOException { return in.read(); }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        return in.read(chars, offset, length);
    }

    @Override public long skip(long count) throws IOException { return in.skip(count); }
    @Override public boolean ready() throws IOException { return in.ready(); }
    @Override public boolean markSupported() { return in.markSupported(); }
    @Override public void mark(int limit) throws IOException { in.mark(limit); }
    @Override public void reset() throws IOException { in.reset(); }
    @Override public void close() throws IOException { in.close(); }
}
