package seaglass;

/** UTF-16 or UTF-32, in either byte order. */
public final class WideCharset extends BuiltInCharset {
    private final int width;
    private final boolean bigEndian;
    private final BuiltInCharset reversed;

    public WideCharset(String name, int width, boolean bigEndian, boolean marked, String... aliases) {
        super(name, marked ? 4 : width, aliases);
        this.width = width;
        this.bigEndian = bigEndian;
        reversed = marked ? new WideCharset(name, width, !bigEndian, false) : null;
    }

    @Override public boolean extendsAscii() { return false; }
    @Override BuiltInCharset reversed() { return reversed; }
    @Override boolean writesMark() { return reversed != null && width == 2; }
    @Override int replacement() { return 0xfffd; }

    private int unit(byte[] in, int at) {
        int unit = width == 2 ? Bytes.getChar(in, at) : Bytes.getInt(in, at);
        return bigEndian ? Integer.reverseBytes(unit) >>> 32 - 8 * width : unit;
    }

    @Override int read(byte[] in, int at, int end) {
        if (end - at < width) return INCOMPLETE;
        int c = unit(in, at);
        if (width == 4) return Character.isValidCodePoint(c) ? 4 << 24 | c : -4;
        if (!Character.isHighSurrogate((char) c)) return Character.isLowSurrogate((char) c) ? -2 : 2 << 24 | c;
        if (end - at < 4) return INCOMPLETE;
        char low = (char) unit(in, at + 2);
        return Character.isLowSurrogate(low) ? 4 << 24 | Character.toCodePoint((char) c, low) : -4;
    }

    @Override int write(int c, byte[] out, int at) {
        if (width == 2 && c > 0xffff) {
            return write(Character.highSurrogate(c), out, at) + write(Character.lowSurrogate(c), out, at + 2);
        }
        for (int i = 0; i < width; i++) out[at + (bigEndian ? width - 1 - i : i)] = (byte) (c >> 8 * i);
        return width;
    }
}
