package javax.crypto.spec;

import java.security.InvalidKeyException;
import java.security.spec.KeySpec;

/** The twenty-four bytes of a triple DES key. */
public class DESedeKeySpec implements KeySpec {
    public static final int DES_EDE_KEY_LEN = 24;

    private final byte[] key;

    public DESedeKeySpec(byte[] key) throws InvalidKeyException { this(key, 0); }

    public DESedeKeySpec(byte[] key, int offset) throws InvalidKeyException {
        this.key = DESKeySpec.take(key, offset, DES_EDE_KEY_LEN);
    }

    public byte[] getKey() { return key.clone(); }
}
