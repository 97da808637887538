package seaglass;

import java.nio.ByteBuffer;

/** The host's cryptographic primitives. They work in place on whole blocks, and keep no state. */
public final class Crypto {
    public static final int AES = 0, DES = 1, TRIPLE_DES = 2, BLOWFISH = 3;
    public static final int DECRYPT = 4;
    /** Encrypts each block but the first, after combining it with the one before. */
    public static final int CHAIN = 8;

    private Crypto() {}

    /** The operation is a cipher, and at most one of the flags. */
    public static native void transform(int operation, byte[] key, byte[] data, int offset, int length);

    // A state is its words, each with the low byte first.
    static native void md5(byte[] state, byte[] data, int offset, int length);
    static native void sha1(byte[] state, byte[] data, int offset, int length);
    static native void sha256(byte[] state, byte[] data, int offset, int length);
    static native void sha512(byte[] state, byte[] data, int offset, int length);
    /** Takes one block. */
    static native void keccak(byte[] state, byte[] data, int offset, int length);

    public static native void random(byte[] bytes);

    /** Takes the bytes that a buffer has left. */
    public static byte[] drain(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
