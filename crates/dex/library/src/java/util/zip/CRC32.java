package java.util.zip;

import seaglass.Crypto;

/** The cyclic redundancy check of zip and gzip. */
public class CRC32 implements Checksum {
    private int crc;

    @Override public void update(int b) { crc = Crypto.crc32(crc, new byte[] {(byte) b}, 0, 1); }
    @Override public void update(byte[] bytes, int offset, int length) { crc = Crypto.crc32(crc, bytes, offset, length); }
    @Override public long getValue() { return crc & 0xffffffffL; }
    @Override public void reset() { crc = 0; }
}
