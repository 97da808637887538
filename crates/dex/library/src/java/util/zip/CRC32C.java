package java.util.zip;

/** The cyclic redundancy check with Castagnoli's polynomial. */
public final class CRC32C implements Checksum {
    private static final int[] TABLE = new int[256];

    static {
        for (int i = 0; i < TABLE.length; i++) {
            TABLE[i] = i;
            for (int bit = 0; bit < 8; bit++) TABLE[i] = TABLE[i] >>> 1 ^ -(TABLE[i] & 1) & 0x82f63b78;
        }
    }

    private int crc = -1;

    @Override public void update(int b) { crc = crc >>> 8 ^ TABLE[(crc ^ b) & 0xff]; }

    @Override public void update(byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) update(bytes[offset + i]);
    }

    @Override public long getValue() { return ~crc & 0xffffffffL; }
    @Override public void reset() { crc = -1; }
}
