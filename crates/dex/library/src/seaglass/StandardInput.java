package seaglass;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** The machine's standard input. */
public final class StandardInput extends InputStream {
    @Override public int read() throws IOException { return ByteStreams.readOne(this); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = length == 0 ? 0 : Machine.read(bytes, offset, length);
        if (count < -1) throw new IOException("cannot read standard input");
        return count;
    }
}
