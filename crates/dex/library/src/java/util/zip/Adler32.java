package java.util.zip;

/** The checksum of zlib. */
public class Adler32 implements Checksum {
    private int sum = 1;

    @Override public void update(int b) { sum = extend(sum, new byte[] {(byte) b}, 0, 1); }
    @Override public void update(byte[] bytes, int offset, int length) { sum = extend(sum, bytes, offset, length); }
    @Override public long getValue() { return sum & 0xffffffffL; }
    @Override public void reset() { sum = 1; }

    private static native int extend(int sum, byte[] bytes, int offset, int length);
}
