package javax.crypto.spec;

import java.security.MessageDigest;
import java.security.spec.KeySpec;
import java.util.Arrays;
import javax.crypto.SecretKey;

/** A secret key given as bytes. */
public class SecretKeySpec implements KeySpec, SecretKey {
    private final byte[] key;
    private final String algorithm;

    public SecretKeySpec(byte[] key, String algorithm) { this(key, 0, key == null ? 0 : key.length, algorithm); }

    public SecretKeySpec(byte[] key, int offset, int length, String algorithm) {
        if (key == null || algorithm == null) throw new IllegalArgumentException("Missing argument");
        if (key.length == 0) throw new IllegalArgumentException("Empty key");
        if (key.length - offset < length) throw new IllegalArgumentException("Invalid offset/length combination");
        this.key = Arrays.copyOfRange(key, offset, offset + length);
        this.algorithm = algorithm;
    }

    @Override public String getAlgorithm() { return algorithm; }
    @Override public String getFormat() { return "RAW"; }
    @Override public byte[] getEncoded() { return key.clone(); }
    @Override public int hashCode() { return Arrays.hashCode(key); }

    @Override public boolean equals(Object other) {
        return other instanceof SecretKey that && algorithm.equalsIgnoreCase(that.getAlgorithm())
                && MessageDigest.isEqual(key, that.getEncoded());
    }
}
