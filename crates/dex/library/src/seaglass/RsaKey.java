package seaglass;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.SecureRandom;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Stream;
import javax.crypto.BadPaddingException;

/** Half of an RSA key pair, and the operations of RFC 8017 on one block. They are not hardened against timing. */
public abstract class RsaKey implements Key, RSAKey {
    private static final String IDENTIFIER = "2a864886f70d010101";
    /** The least that PKCS #1's padding adds. */
    public static final int OVERHEAD = 11;

    private final BigInteger modulus;
    final BigInteger exponent;
    private final byte[] encoded;

    RsaKey(BigInteger modulus, BigInteger exponent, byte[] encoded) {
        this.modulus = modulus;
        this.exponent = exponent;
        this.encoded = encoded;
    }

    public static final class Public extends RsaKey implements RSAPublicKey {
        public Public(BigInteger modulus, BigInteger exponent) {
            super(modulus, exponent, Der.of(Der.SEQUENCE, Der.algorithm(IDENTIFIER),
                    Der.of(Der.BIT_STRING, new byte[1], Der.integers(modulus, exponent))));
        }

        public static Public decode(byte[] encoded) {
            ByteBuffer key = Der.take(afterAlgorithm(Der.take(ByteBuffer.wrap(encoded), Der.SEQUENCE)), Der.BIT_STRING);
            ByteBuffer numbers = Der.take(key.position(1), Der.SEQUENCE);
            return new Public(Der.takeInteger(numbers), Der.takeInteger(numbers));
        }

        @Override public String getFormat() { return "X.509"; }
        @Override public BigInteger getPublicExponent() { return exponent; }
    }

    public static final class Private extends RsaKey implements RSAPrivateKey {
        /** Takes the nine numbers of PKCS #1, of which those that are not known are zero. */
        public Private(BigInteger... numbers) {
            super(numbers[1], numbers[3], Der.of(Der.SEQUENCE, Der.of(Der.INTEGER, new byte[1]),
                    Der.algorithm(IDENTIFIER), Der.of(Der.OCTET_STRING, Der.integers(numbers))));
        }

        public static Private decode(byte[] encoded) {
            ByteBuffer wrapper = Der.take(ByteBuffer.wrap(encoded), Der.SEQUENCE);
            Der.takeInteger(wrapper);
            ByteBuffer numbers = Der.take(Der.take(afterAlgorithm(wrapper), Der.OCTET_STRING), Der.SEQUENCE);
            return new Private(Stream.generate(() -> Der.takeInteger(numbers)).limit(9).toArray(BigInteger[]::new));
        }

        @Override public String getFormat() { return "PKCS#8"; }
        @Override public BigInteger getPrivateExponent() { return exponent; }
    }

    static ByteBuffer afterAlgorithm(ByteBuffer in) {
        byte[] identifier = Crypto.drain(Der.take(Der.take(in, Der.SEQUENCE), Der.IDENTIFIER));
        if (!HexFormat.of().formatHex(identifier).equals(IDENTIFIER)) {
            throw new IllegalArgumentException("not an RSA key");
        }
        return in;
    }

    public static RsaKey of(Key key) throws InvalidKeyException {
        if (key instanceof RsaKey known) return known;
        throw new InvalidKeyException("the key is not from the KeyFactory for RSA");
    }

    @Override public String getAlgorithm() { return "RSA"; }
    @Override public BigInteger getModulus() { return modulus; }
    @Override public byte[] getEncoded() { return encoded.clone(); }

    @Override public boolean equals(Object other) {
        return other instanceof Key that && Arrays.equals(encoded, that.getEncoded());
    }

    @Override public int hashCode() { return Arrays.hashCode(encoded); }

    public int blockSize() { return (modulus.bitLength() + 7) / 8; }

    public byte[] apply(byte[] block) throws BadPaddingException {
        BigInteger number = new BigInteger(1, block);
        if (number.compareTo(modulus) >= 0) throw new BadPaddingException("Message is larger than modulus");
        byte[] result = number.modPow(exponent, modulus).setBit(8 * blockSize()).toByteArray();
        return Arrays.copyOfRange(result, 1, result.length);
    }

    /** A private key pads with ones, to sign, and a public key with random bytes that are not zero. */
    public byte[] pad(byte[] message) {
        ByteBuffer block = ByteBuffer.allocate(blockSize()).putShort((short) (this instanceof Private ? 1 : 2));
        Random random = new SecureRandom();
        while (block.remaining() > message.length + 1) {
            block.put((byte) (this instanceof Private ? -1 : random.nextInt(1, 256)));
        }
        return block.put((byte) 0).put(message).array();
    }

    public byte[] unpad(byte[] block) throws BadPaddingException {
        int end = 2;
        while (end < block.length && (this instanceof Public ? block[end] == -1 : block[end] != 0)) end++;
        boolean valid = end >= OVERHEAD - 1 && end < block.length && block[end] == 0 && block[0] == 0
                && block[1] == (this instanceof Public ? 1 : 2);
        if (!valid) throw new BadPaddingException("Decryption error");
        return Arrays.copyOfRange(block, end + 1, block.length);
    }
}
