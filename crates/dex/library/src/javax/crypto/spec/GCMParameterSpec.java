package javax.crypto.spec;

import java.security.spec.AlgorithmParameterSpec;

/** The length in bits of an authentication tag, and an initialization vector. */
public class GCMParameterSpec implements AlgorithmParameterSpec {
    private final int tagBits;
    private final IvParameterSpec iv;

    public GCMParameterSpec(int tagBits, byte[] iv) { this(tagBits, iv, 0, iv.length); }

    public GCMParameterSpec(int tagBits, byte[] iv, int offset, int length) {
        if (tagBits < 0) throw new IllegalArgumentException("Length argument is negative");
        this.tagBits = tagBits;
        this.iv = new IvParameterSpec(iv, offset, length);
    }

    public int getTLen() { return tagBits; }
    public byte[] getIV() { return iv.getIV(); }
}
