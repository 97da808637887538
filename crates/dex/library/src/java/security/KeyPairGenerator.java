package java.security;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import seaglass.RsaKey;

/** Makes random RSA keys. */
public class KeyPairGenerator {
    private static final BigInteger EXPONENT = BigInteger.valueOf(65537);

    private int bits = 2048;
    private SecureRandom random = new SecureRandom();

    private KeyPairGenerator() {}

    public static KeyPairGenerator getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (!algorithm.equalsIgnoreCase("RSA")) {
            throw new NoSuchAlgorithmException(algorithm + " KeyPairGenerator not available");
        }
        return new KeyPairGenerator();
    }

    public static KeyPairGenerator getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static KeyPairGenerator getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public String getAlgorithm() { return "RSA"; }
    public void initialize(int size) { initialize(size, random); }
    public final KeyPair genKeyPair() { return generateKeyPair(); }

    public void initialize(int size, SecureRandom source) {
        if (size < 512 || size > 16384) throw new InvalidParameterException("RSA keys must have 512 to 16384 bits");
        bits = size;
        if (source != null) random = source;
    }

    public KeyPair generateKeyPair() {
        while (true) {
            BigInteger p = BigInteger.probablePrime(bits - bits / 2, random),
                    q = BigInteger.probablePrime(bits / 2, random);
            BigInteger modulus = p.multiply(q), totient = p.subtract(ONE).multiply(q.subtract(ONE));
            if (modulus.bitLength() != bits || !totient.gcd(EXPONENT).equals(ONE)) continue;
            BigInteger secret = EXPONENT.modInverse(totient);
            return new KeyPair(new RsaKey.Public(modulus, EXPONENT), new RsaKey.Private(
                BigInteger.ZERO, modulus, EXPONENT, secret, p, q, secret.mod(p.subtract(ONE)),
                        secret.mod(q.subtract(ONE)), q.modInverse(p)));
        }
    }
}
