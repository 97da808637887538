package java.security;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import seaglass.ByteStreams;

/** Digests what is read through it. */
public class DigestInputStream extends FilterInputStream {
    protected MessageDigest digest;
    private boolean on = true;

    public DigestInputStream(InputStream in, MessageDigest digest) {
        super(in);
        this.digest = digest;
    }

    public MessageDigest getMessageDigest() { return digest; }
    public void setMessageDigest(MessageDigest digest) { this.digest = digest; }
    public void on(boolean on) { this.on = on; }
    @Override public int read() throws IOException { return ByteStreams.readOne(this); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        if (on && count > 0) digest.update(bytes, offset, count);
        return count;
    }
}
