package javax.crypto;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.Key;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Security;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidParameterSpecException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import seaglass.Crypto;
import seaglass.Digest;
import seaglass.RsaKey;

/** Encryption, named as algorithm/mode/padding. It holds back input that cannot be transformed yet, and pads. */
public class Cipher {
    public static final int ENCRYPT_MODE = 1, DECRYPT_MODE = 2, WRAP_MODE = 3, UNWRAP_MODE = 4;
    public static final int PUBLIC_KEY = 1, PRIVATE_KEY = 2, SECRET_KEY = 3;

    static final String PASSWORD_CIPHER = "PBEWithMD5AndDES";

    private static final byte[] NOTHING = {};
    private static final List<String> MODES = List.of("ECB", "NONE", "CBC", "CTR", "GCM", "CFB", "CFB8", "CFB64",
            "CFB128", "OFB", "OFB8", "OFB64", "OFB128");
    private static final List<String> PADDINGS = List.of("NOPADDING", "PKCS5PADDING", "PKCS7PADDING",
            "ISO10126PADDING");
    private static final List<String> RSA_PADDINGS = List.of("NOPADDING", "PKCS1PADDING");

    private final String transformation;
    private final Algorithm algorithm;
    private final String mode;
    private final boolean padded;
    private final boolean fillChecked;
    private final boolean fromPassword;
    private AlgorithmParameterSpec given;
    private byte[] key;
    /** For RSA, which has no engine: it transforms all its input at once. */
    private RsaKey rsa;
    private byte[] iv;
    private int tagLength;
    private boolean decrypting;
    private Engine engine;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();

    private Cipher(String transformation) throws NoSuchAlgorithmException {
        fromPassword = transformation.equalsIgnoreCase(PASSWORD_CIPHER);
        String[] parts = (fromPassword ? "DES/CBC/PKCS5Padding" : transformation).toUpperCase(Locale.ROOT)
                .replace(" ", "").split("/");
        if (parts.length != 1 && parts.length != 3) {
            throw new NoSuchAlgorithmException("Invalid transformation format:" + transformation);
        }
        this.transformation = transformation;
        algorithm = Algorithm.named(parts[0]);
        mode = parts.length == 1 ? "ECB" : parts[1];
        int padding = parts.length == 1 ? 1 : (algorithm == Algorithm.RSA ? RSA_PADDINGS : PADDINGS).indexOf(parts[2]);
        if (algorithm == null || !MODES.contains(mode) || padding < 0
            || mode.equals("GCM") && algorithm != Algorithm.AES || mode.endsWith("128") && algorithm.blockSize != 16) {
            throw new NoSuchAlgorithmException("Cannot find any provider supporting " + transformation);
        }
        padded = padding > 0 && algorithm != Algorithm.RC4 && !mode.equals("GCM");
        fillChecked = padding != 3;
    }

    public static final Cipher getInstance(String transformation)
            throws NoSuchAlgorithmException, NoSuchPaddingException {
        return new Cipher(transformation);
    }

    public static final Cipher getInstance(String transformation, Provider provider)
            throws NoSuchAlgorithmException, NoSuchPaddingException {
        return getInstance(transformation);
    }

