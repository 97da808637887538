package seaglass;

import java.io.IOException;
import java.io.OutputStream;

/** The machine's standard output or standard error. */
public final class StandardOutput extends OutputStream {
    private final int stream;

    public StandardOutput(int stream) { this.stream = stream; }

    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!Machine.write(stream, bytes, offset, length)) throw new IOException("cannot write to a standard stream");
    }
}
