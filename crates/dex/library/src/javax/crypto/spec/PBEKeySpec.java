package javax.crypto.spec;

import java.security.spec.KeySpec;
import java.util.Arrays;

/** A password, and how to derive a key from it. */
public class PBEKeySpec implements KeySpec {
    private char[] password;
    private byte[] salt;
    private int iterations;
    private int keyBits;

    public PBEKeySpec(char[] password) { this.password = password == null ? new char[0] : password.clone(); }

    public PBEKeySpec(char[] password, byte[] salt, int iterations) {
        this(password);
        if (salt.length == 0) throw new IllegalArgumentException("the salt parameter must not be empty");
        if (iterations <= 0) throw new IllegalArgumentException("invalid iterationCount value");
        this.salt = salt.clone();
        this.iterations = iterations;
    }

    public PBEKeySpec(char[] password, byte[] salt, int iterations, int keyBits) {
        this(password, salt, iterations);
        if (keyBits <= 0) throw new IllegalArgumentException("invalid keyLength value");
        this.keyBits = keyBits;
    }

    public final byte[] getSalt() { return salt == null ? null : salt.clone(); }
    public final int getIterationCount() { return iterations; }
    public final int getKeyLength() { return keyBits; }

    public final char[] getPassword() {
        if (password == null) throw new IllegalStateException("password has been cleared");
        return password.clone();
    }

    public final void clearPassword() {
        if (password != null) Arrays.fill(password, ' ');
        password = null;
    }
}