    public static final Cipher getInstance(String transformation, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException, NoSuchPaddingException {
        return getInstance(transformation);
    }

    public static final int getMaxAllowedKeyLength(String transformation) throws NoSuchAlgorithmException {
        return Integer.MAX_VALUE;
    }

    public final String getAlgorithm() { return transformation; }
    public final Provider getProvider() { return Security.getProviders()[0]; }
    public final int getBlockSize() { return algorithm.blockSize; }
    public final byte[] getIV() { return iv == null ? null : iv.clone(); }
    private boolean needsIv() { return algorithm != Algorithm.RC4 && MODES.indexOf(mode) > 1; }

    public final void init(int direction, Key key) throws InvalidKeyException {
        init(direction, key, (SecureRandom) null);
    }

    public final void init(int direction, Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        init(direction, key, parameters, null);
    }

    public final void init(int direction, Key key, SecureRandom random) throws InvalidKeyException {
        try {
            init(direction, key, (AlgorithmParameterSpec) null, random);
        } catch (InvalidAlgorithmParameterException e) {
            throw new InvalidKeyException(e.getMessage());
        }
    }

    public final void init(int direction, Key secret, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (direction < ENCRYPT_MODE || direction > UNWRAP_MODE) {
            throw new InvalidParameterException("Invalid operation mode");
        }
        engine = null;
        decrypting = direction == DECRYPT_MODE || direction == UNWRAP_MODE;
        if (algorithm == Algorithm.RSA) {
            rsa = RsaKey.of(secret);
            held.reset();
            return;
        }
        key = secret == null ? null : secret.getEncoded();
        if (key == null) throw new InvalidKeyException("Null key");
        given = parameters;
        if (fromPassword) parameters = stretchPassword(parameters);
        // Android takes the two-key form of triple DES.
        if (algorithm == Algorithm.DESede && key.length == 16) key = join(key, key, 0, 8);
        if (!algorithm.accepts(key.length)) {
            throw new InvalidKeyException(algorithm.hasParity() ? "Wrong key size"
                    : "Invalid " + algorithm + " key length: " + key.length + " bytes");
        }
        // Blowfish cycles through its key, and the host wants four bytes of it.
        while (algorithm == Algorithm.Blowfish && key.length < 4) key = join(key, key, 0, key.length);
        takeParameters(parameters, random);
        restart();
    }

    /** PBKDF1 of RFC 8018, whose result is the key and then the initialization vector. */
    private AlgorithmParameterSpec stretchPassword(AlgorithmParameterSpec parameters)
            throws InvalidAlgorithmParameterException {
        if (!(parameters instanceof PBEParameterSpec spec)) {
            throw new InvalidAlgorithmParameterException("PBEParameterSpec required");
        }
        byte[] derived = join(key, spec.getSalt(), 0, spec.getSalt().length);
        MessageDigest digest = Digest.named("MD5");
        for (int round = 0; round < spec.getIterationCount(); round++) derived = digest.digest(derived);
        key = Arrays.copyOf(derived, 8);
        return new IvParameterSpec(derived, 8, 8);
    }

    public final void init(int direction, Key key, AlgorithmParameters parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        init(direction, key, parameters, null);
    }

    public final void init(int direction, Key key, AlgorithmParameters parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        try {
            init(direction, key, parameters == null ? null : parameters.getParameterSpec(AlgorithmParameterSpec.class),
                    random);
        } catch (InvalidParameterSpecException e) {
            throw new InvalidAlgorithmParameterException(e.getMessage());
        }
    }

    public final AlgorithmParameters getParameters() {
        if (iv == null) return null;
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance(fromPassword ? PASSWORD_CIPHER
                    : tagLength > 0 ? "GCM" : algorithm.name());
            parameters.init(fromPassword ? given : tagLength > 0 ? new GCMParameterSpec(8 * tagLength, iv)
                    : new IvParameterSpec(iv));
            return parameters;
        } catch (GeneralSecurityException e) {
            throw new ProviderException(e);
        }
    }

    public final byte[] wrap(Key wrapped) throws IllegalBlockSizeException, InvalidKeyException {
        try {
            return doFinal(wrapped.getEncoded());
        } catch (BadPaddingException e) {
            throw new InvalidKeyException(e);
        }
    }

    public final Key unwrap(byte[] wrapped, String keyAlgorithm, int kind)
            throws InvalidKeyException, NoSuchAlgorithmException {
        if (kind != SECRET_KEY) throw new NoSuchAlgorithmException(keyAlgorithm + " KeyFactory not available");
        try {
            return new SecretKeySpec(doFinal(wrapped), keyAlgorithm);
        } catch (BadPaddingException | IllegalBlockSizeException e) {
            throw new InvalidKeyException("The wrapped key is not padded correctly");
        }
    }

