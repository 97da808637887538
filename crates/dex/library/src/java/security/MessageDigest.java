package java.security;

import java.nio.ByteBuffer;
import java.util.Objects;
import seaglass.Crypto;
import seaglass.Digest;

/** A cryptographic hash function. */
public abstract class MessageDigest extends MessageDigestSpi {
    private final String algorithm;

    protected MessageDigest(String algorithm) { this.algorithm = algorithm; }

    public static MessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        MessageDigest digest = Digest.named(Objects.requireNonNull(algorithm, "null algorithm name"));
        if (digest == null) throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
        return digest;
    }

    public static MessageDigest getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static MessageDigest getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public final String getAlgorithm() { return algorithm; }
    public final Provider getProvider() { return Security.getProviders()[0]; }
    public final int getDigestLength() { return engineGetDigestLength(); }
    public void update(byte b) { engineUpdate(b); }
    public void update(byte[] data) { engineUpdate(data, 0, data.length); }
    public final void update(ByteBuffer data) { update(Crypto.drain(data)); }
    public byte[] digest() { return engineDigest(); }
    public byte[] digest(byte[] data) { update(data); return digest(); }
    public void reset() { engineReset(); }

    public void update(byte[] data, int offset, int length) {
        if (data.length - offset < length) throw new IllegalArgumentException("Input buffer too short");
        engineUpdate(data, offset, length);
    }

    public int digest(byte[] out, int offset, int length) throws DigestException {
        if (length < getDigestLength()) {
            throw new DigestException("Length must be at least " + getDigestLength() + " for " + algorithm
                    + " digests");
        }
        byte[] digest = digest();
        System.arraycopy(digest, 0, out, offset, digest.length);
        return digest.length;
    }

    /** Takes the same time wherever the arrays differ. */
    public static boolean isEqual(byte[] a, byte[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        int difference = 0;
        for (int i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
        return difference == 0;
    }
}
