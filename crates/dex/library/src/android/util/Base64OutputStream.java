package android.util;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Encodes base 64, a line at a time. */
public class Base64OutputStream extends FilterOutputStream {
    private final int flags;
    private final byte[] line = new byte[Base64.LINE_BYTES];
    private int count;

    public Base64OutputStream(OutputStream out, int flags) {
        super(out);
        this.flags = flags;
    }

    private void endLine() throws IOException {
        out.write(Base64.encode(line, 0, count, flags));
        count = 0;
    }

    @Override public void write(int b) throws IOException {
        line[count++] = (byte) b;
        if (count == line.length) endLine();
    }

    @Override public void close() throws IOException {
        endLine();
        if ((flags & Base64.NO_CLOSE) == 0) out.close();
        else out.flush();
    }
}