    private void takeParameters(AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidAlgorithmParameterException {
        boolean galois = mode.equals("GCM");
        tagLength = galois ? 16 : 0;
        if (!needsIv()) {
            if (parameters != null) throw new InvalidAlgorithmParameterException("ECB mode cannot use IV");
        } else if (parameters instanceof IvParameterSpec plain) {
            iv = plain.getIV();
            if (!galois && iv.length != getBlockSize()) {
                throw new InvalidAlgorithmParameterException("Wrong IV length: must be " + getBlockSize()
                        + " bytes long");
            }
        } else if (galois && parameters instanceof GCMParameterSpec spec) {
            iv = spec.getIV();
            tagLength = spec.getTLen() / 8;
            if (tagLength < 12 || tagLength > 16 || spec.getTLen() % 8 != 0) {
                throw new InvalidAlgorithmParameterException(
                        "Unsupported TLen value.  Must be one of {128, 120, 112, 104, 96}");
            }
        } else if (parameters != null || decrypting) {
            throw new InvalidAlgorithmParameterException(parameters == null ? "Parameters missing"
                    : "Unsupported parameter: " + parameters);
        } else {
            (random == null ? new SecureRandom() : random).nextBytes(iv = new byte[galois ? 12 : getBlockSize()]);
        }
    }

    private void restart() {
        held.reset();
        int width = mode.length() > 3 && needsIv() ? Integer.parseInt(mode.substring(3)) / 8 : getBlockSize();
        engine = algorithm == Algorithm.RC4 ? new Engine.Rc4(key) : switch (mode.substring(0, 3)) {
            case "CTR" -> new Engine.Counter(algorithm, key, getIV(), width);
            case "GCM" -> new Galois(key, decrypting, iv);
            case "CFB", "OFB" ->
                    new Engine.Feedback(algorithm, key, decrypting, getIV(), width, mode.startsWith("OFB"));
            default -> new Engine.Blocks(algorithm, key, decrypting, getIV());
        };
    }

    private Engine engine() {
        if (engine == null && rsa == null) throw new IllegalStateException("Cipher not initialized");
        return engine;
    }

    static byte[] join(byte[] head, byte[] tail, int offset, int length) {
        byte[] joined = Arrays.copyOf(head, head.length + length);
        System.arraycopy(tail, offset, joined, head.length, length);
        return joined;
    }

    /** The number of bytes that are transformed together. */
    private int unit() { return engine() instanceof Engine.Blocks || padded ? getBlockSize() : 1; }

    private void hold(byte[] data, int offset, int length) {
        engine();
        if (data == null || (offset | length) < 0 || length > data.length - offset) {
            throw new IllegalArgumentException("Bad arguments");
        }
        held.write(data, offset, length);
    }

    /** How many bytes an update gives. Nothing is given out before its tag or its padding could be checked. */
    private int updateSize(int length) {
        if (rsa != null) return 0;
        int total = Math.max(held.size() + length - (decrypting && padded ? getBlockSize() : 0), 0);
        return decrypting && tagLength > 0 ? 0 : total - total % unit();
    }

    public final int getOutputSize(int length) {
        int total = held.size() + length;
        engine();
        if (rsa != null) return rsa.blockSize();
        if (decrypting) return Math.max(total - tagLength, 0);
        return padded ? total + unit() - total % unit() : total + tagLength;
    }

    public final byte[] update(byte[] data, int offset, int length) {
        hold(data, offset, length);
        if (updateSize(0) == 0) return length == 0 ? null : NOTHING;
        byte[] all = held.toByteArray();
        byte[] out = Arrays.copyOf(all, updateSize(0));
        held.reset();
        held.write(all, out.length, all.length - out.length);
        engine.process(out);
        return out;
    }

    public final byte[] doFinal(byte[] data, int offset, int length)
            throws IllegalBlockSizeException, BadPaddingException {
        hold(data, offset, length);
        if (rsa != null) return finishRsa();
        try {
            return decrypting ? open(held.toByteArray()) : seal(held.toByteArray());
        } finally {
            restart();
        }
    }

    private byte[] finishRsa() throws IllegalBlockSizeException, BadPaddingException {
        byte[] data = held.toByteArray();
        held.reset();
        int most = rsa.blockSize() - (padded && !decrypting ? RsaKey.OVERHEAD : 0);
        if (data.length > most) throw new IllegalBlockSizeException("Data must not be longer than " + most + " bytes");
        if (!padded) return rsa.apply(data);
        return decrypting ? rsa.unpad(rsa.apply(data)) : rsa.apply(rsa.pad(data));
    }

    private void processAll(byte[] data) throws IllegalBlockSizeException {
        if (data.length % unit() != 0) {
            throw new IllegalBlockSizeException(padded
                    ? "Input length must be multiple of " + unit() + " when decrypting with padded cipher"
                : "Input length not multiple of " + unit() + " bytes");
        }
        engine.process(data);
    }

    private byte[] seal(byte[] data) throws IllegalBlockSizeException {
        int fill = padded ? unit() - data.length % unit() : 0;
        byte[] out = Arrays.copyOf(data, data.length + fill);
        Arrays.fill(out, data.length, out.length, (byte) fill);
        processAll(out);
        return engine instanceof Galois galois ? join(out, galois.tag(tagLength), 0, tagLength) : out;
    }

    private byte[] open(byte[] data) throws IllegalBlockSizeException, BadPaddingException {
        if (data.length < tagLength) throw new AEADBadTagException("Input too short - need tag");
        byte[] out = Arrays.copyOf(data, data.length - tagLength);
        processAll(out);
        if (engine instanceof Galois galois
                && !MessageDigest.isEqual(galois.tag(tagLength), Arrays.copyOfRange(data, out.length, data.length))) {
            throw new AEADBadTagException("Tag mismatch!");
        }
        if (!padded || out.length == 0) return out;
        int fill = out[out.length - 1];
        boolean valid = fill > 0 && fill <= unit();
        for (int i = 1; valid && fillChecked && i <= fill; i++) valid = out[out.length - i] == fill;
        if (!valid) {
            throw new BadPaddingException("Given final block not properly padded."
                    + " Such issues can arise if a bad key is used during decryption.");
        }
        return Arrays.copyOf(out, out.length - fill);
    }

    private static void reserve(byte[] out, int at, int needed) throws ShortBufferException {
        if (out.length - at < needed) {
            throw new ShortBufferException("Output buffer must be (at least) " + needed + " bytes long");
        }
    }

    private static int deliver(byte[] result, byte[] out, int at) throws ShortBufferException {
        if (result == null) return 0;
        reserve(out, at, result.length);
        System.arraycopy(result, 0, out, at, result.length);
        return result.length;
    }

    public final int update(byte[] data, int offset, int length, byte[] out, int at) throws ShortBufferException {
        reserve(out, at, updateSize(length));
        return deliver(update(data, offset, length), out, at);
    }

    public final int doFinal(byte[] data, int offset, int length, byte[] out, int at)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        reserve(out, at, getOutputSize(length) - (decrypting && padded ? unit() : 0));
        return deliver(doFinal(data, offset, length), out, at);
    }

