package java.io;

/** Passes every call on to another writer. */
public abstract class FilterWriter extends Writer {
    protected Writer out;

    protected FilterWriter(Writer out) {
        super(out);
        this.out = out;
    }

    @Override public void write(int c) throws IOException { out.write(c); }

    @Override public void write(char[] chars, int offset, int length) throws IOException {
        out.write(chars, offset, length);
    }

    @Override public void write(String text, int offset, int length) throws IOException {
        out.write(text, offset, length);
    }

    @Override public void flush() throws IOException { out.flush(); }
    @Override public void close() throws IOException { out.close(); }
}
