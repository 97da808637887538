package javax.crypto;

import java.nio.ByteBuffer;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.Security;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import seaglass.Digest;

/** HMAC, over any built-in digest. */
public class Mac implements Cloneable {
    private final String algorithm;
    private Digest digest;
    private byte[] innerPad;
    private byte[] outerPad;

    private Mac(String algorithm, Digest digest) {
        this.algorithm = algorithm;
        this.digest = digest;
    }

    public static final Mac getInstance(String algorithm) throws NoSuchAlgorithmException {
        Digest digest = algorithm.regionMatches(true, 0, "Hmac", 0, 4) ? Digest.named(algorithm.substring(4)) : null;
        if (digest == null) throw new NoSuchAlgorithmException("Algorithm " + algorithm + " not available");
        return new Mac(algorithm, digest);
    }

    public static final Mac getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public static final Mac getInstance(String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return getInstance(algorithm);
    }

    public final String getAlgorithm() { return algorithm; }
    public final Provider getProvider() { return Security.getProviders()[0]; }
    public final int getMacLength() { return digest.getDigestLength(); }

    public final void init(Key key) throws InvalidKeyException {
        if (!(key instanceof SecretKey)) throw new InvalidKeyException("Secret key expected");
        start(key.getEncoded());
    }

    public final void init(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (parameters != null) throw new InvalidAlgorithmParameterException("HMAC does not use parameters");
        init(key);
    }

    void start(byte[] key) {
        digest.reset();
        innerPad = Arrays.copyOf(key.length > digest.blockSize() ? digest.digest(key) : key, digest.blockSize());
        outerPad = new byte[innerPad.length];
        for (int i = 0; i < innerPad.length; i++) outerPad[i] = (byte) ((innerPad[i] ^= 0x36) ^ 0x36 ^ 0x5c);
        reset();
    }

    private Digest started() {
        if (innerPad == null) throw new IllegalStateException("MAC not initialized");
        return digest;
    }

    public final void update(byte b) { started().update(b); }
    public final void update(byte[] data) { if (data != null) started().update(data); }

    public final void update(byte[] data, int offset, int length) {
        if (data != null) started().update(data, offset, length);
    }

    public final void update(ByteBuffer data) { started().update(data); }
    public final byte[] doFinal(byte[] data) { update(data); return doFinal(); }

    public final byte[] doFinal() {
        byte[] inner = started().digest();
        digest.update(outerPad);
        byte[] code = digest.digest(inner);
        reset();
        return code;
    }

    public final void doFinal(byte[] out, int offset) throws ShortBufferException {
        if (out == null || out.length - offset < getMacLength()) {
            throw new ShortBufferException("Cannot store MAC in output buffer");
        }
        System.arraycopy(doFinal(), 0, out, offset, getMacLength());
    }

    public final void reset() {
        digest.reset();
        if (innerPad != null) digest.update(innerPad);
    }

    @Override public final Object clone() throws CloneNotSupportedException {
        Mac copy = (Mac) super.clone();
        copy.digest = (Digest) digest.clone();
        return copy;
    }
}
