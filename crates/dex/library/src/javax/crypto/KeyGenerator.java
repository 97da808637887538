package javax.crypto;

import java.security.InvalidParameterException;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import javax.crypto.spec.SecretKeySpec;

/** Makes random secret keys. */
public class KeyGenerator {
    private final String algorithm;
    private final Algorithm cipher;
    private int size;
    private SecureRandom random = new SecureRandom();

    private KeyGenerator(String algorithm) throws NoSuchAlgorithmException {
        this.algorithm = algorithm;
        cipher = Algorithm.named(algorithm);
        if (cipher == Algorithm.RSA) throw new NoSuchAlgorithmException(algorithm + " KeyGenerator not available");
        size = cipher != null ? cipher.keySize : Mac.getInstance(algorithm).getMacLength();
    }

    public static final KeyGenerator getInstance(String algorithm) throws NoSuchAlgorithmException {
        return new KeyGenerator(algorithm);
    }

    public static final KeyGenerator getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static final KeyGenerator getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public final Provider getProvider() { return Security.getProviders()[0]; }
    public final String getAlgorithm() { return algorithm; }
    public final void init(SecureRandom source) { if (source != null) random = source; }
    public final void init(int bits) { init(bits, null); }

    public final void init(int bits, SecureRandom source) {
        init(source);
        if (cipher != null && cipher.hasParity()) return;
        if (bits <= 0 || cipher != null && !cipher.accepts(bits / 8)) {
            throw new InvalidParameterException("Wrong keysize: " + bits);
        }
        size = (bits + 7) / 8;
    }

    public final SecretKey generateKey() {
        byte[] key = new byte[size];
        random.nextBytes(key);
        return cipher == null ? new SecretKeySpec(key, algorithm) : cipher.key(key);
    }
}
