package seaglass;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** The built-in message digests. Each gathers input into blocks, and compresses them into a state. */
public final class Digest extends MessageDigest implements Cloneable {
    private static final int MD5 = 0, SHA1 = 1, SHA256 = 2, SHA512 = 3, SHA3 = 4;

    /** The fractions of the square roots of the first sixteen primes. */
    private static final long[] ROOTS = {
        0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
        0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L,
        0xcbbb9d5dc1059ed8L, 0x629a292a367cd507L, 0x9159015a3070dd17L, 0x152fecd8f70e5939L,
        0x67332667ffc00b31L, 0x8eb44a8768581511L, 0xdb0c2e0d64f98fa7L, 0x47b5481dbefa4fa4L,
    };
    private static final long[] SHA512_224 = {
        0x8c3d37c819544da2L, 0x73e1996689dcd4d6L, 0x1dfab7ae32ff9c82L, 0x679dd514582f9fcfL,
        0x0f6d2b697bd44da8L, 0x77e36f7304c48942L, 0x3f9d85a86a1d36c8L, 0x1112e6ad91d692a1L,
    };
    private static final long[] SHA512_256 = {
        0x22312194fc2bf72cL, 0x9f555fa3c84c64c2L, 0x2393b86b6f53b151L, 0x963877195940eabdL,
        0x96283ee2a88effe3L, 0xbe5e1e2553863992L, 0x2b0199fc2c85b8aaL, 0x0eb72ddc81c52ca2L,
    };

    private final int family;
    private final int length;
    private final byte[] initial;
    private byte[] state;
    private byte[] block;
    private long count;

    private Digest(String name, int family, int length, int blockSize, byte[] initial) {
        super(name);
        this.family = family;
        this.length = length;
        this.initial = initial;
        state = initial.clone();
        block = new byte[blockSize];
    }

    /** Null if there is none of that name. */
    public static Digest named(String name) {
        String plain = name.toUpperCase(Locale.ROOT).replace("-", "");
        return switch (plain) {
            case "MD5" -> new Digest(name, MD5, 16, 64, counting());
            case "SHA", "SHA1" -> new Digest(name, SHA1, 20, 64, counting());
            case "SHA224" -> new Digest(name, SHA256, 28, 64, words(ROOTS, 8, 0, 4));
            case "SHA256" -> new Digest(name, SHA256, 32, 64, words(ROOTS, 0, 32, 4));
            case "SHA384" -> new Digest(name, SHA512, 48, 128, words(ROOTS, 8, 0, 8));
            case "SHA512" -> new Digest(name, SHA512, 64, 128, words(ROOTS, 0, 0, 8));
            case "SHA512/224" -> new Digest(name, SHA512, 28, 128, words(SHA512_224, 0, 0, 8));
            case "SHA512/256" -> new Digest(name, SHA512, 32, 128, words(SHA512_256, 0, 0, 8));
            case "SHA3224", "SHA3256", "SHA3384", "SHA3512" -> {
                int bytes = Integer.parseInt(plain.substring(4)) / 8;
                yield new Digest(name, SHA3, bytes, 200 - 2 * bytes, new byte[200]);
            }
            default -> null;
        };
    }

    private static byte[] counting() {
        return words(new long[] {0xefcdab8967452301L, 0x1032547698badcfeL, 0xc3d2e1f0L, 0, 0, 0, 0, 0}, 0, 0, 8);
    }

    private static byte[] words(long[] values, int first, int shift, int size) {
        byte[] bytes = new byte[64];
        for (int i = 0; i < 8; i++) Bytes.putLong(bytes, i * size, values[first + i] >>> shift);
        return bytes;
    }

    public int blockSize() { return block.length; }
    @Override protected int engineGetDigestLength() { return length; }
    @Override protected void engineUpdate(byte b) { engineUpdate(new byte[] {b}, 0, 1); }

    @Override protected void engineReset() {
        System.arraycopy(initial, 0, state, 0, state.length);
        count = 0;
    }

    @Override protected void engineUpdate(byte[] data, int offset, int size) {
        Objects.checkFromIndexSize(offset, size, data.length);
        int held = (int) (count % block.length);
        count += size;
        if (held > 0) {
            int step = Math.min(size, block.length - held);
            System.arraycopy(data, offset, block, held, step);
            if (held + step < block.length) return;
            compress(block, 0, block.length);
            offset += step;
            size -= step;
        }
        int whole = size - size % block.length;
        if (whole > 0) compress(data, offset, whole);
        System.arraycopy(data, offset + whole, block, 0, size - whole);
    }

    private void compress(byte[] data, int offset, int size) {
        switch (family) {
            case MD5 -> Crypto.md5(state, data, offset, size);
            case SHA1 -> Crypto.sha1(state, data, offset, size);
            case SHA256 -> Crypto.sha256(state, data, offset, size);
            case SHA512 -> Crypto.sha512(state, data, offset, size);
            default -> {
                for (int at = 0; at < size; at += block.length) Crypto.keccak(state, data, offset + at, block.length);
            }
        }
    }

    @Override protected byte[] engineDigest() {
        int held = (int) (count % block.length);
        Arrays.fill(block, held, block.length, (byte) 0);
        if (family == SHA3) {
            block[held] = 6;
            block[block.length - 1] |= 0x80;
        } else {
            block[held] = (byte) 0x80;
            if (held >= block.length - block.length / 8) {
                compress(block, 0, block.length);
                Arrays.fill(block, (byte) 0);
            }
            Bytes.putLong(block, block.length - 8, family == MD5 ? 8 * count : Long.reverseBytes(8 * count));
        }
        compress(block, 0, block.length);
        int swap = family == MD5 || family == SHA3 ? 0 : block.length / 16 - 1;
        byte[] digest = new byte[length];
        for (int i = 0; i < length; i++) digest[i] = state[i ^ swap];
        engineReset();
        return digest;
    }

    @Override public Object clone() throws CloneNotSupportedException {
        Digest copy = (Digest) super.clone();
        copy.state = state.clone();
        copy.block = block.clone();
        return copy;
    }
}