    public final int update(ByteBuffer in, ByteBuffer out) throws ShortBufferException {
        byte[] result = new byte[out.remaining()];
        reserve(result, 0, updateSize(in.remaining()));
        int length = in.remaining();
        out.put(result, 0, length = update(Crypto.drain(in), 0, length, result, 0));
        return length;
    }

    public final int doFinal(ByteBuffer in, ByteBuffer out)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        byte[] result = new byte[out.remaining()];
        int length = in.remaining();
        out.put(result, 0, length = doFinal(Crypto.drain(in), 0, length, result, 0));
        return length;
    }

    public final void updateAAD(byte[] data, int offset, int length) {
        if (!(engine() instanceof Galois galois)) throw new IllegalStateException("No AAD accepted");
        galois.associated.write(data, offset, length);
    }

    public final void updateAAD(byte[] data) { updateAAD(data, 0, data.length); }
    public final void updateAAD(ByteBuffer data) { updateAAD(Crypto.drain(data)); }
    public final byte[] update(byte[] data) { return update(data, 0, data == null ? 0 : data.length); }

    public final int update(byte[] data, int offset, int length, byte[] out) throws ShortBufferException {
        return update(data, offset, length, out, 0);
    }

    public final byte[] doFinal() throws IllegalBlockSizeException, BadPaddingException { return doFinal(NOTHING); }

    public final byte[] doFinal(byte[] data) throws IllegalBlockSizeException, BadPaddingException {
        return doFinal(data, 0, data == null ? 0 : data.length);
    }

    public final int doFinal(byte[] out, int at)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        return doFinal(NOTHING, 0, 0, out, at);
    }

    public final int doFinal(byte[] data, int offset, int length, byte[] out)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        return doFinal(data, offset, length, out, 0);
    }
}
