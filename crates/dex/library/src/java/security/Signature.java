package java.security;

import java.nio.ByteBuffer;
import java.util.Locale;
import javax.crypto.BadPaddingException;
import seaglass.Crypto;
import seaglass.Der;
import seaglass.RsaKey;

/** Signs and verifies with RSA, as PKCS #1 version 1.5 has it. */
public class Signature {
    private final String algorithm;
    private final MessageDigest digest;
    private final String identifier;
    private RsaKey key;

    private Signature(String algorithm) throws NoSuchAlgorithmException {
        this.algorithm = algorithm;
        identifier = switch (algorithm.toUpperCase(Locale.ROOT)) {
            case "MD5WITHRSA" -> "2a864886f70d0205";
            case "SHA1WITHRSA" -> "2b0e03021a";
            case "SHA256WITHRSA" -> "608648016503040201";
            case "SHA384WITHRSA" -> "608648016503040202";
            case "SHA512WITHRSA" -> "608648016503040203";
            case "SHA224WITHRSA" -> "608648016503040204";
            default -> throw new NoSuchAlgorithmException(algorithm + " Signature not available");
        };
        digest = MessageDigest.getInstance(algorithm.substring(0, algorithm.length() - "withRSA".length()));
    }

    public static Signature getInstance(String algorithm) throws NoSuchAlgorithmException {
        return new Signature(algorithm);
    }

    public static Signature getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static Signature getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public final String getAlgorithm() { return algorithm; }
    public final void initVerify(PublicKey given) throws InvalidKeyException { start(given); }
    public final void initSign(PrivateKey given) throws InvalidKeyException { start(given); }
    public final void initSign(PrivateKey given, SecureRandom random) throws InvalidKeyException { start(given); }
    public final void update(byte b) throws SignatureException { update(new byte[] {b}); }
    public final void update(byte[] data) throws SignatureException { update(data, 0, data.length); }
    public final void update(ByteBuffer data) throws SignatureException { update(Crypto.drain(data)); }

    private void start(Key given) throws InvalidKeyException {
        key = RsaKey.of(given);
        if (statement().length > key.blockSize() - RsaKey.OVERHEAD) {
            throw new InvalidKeyException("Key is too short for this signature algorithm");
        }
    }

    /** What is signed. This also starts a new digest. */
    private byte[] statement() {
        return Der.of(Der.SEQUENCE, Der.algorithm(identifier), Der.of(Der.OCTET_STRING, digest.digest()));
    }

    public final void update(byte[] data, int offset, int length) throws SignatureException {
        if (key == null) throw new SignatureException("object not initialized for signature or verification");
        digest.update(data, offset, length);
    }

    public final byte[] sign() throws SignatureException {
        if (!(key instanceof PrivateKey)) throw new SignatureException("object not initialized for signing");
        try {
            return key.apply(key.pad(statement()));
        } catch (BadPaddingException e) {
            throw new SignatureException("Could not sign data", e);
        }
    }

    public final boolean verify(byte[] signature) throws SignatureException {
        if (!(key instanceof PublicKey)) throw new SignatureException("object not initialized for verification");
        byte[] expected = statement();
        if (signature.length != key.blockSize()) {
            throw new SignatureException("Bad signature length: got " + signature.length + " but was expecting "
                    + key.blockSize());
        }
        try {
            return MessageDigest.isEqual(expected, key.unpad(key.apply(signature)));
        } catch (BadPaddingException forged) {
            return false;
        }
    }
}
