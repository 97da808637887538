package java.security;

import static java.math.BigInteger.ZERO;

import java.security.spec.EncodedKeySpec;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.function.Function;
import seaglass.RsaKey;

/** Makes RSA keys from their numbers or encodings. */
public class KeyFactory {
    private KeyFactory() {}

    public static KeyFactory getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (!algorithm.equalsIgnoreCase("RSA")) {
            throw new NoSuchAlgorithmException(algorithm + " KeyFactory not available");
        }
        return new KeyFactory();
    }

    public static KeyFactory getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static KeyFactory getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public String getAlgorithm() { return "RSA"; }

    public final PublicKey generatePublic(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof RSAPublicKeySpec numbers) {
            return new RsaKey.Public(numbers.getModulus(), numbers.getPublicExponent());
        }
        return decode(spec, X509EncodedKeySpec.class, RsaKey.Public::decode);
    }

    public final PrivateKey generatePrivate(KeySpec spec) throws InvalidKeySpecException {
        if (!(spec instanceof RSAPrivateKeySpec numbers)) {
            return decode(spec, PKCS8EncodedKeySpec.class, RsaKey.Private::decode);
        }
        return new RsaKey.Private(ZERO, numbers.getModulus(), ZERO, numbers.getPrivateExponent(), ZERO, ZERO, ZERO,
                ZERO, ZERO);
    }

    private static <K> K decode(KeySpec spec, Class<? extends EncodedKeySpec> kind, Function<byte[], K> decoder)
            throws InvalidKeySpecException {
        if (!kind.isInstance(spec)) throw new InvalidKeySpecException("Inappropriate key specification");
        try {
            return decoder.apply(kind.cast(spec).getEncoded());
        } catch (RuntimeException malformed) {
            throw new InvalidKeySpecException("invalid key format", malformed);
        }
    }
}
