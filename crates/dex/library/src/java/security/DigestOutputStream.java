package java.security;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Digests what is written through it. */
public class DigestOutputStream extends FilterOutputStream {
    protected MessageDigest digest;
    private boolean on = true;

    public DigestOutputStream(OutputStream out, MessageDigest digest) {
        super(out);
        this.digest = digest;
    }

    public MessageDigest getMessageDigest() { return digest; }
    public void setMessageDigest(MessageDigest digest) { this.digest = digest; }
    public void on(boolean on) { this.on = on; }
    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        if (on) digest.update(bytes, offset, length);
    }
}
