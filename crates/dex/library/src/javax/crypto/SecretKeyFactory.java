package javax.crypto;

import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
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
    /** Null for the DES kinds. */
    private final Mac mac;

    private SecretKeyFactory(String algorithm, Mac mac) {
        this.algorithm = algorithm;
        this.mac = mac;
    }

    public static final SecretKeyFactory getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (algorithm.regionMatches(true, 0, PBKDF2, 0, PBKDF2.length())) return new SecretKeyFactory(algorithm, Mac.getInstance(algorithm.substring(PBKDF2.length())));
        if (Algorithm.named(algorithm) == Algorithm.DES || Algorithm.named(algorithm) == Algorithm.DESede) return new SecretKeyFactory(algorithm, null);
        throw new NoSuchAlgorithmException(algorithm + " SecretKeyFactory not available");
    }

    public static final SecretKeyFactory getInstance(String algorithm, String provider) throws NoSuchAlgorithmException, NoSuchProviderException { return getInstance(algorithm); }
    public final String getAlgorithm() { return algorithm; }

    public final SecretKey generateSecret(KeySpec spec) throws InvalidKeySpecException {
        if (mac != null && spec instanceof PBEKeySpec password && password.getKeyLength() > 0) return new SecretKeySpec(derive(password), algorithm);
        byte[] key = spec instanceof DESKeySpec single ? single.getKey() : spec instanceof DESedeKeySpec triple ? triple.getKey()
            : spec instanceof SecretKeySpec raw ? raw.getEncoded() : null;
        Algorithm cipher = Algorithm.named(algorithm);
        if (mac != null || key == null || key.length < cipher.keySize) throw new InvalidKeySpecException("Inappropriate key specification");
        return cipher.key(Arrays.copyOf(key, cipher.keySize));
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
