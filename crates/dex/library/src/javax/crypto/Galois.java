package javax.crypto;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** AES in the Galois/counter mode of NIST SP 800-38D. */
final class Galois extends Engine {
    private final Engine counter;
    private final byte[] mask = new byte[16];
    private final long hashKeyHigh;
    private final long hashKeyLow;
    private final ByteArrayOutputStream ciphertext = new ByteArrayOutputStream();
    final ByteArrayOutputStream associated = new ByteArrayOutputStream();

    Galois(byte[] key, boolean decrypting, byte[] iv) {
        super(Algorithm.AES, key, decrypting);
        ByteBuffer hashKey = ByteBuffer.allocate(16);
        encrypt(hashKey.array());
        hashKeyHigh = hashKey.getLong();
        hashKeyLow = hashKey.getLong();
        byte[] start = iv.length == 12 ? Cipher.join(iv, new byte[] {0, 0, 0, 1}, 0, 4) : hash(new byte[0], iv);
        counter = new Engine.Counter(algorithm, key, start, 4);
        counter.process(mask);
    }

    @Override void process(byte[] data) {
        if (decrypting) ciphertext.writeBytes(data);
        counter.process(data);
        if (!decrypting) ciphertext.writeBytes(data);
    }

    byte[] tag(int length) {
        byte[] tag = hash(associated.toByteArray(), ciphertext.toByteArray());
        for (int i = 0; i < tag.length; i++) tag[i] ^= mask[i];
        return Arrays.copyOf(tag, length);
    }

    private byte[] hash(byte[] first, byte[] second) {
        int firstSize = first.length + 15 & -16;
        ByteBuffer blocks = ByteBuffer.allocate(firstSize + (second.length + 15 & -16) + 16).put(0, first)
                .put(firstSize, second);
        blocks.putLong(blocks.limit() - 16, 8L * first.length).putLong(blocks.limit() - 8, 8L * second.length);
        long high = 0;
        long low = 0;
        while (blocks.hasRemaining()) {
            long factorHigh = high ^ blocks.getLong();
            long factorLow = low ^ blocks.getLong();
            high = low = 0;
            // Horner's rule; the bits of a polynomial run from the left, so the highest power is the last bit.
            for (int bit = 0; bit < 128; bit++) {
                long selected = -((bit < 64 ? factorLow : factorHigh) >>> bit & 1);
                long reduction = -(low & 1) & 0xe1L << 56;
                low = (low >>> 1 | high << 63) ^ hashKeyLow & selected;
                high = high >>> 1 ^ reduction ^ hashKeyHigh & selected;
            }
        }
        return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    }
}
