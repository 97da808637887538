package java.io;

/** The writing end of a pipe of characters. */
public class PipedWriter extends Writer {
    private final PipedOutputStream bytes = new PipedOutputStream();

    public PipedWriter() {}
    public PipedWriter(PipedReader sink) throws IOException { connect(sink); }

    public void connect(PipedReader sink) throws IOException { bytes.connect(sink.bytes); }
    @Override public void flush() throws IOException { bytes.flush(); }
    @Override public void close() throws IOException { bytes.close(); }

    @Override public synchronized void write(char[] chars, int offset, int length) throws IOException {
        new DataOutputStream(bytes).writeChars(new String(chars, offset, length));
    }
}
