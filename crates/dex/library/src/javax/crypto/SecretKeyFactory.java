package javax.crypto;

import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.Security;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.util.Arrays;
import javax.crypto.spec.DESKeySpec;
import javax.crypto.spec.DESedeKeySpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Makes DES keys, and derives keys from passwords by PBKDF2. */
public class SecretKeyFactory {
    private static final String PBKDF2 = "PBKDF2With";

    private final String algorithm;
    /** Null but for PBKDF2. */
    private final Mac mac;

    private SecretKeyFactory(String algorithm, Mac mac) {
        this.algorithm = algorithm;
        this.mac = mac;
    }

    public static final SecretKeyFactory getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (algorithm.regionMatches(true, 0, PBKDF2, 0, PBKDF2.length())) {
            return new SecretKeyFactory(algorithm, Mac.getInstance(algorithm.substring(PBKDF2.length())));
        }
        if (algorithm.equalsIgnoreCase(Cipher.PASSWORD_CIPHER)) return new SecretKeyFactory(algorithm, null);
        if (Algorithm.named(algorithm) == Algorithm.DES || Algorithm.named(algorithm) == Algorithm.DESede) {
            return new SecretKeyFactory(algorithm, null);
        }
        throw new NoSuchAlgorithmException(algorithm + " SecretKeyFactory not available");
    }

    public static final SecretKeyFactory getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static final SecretKeyFactory getInstance(String algorithm, Provider provider)
            throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public final Provider getProvider() { return Security.getProviders()[0]; }
    public final String getAlgorithm() { return algorithm; }

    public final SecretKey generateSecret(KeySpec spec) throws InvalidKeySpecException {
        if (mac != null && spec instanceof PBEKeySpec password && password.getKeyLength() > 0) {
            return new SecretKeySpec(derive(password), algorithm);
        }
        if (algorithm.equalsIgnoreCase(Cipher.PASSWORD_CIPHER) && spec instanceof PBEKeySpec password) {
            return new SecretKeySpec(new String(password.getPassword()).getBytes(), algorithm);
        }
        byte[] key = spec instanceof DESKeySpec single ? single.getKey() : spec instanceof DESedeKeySpec triple
                ? triple.getKey()
            : spec instanceof SecretKeySpec raw ? raw.getEncoded() : null;
        Algorithm cipher = Algorithm.named(algorithm);
        if (cipher == null || key == null || key.length < cipher.keySize) {
            throw new InvalidKeySpecException("Inappropriate key specification");
        }
        return cipher.key(Arrays.copyOf(key, cipher.keySize));
    }

    public final KeySpec getKeySpec(SecretKey key, Class<?> type) throws InvalidKeySpecException {
        try {
            if (type == DESKeySpec.class) return new DESKeySpec(key.getEncoded());
            if (type == DESedeKeySpec.class) return new DESedeKeySpec(key.getEncoded());
        } catch (InvalidKeyException e) {
            throw new InvalidKeySpecException("Secret key has wrong size");
        }
        throw new InvalidKeySpecException("Inappropriate key specification");
    }

    private byte[] derive(PBEKeySpec spec) {
        mac.start(new String(spec.getPassword()).getBytes());
        byte[] key = new byte[spec.getKeyLength() / 8];
        for (int at = 0, block = 1; at < key.length; at += mac.getMacLength(), block++) {
            mac.update(spec.getSalt());
            byte[] link = ByteBuffer.allocate(4).putInt(block).array();
            for (int round = 0; round < spec.getIterationCount(); round++) {
                link = mac.doFinal(link);
                for (int i = 0; i < Math.min(link.length, key.length - at); i++) key[at + i] ^= link[i];
            }
        }
        return key;
    }
}
