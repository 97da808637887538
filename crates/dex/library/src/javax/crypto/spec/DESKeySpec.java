package javax.crypto.spec;

import java.security.InvalidKeyException;
import java.security.spec.KeySpec;
import java.util.Arrays;

/** The eight bytes of a DES key. */
public class DESKeySpec implements KeySpec {
    public static final int DES_KEY_LEN = 8;

    private final byte[] key;

    public DESKeySpec(byte[] key) throws InvalidKeyException { this(key, 0); }
    public DESKeySpec(byte[] key, int offset) throws InvalidKeyException { this.key = take(key, offset, DES_KEY_LEN); }

    public byte[] getKey() { return key.clone(); }

    static byte[] take(byte[] key, int offset, int length) throws InvalidKeyException {
        if (key.length - offset < length) throw new InvalidKeyException("Wrong key size");
        return Arrays.copyOfRange(key, offset, offset + length);
    }
}
