package javax.crypto;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import seaglass.ByteStreams;

/** Encrypts or decrypts what is read through it. */
public class CipherInputStream extends FilterInputStream {
    private final Cipher cipher;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;

    public CipherInputStream(InputStream in, Cipher cipher) {
        super(in);
        this.cipher = cipher;
    }

    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public long skip(long count) throws IOException { return ByteStreams.discard(this, count); }
    @Override public int available() { return ready.remaining(); }
    @Override public boolean markSupported() { return false; }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        while (!ready.hasRemaining()) {
            if (ended) return -1;
            byte[] chunk = new byte[4096];
            int count = in.read(chunk);
            ended = count < 0;
            try {
                if (count != 0) ready = ByteBuffer.wrap(ended ? cipher.doFinal() : cipher.update(chunk, 0, count));
            } catch (GeneralSecurityException e) {
                throw new IOException(e);
            }
        }
        ready.get(bytes, offset, length = Math.min(length, ready.remaining()));
        return length;
    }
}
