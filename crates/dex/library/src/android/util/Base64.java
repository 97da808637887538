package android.util;

import java.util.Arrays;

/** Base 64 with Android's flags, and its leniency: decoding skips every character outside the alphabet. */
public class Base64 {
    public static final int DEFAULT = 0, NO_PADDING = 1, NO_WRAP = 2, CRLF = 4, URL_SAFE = 8, NO_CLOSE = 16;

    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    static final int LINE_BYTES = 57;

    private Base64() {}

    private static String alphabet(int flags) { return (flags & URL_SAFE) != 0 ? LETTERS + "-_" : LETTERS + "+/"; }
    public static byte[] decode(String text, int flags) { return decode(text.getBytes(), flags); }
    public static byte[] decode(byte[] text, int flags) { return decode(text, 0, text.length, flags); }
    public static byte[] encode(byte[] data, int flags) { return encode(data, 0, data.length, flags); }

    public static byte[] encode(byte[] data, int offset, int length, int flags) {
        return encodeToString(data, offset, length, flags).getBytes();
    }

    public static String encodeToString(byte[] data, int flags) { return encodeToString(data, 0, data.length, flags); }

    public static byte[] decode(byte[] text, int offset, int length, int flags) {
        String alphabet = alphabet(flags);
        byte[] data = new byte[length];
        int count = 0;
        int digits = 0;
        int padding = 0;
        for (int i = offset, bits = 0; i < offset + length; i++) {
            int digit = alphabet.indexOf(text[i] & 0xff);
            if (text[i] == '=') padding++;
            if (digit < 0) continue;
            if (padding > 0) throw new IllegalArgumentException("bad base-64");
            bits = bits << 6 | digit;
            if (digits++ % 4 != 0) data[count++] = (byte) (bits >> 2 * (-digits & 3));
        }
        if (digits % 4 == 1 || padding > 0 && padding != (-digits & 3)) {
            throw new IllegalArgumentException("bad base-64");
        }
        return Arrays.copyOf(data, count);
    }

    public static String encodeToString(byte[] data, int offset, int length, int flags) {
        String alphabet = alphabet(flags);
        StringBuilder text = new StringBuilder();
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, 3);
            int bits = 0;
            for (int i = 0; i < count; i++) bits |= (data[offset + done++] & 0xff) << 16 - 8 * i;
            for (int i = 0; i <= count; i++) text.append(alphabet.charAt(bits >> 18 - 6 * i & 63));
            if ((flags & NO_PADDING) == 0) text.append("==", 0, 3 - count);
            if ((flags & NO_WRAP) == 0 && (done % LINE_BYTES == 0 || done == length)) {
                text.append((flags & CRLF) != 0 ? "\r\n" : "\n");
            }
        }
        return text.toString();
    }
}
