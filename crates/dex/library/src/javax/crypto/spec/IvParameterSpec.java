package javax.crypto.spec;

import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;

/** An initialization vector. */
public class IvParameterSpec implements AlgorithmParameterSpec {
    private final byte[] iv;

    public IvParameterSpec(byte[] iv) { this.iv = iv.clone(); }

    public IvParameterSpec(byte[] iv, int offset, int length) {
        if (iv.length - offset < length) {
            throw new IllegalArgumentException("IV buffer too short for given offset/length combination");
        }
        this.iv = Arrays.copyOfRange(iv, offset, offset + length);
    }

    public byte[] getIV() { return iv.clone(); }
}
