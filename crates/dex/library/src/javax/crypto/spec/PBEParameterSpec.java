package javax.crypto.spec;

import java.security.spec.AlgorithmParameterSpec;

/** How a password is made into a key. */
public class PBEParameterSpec implements AlgorithmParameterSpec {
    private final byte[] salt;
    private final int iterations;
    private final AlgorithmParameterSpec cipher;

    public PBEParameterSpec(byte[] salt, int iterations) { this(salt, iterations, null); }

    public PBEParameterSpec(byte[] salt, int iterations, AlgorithmParameterSpec cipher) {
        this.salt = salt.clone();
        this.iterations = iterations;
        this.cipher = cipher;
    }

    public byte[] getSalt() { return salt.clone(); }
    public int getIterationCount() { return iterations; }
    public AlgorithmParameterSpec getParameterSpec() { return cipher; }
}
