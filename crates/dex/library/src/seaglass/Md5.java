package seaglass;

/** The compression function of RFC 1321. */
final class Md5 {
    private static final int[] SINES = new int[64];
    private static final int[] ROTATIONS = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};

    static {
        for (int i = 0; i < SINES.length; i++) SINES[i] = (int) (long) (Math.abs(StrictMath.sin(i + 1)) * 0x1p32);
    }

    private Md5() {}

    static void compress(byte[] state, byte[] data, int offset, int size) {
        for (int at = offset; at < offset + size; at += 64) {
            int a = Bytes.getInt(state, 0), b = Bytes.getInt(state, 4), c = Bytes.getInt(state, 8), d = Bytes.getInt(state, 12);
            for (int i = 0; i < 64; i++) {
                int mixed = i < 16 ? d ^ b & (c ^ d) : i < 32 ? c ^ d & (b ^ c) : i < 48 ? b ^ c ^ d : c ^ (b | ~d);
                int word = i < 16 ? i : i < 32 ? 5 * i + 1 : i < 48 ? 3 * i + 5 : 7 * i;
                int sum = a + SINES[i] + Bytes.getInt(data, at + 4 * (word & 15)) + mixed;
                a = d;
                d = c;
                c = b;
                b += Integer.rotateLeft(sum, ROTATIONS[i >> 2 & 12 | i & 3]);
            }
            add(state, 0, a);
            add(state, 4, b);
            add(state, 8, c);
            add(state, 12, d);
        }
    }

    private static void add(byte[] state, int at, int value) { Bytes.putInt(state, at, Bytes.getInt(state, at) + value); }
}
