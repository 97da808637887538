package java.io;

import java.util.Objects;

/** The reading end of a pipe of characters, each of which crosses a pipe of bytes as two. */
public class PipedReader extends Reader {
    final PipedInputStream bytes;

    public PipedReader() { this(1024); }
    public PipedReader(int size) { bytes = new PipedInputStream(2 * size); }
    public PipedReader(PipedWriter source) throws IOException { this(source, 1024); }
    public PipedReader(PipedWriter source, int size) throws IOException { this(size); connect(source); }

    public void connect(PipedWriter source) throws IOException { source.connect(this); }
    @Override public boolean ready() throws IOException { return bytes.available() > 1; }
    @Override public void close() throws IOException { bytes.close(); }

    @Override public synchronized int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        int count = 0;
        for (int high; count < length && (count == 0 || ready()) && (high = bytes.read()) >= 0; count++) {
            chars[offset + count] = (char) (high << 8 | bytes.read());
        }
        return count == 0 && length > 0 ? -1 : count;
    }
}
