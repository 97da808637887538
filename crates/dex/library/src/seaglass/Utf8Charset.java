package seaglass;

import java.nio.charset.Charset;

/** UTF-8, which is the default charset. */
public final class Utf8Charset extends BuiltInCharset {
    public static final Charset INSTANCE = new Utf8Charset();

    private Utf8Charset() { super("UTF-8", 3, new String[] {"UTF8", "unicode-1-1-utf-8"}); }

    @Override public String decodeAll(byte[] in, int at, int end) {
        char[] chars = end - at >= Bulk.WORTHWHILE ? Bulk.decodeUtf8(in, at, end - at) : null;
        return chars != null ? new String(chars) : super.decodeAll(in, at, end);
    }

    @Override public byte[] encodeAll(String text) {
        byte[] bytes = text.length() >= Bulk.WORTHWHILE ? Bulk.encodeUtf8(text.toCharArray()) : null;
        return bytes != null ? bytes : super.encodeAll(text);
    }

    @Override int read(byte[] in, int at, int end) {
        int first = in[at] & 0xff;
        if (first < 0x80) return 1 << 24 | first;
        if (first < 0xc2 || first > 0xf4) return -1;
        int length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
        // The range of the second byte rules out long forms of short codes, and codes past the last.
        int least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
        int most = first == 0xf4 ? 0x8f : 0xbf;
        int c = first & 0x7f >> length;
        for (int i = 1; i < length; i++, least = 0x80, most = 0xbf) {
            if (at + i == end) return INCOMPLETE;
            int next = in[at + i] & 0xff;
            if (next < least || next > most) return -i;
            c = c << 6 | next & 0x3f;
        }
        return length == 3 && Character.isSurrogate((char) c) ? -3 : length << 24 | c;
    }

    @Override int write(int c, byte[] out, int at) {
        int length = c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
        for (int i = length - 1; i > 0; i--, c >>= 6) out[at + i] = (byte) (0x80 | c & 0x3f);
        out[at] = (byte) (length == 1 ? c : 0xff00 >> length | c);
        return length;
    }
}
