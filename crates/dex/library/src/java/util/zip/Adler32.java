package java.util.zip;

/** The checksum of zlib. */
public class Adler32 implements Checksum {
    private static final int MODULUS = 65521;

    private long low = 1;
    private long high;

    @Override public void update(int b) { update(new byte[] {(byte) b}, 0, 1); }
    @Override public long getValue() { return high << 16 | low; }

    @Override public void update(byte[] bytes, int offset, int length) {
        if ((offset | length) < 0 || length > bytes.length - offset) throw new ArrayIndexOutOfBoundsException();
        for (int end = offset + length; offset < end; ) {
            long a = low;
            long b = high;
            for (int stop = offset + Math.min(end - offset, 1 << 20); offset < stop; offset++) b += a += bytes[offset] & 0xff;
            low = a % MODULUS;
            high = b % MODULUS;
        }
    }

    @Override public void reset() {
        low = 1;
        high = 0;
    }
}
