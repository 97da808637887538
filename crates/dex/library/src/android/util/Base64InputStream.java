package android.util;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Decodes base 64. It reads all of its source at the first call. */
public class Base64InputStream extends FilterInputStream {
    private final int flags;
    private InputStream decoded;

    public Base64InputStream(InputStream in, int flags) {
        super(in);
        this.flags = flags;
    }

    private InputStream decoded() throws IOException {
        try {
            return decoded != null ? decoded
                    : (decoded = new ByteArrayInputStream(Base64.decode(in.readAllBytes(), flags)));
        } catch (IllegalArgumentException malformed) {
            throw new Base64DataException(malformed.getMessage());
        }
    }

    @Override public int read() throws IOException { return decoded().read(); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        return decoded().read(bytes, offset, length);
    }

    @Override public long skip(long count) throws IOException { return decoded().skip(count); }
    @Override public int available() throws IOException { return decoded == null ? 0 : decoded.available(); }
    @Override public boolean markSupported() { return false; }
}
