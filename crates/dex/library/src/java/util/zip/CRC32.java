package java.util.zip;

/** The cyclic redundancy check of zip and gzip. */
public class CRC32 implements Checksum {
    private int sum;

    @Override public void update(int b) { sum = extend(sum, new byte[] {(byte) b}, 0, 1); }
    @Override public void update(byte[] bytes, int offset, int length) { sum = extend(sum, bytes, offset, length); }
    @Override public long getValue() { return sum & 0xffffffffL; }
    @Override public void reset() { sum = 0; }

    private static native int extend(int sum, byte[] bytes, int offset, int length);
}
