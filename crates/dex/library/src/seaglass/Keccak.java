package seaglass;

/** The sponge of FIPS 202. Lane (x, y) is at index x + 5y. */
final class Keccak {
    private Keccak() {}

    static void absorb(byte[] state, byte[] data, int offset, int size, int rate) {
        long[] lanes = new long[25];
        for (int i = 0; i < 25; i++) lanes[i] = Bytes.getLong(state, 8 * i);
        for (int at = offset; at < offset + size; at += rate) {
            for (int i = 0; i < rate / 8; i++) lanes[i] ^= Bytes.getLong(data, at + 8 * i);
            permute(lanes);
        }
        for (int i = 0; i < 25; i++) Bytes.putLong(state, 8 * i, lanes[i]);
    }

    private static void permute(long[] lanes) {
        long[] row = new long[5];
        for (int round = 0, register = 1; round < 24; round++) {
            for (int x = 0; x < 5; x++) row[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
            for (int x = 0; x < 5; x++) {
                long parity = row[(x + 4) % 5] ^ Long.rotateLeft(row[(x + 1) % 5], 1);
                for (int y = 0; y < 25; y += 5) lanes[x + y] ^= parity;
            }
            long moving = lanes[1];
            for (int step = 1, x = 1, y = 0; step <= 24; step++) {
                int nextY = (2 * x + 3 * y) % 5;
                x = y;
                y = nextY;
                long displaced = lanes[x + 5 * y];
                lanes[x + 5 * y] = Long.rotateLeft(moving, step * (step + 1) / 2);
                moving = displaced;
            }
            for (int y = 0; y < 25; y += 5) {
                for (int x = 0; x < 5; x++) row[x] = lanes[x + y];
                for (int x = 0; x < 5; x++) lanes[x + y] ^= ~row[(x + 1) % 5] & row[(x + 2) % 5];
            }
            for (int bit = 0; bit < 7; bit++, register = register << 1 ^ (register >> 7) * 0x171) {
                lanes[0] ^= (register & 1L) << (1 << bit) - 1;
            }
        }
    }
}
