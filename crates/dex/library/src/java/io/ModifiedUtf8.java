package java.io;

import java.util.Arrays;

/** UTF-8 applied to each UTF-16 code unit, with two bytes for zero. */
final class ModifiedUtf8 {
    private ModifiedUtf8() {}

    static byte[] encode(String text) {
        byte[] bytes = new byte[Math.multiplyExact(text.length(), 3)];
        int at = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != 0 && c < 0x80) {
                bytes[at++] = (byte) c;
                continue;
            }
            if (c >= 0x800) bytes[at++] = (byte) (0xe0 | c >> 12);
            bytes[at++] = (byte) ((c >= 0x800 ? 0x80 : 0xc0) | c >> 6 & 0x3f);
            bytes[at++] = (byte) (0x80 | c & 0x3f);
        }
        return Arrays.copyOf(bytes, at);
    }

    static String decode(byte[] bytes) throws UTFDataFormatException {
        char[] chars = new char[bytes.length];
        int count = 0;
        for (int at = 0; at < bytes.length; ) {
            int c = bytes[at] & 0xff;
            int length = c < 0x80 ? 1 : c >> 5 == 6 ? 2 : c >> 4 == 14 ? 3 : 0;
            if (at + length > bytes.length) {
                throw new UTFDataFormatException("malformed input: partial character at end");
            }
            boolean valid = length > 0;
            if (length > 1) c &= 0x7f >> length;
            for (int i = 1; i < length; i++) {
                valid &= (bytes[at + i] & 0xc0) == 0x80;
                c = c << 6 | bytes[at + i] & 0x3f;
            }
            if (!valid) throw new UTFDataFormatException("malformed input around byte " + at);
            chars[count++] = (char) c;
            at += length;
        }
        return new String(chars, 0, count);
    }
}
