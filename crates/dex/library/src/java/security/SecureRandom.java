package java.security;

import java.nio.ByteBuffer;
import java.util.Random;
import seaglass.Crypto;
import seaglass.Digest;

/** Random numbers from the host's kernel; or, as SHA1PRNG seeded before its first use, a sequence fixed by the seed. */
public class SecureRandom extends Random {
    /** Null unless this is SHA1PRNG. */
    private MessageDigest sha1;
    private byte[] state;
    private byte[] output;
    private int unused;

    public SecureRandom() { super(0); }
    public SecureRandom(byte[] seed) { this(); }

    public static SecureRandom getInstance(String algorithm) throws NoSuchAlgorithmException {
        SecureRandom random = new SecureRandom();
        if (algorithm.equalsIgnoreCase("SHA1PRNG")) random.sha1 = Digest.named("SHA1");
        else if (!algorithm.startsWith("NativePRNG") && !algorithm.equals("DRBG")) throw new NoSuchAlgorithmException(
                algorithm + " SecureRandom not available");
        return random;
    }

    public static SecureRandom getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static SecureRandom getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public static SecureRandom getInstanceStrong() throws NoSuchAlgorithmException { return new SecureRandom(); }
    public String getAlgorithm() { return sha1 == null ? "NativePRNG" : "SHA1PRNG"; }
    public final Provider getProvider() { return Security.getProviders()[0]; }
    public byte[] generateSeed(int length) { return getSeed(length); }

    @Override public void setSeed(long seed) {
        if (seed != 0) setSeed(ByteBuffer.allocate(8).putLong(Long.reverseBytes(seed)).array());
    }

    public static byte[] getSeed(int length) {
        byte[] seed = new byte[length];
        Crypto.random(seed);
        return seed;
    }

    public synchronized void setSeed(byte[] seed) {
        if (sha1 == null) return;
        if (state != null) sha1.update(state);
        state = sha1.digest(seed);
        unused = 0;
    }

    @Override public synchronized void nextBytes(byte[] bytes) {
        if (sha1 == null) {
            Crypto.random(bytes);
            return;
        }
        if (state == null) setSeed(getSeed(20));
        for (int i = 0; i < bytes.length; i++) {
            if (unused == 0) step();
            bytes[i] = output[output.length - unused--];
        }
    }

    /** Adds the output and one to the state, in signed bytes from the first. */
    private void step() {
        output = sha1.digest(state);
        unused = output.length;
        for (int i = 0, carry = 1; i < state.length; i++, carry >>= 8) {
            state[i] = (byte) (carry += state[i] + output[i]);
        }
    }

    @Override protected final int next(int bits) {
        byte[] bytes = new byte[(bits + 7) / 8];
        nextBytes(bytes);
        int value = 0;
        for (byte b : bytes) value = value << 8 | b & 0xff;
        return value >>> (-bits & 7);
    }
}
