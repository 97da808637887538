package java.io;

/** Passes bytes on to another stream, one at a time. */
public class FilterOutputStream extends OutputStream {
    protected OutputStream out;
    private boolean closed;

    public FilterOutputStream(OutputStream out) { this.out = out; }

    @Override public void write(int b) throws IOException { out.write(b); }
    @Override public void flush() throws IOException { out.flush(); }

    @Override public void close() throws IOException {
        if (closed) return;
        closed = true;
        try (OutputStream target = out) {
            flush();
        }
    }
}
