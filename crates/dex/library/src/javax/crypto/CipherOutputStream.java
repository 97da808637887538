package javax.crypto;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;

/** Encrypts or decrypts what is written through it. */
public class CipherOutputStream extends FilterOutputStream {
    private Cipher cipher;

    public CipherOutputStream(OutputStream out, Cipher cipher) {
        super(out);
        this.cipher = cipher;
    }

    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length != 0) out.write(cipher.update(bytes, offset, length));
    }

    @Override public void close() throws IOException {
        try {
            if (cipher != null) out.write(cipher.doFinal());
        } catch (GeneralSecurityException e) {
            // The specification has this stream keep such failures to itself.
        }
        cipher = null;
        super.close();
    }
}
