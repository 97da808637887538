package java.util;

import java.io.IOException;
import java.io.UncheckedIOException;

public final class HexFormat {
    private static final HexFormat PLAIN = new HexFormat("", "", "", false);
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    private final boolean upperCase;

    private HexFormat(String delimiter, String prefix, String suffix, boolean upperCase) {
        this.delimiter = Objects.requireNonNull(delimiter, "delimiter");
        this.prefix = Objects.requireNonNull(prefix, "prefix");
        this.suffix = Objects.requireNonNull(suffix, "suffix");
        this.upperCase = upperCase;
    }

    public static HexFormat of() {
        return PLAIN;
    }

    public static HexFormat ofDelimiter(String delimiter) {
        return PLAIN.withDelimiter(delimiter);
    }

    public HexFormat withDelimiter(String text) {
        return new HexFormat(text, prefix, suffix, upperCase);
    }

    public HexFormat withPrefix(String text) {
        return new HexFormat(delimiter, text, suffix, upperCase);
    }

    public HexFormat withSuffix(String text) {
        return new HexFormat(delimiter, prefix, text, upperCase);
    }

    public HexFormat withUpperCase() {
        return new HexFormat(delimiter, prefix, suffix, true);
    }

    public HexFormat withLowerCase() {
        return new HexFormat(delimiter, prefix, suffix, false);
    }

    public String delimiter() {
        return delimiter;
    }

    public String prefix() {
        return prefix;
    }

    public String suffix() {
        return suffix;
    }

    public boolean isUpperCase() {
        return upperCase;
    }

    private static <A extends Appendable> A append(A out, String text) {
        try {
            out.append(text);
            return out;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String formatHex(byte[] bytes) {
        return formatHex(bytes, 0, bytes.length);
    }

    public String formatHex(byte[] bytes, int from, int to) {
        Objects.checkFromToIndex(from, to, bytes.length);
        StringBuilder text = new StringBuilder();
        for (int i = from; i < to; i++) {
            text.append(i == from ? "" : delimiter).append(prefix);
            text.append(toHighHexDigit(bytes[i])).append(toLowHexDigit(bytes[i])).append(suffix);
        }
        return text.toString();
    }

    public <A extends Appendable> A formatHex(A out, byte[] bytes) {
        return append(out, formatHex(bytes));
    }

    public <A extends Appendable> A formatHex(A out, byte[] bytes, int from, int to) {
        return append(out, formatHex(bytes, from, to));
    }

    public byte[] parseHex(CharSequence text, int from, int to) {
        return parseHex(text.subSequence(from, to));
    }

    public byte[] parseHex(char[] text, int from, int to) {
        return parseHex(new String(text, from, to - from));
    }

    public byte[] parseHex(CharSequence sequence) {
        String text = sequence.length() == 0 ? "" : sequence + delimiter;
        String gap = suffix + delimiter;
        int stride = prefix.length() + 2 + gap.length();
        if (text.length() % stride != 0) {
            throw new IllegalArgumentException(stride == 2
                            ? "string length not even: " + text.length()
                            : "extra or missing delimiters or values consisting of prefix,"
                                    + " two hexadecimal digits, and suffix");
        }
        byte[] bytes = new byte[text.length() / stride];
        for (int i = 0; i < bytes.length; i++) {
            int digits = i * stride + prefix.length();
            if (!text.startsWith(prefix, i * stride) || !text.startsWith(gap, digits + 2)) {
                throw new IllegalArgumentException("wrong prefix, suffix or delimiter near index " + digits);
            }
            bytes[i] = (byte) fromHexDigits(text, digits, digits + 2);
        }
        return bytes;
    }

    public char toLowHexDigit(int value) {
        return (upperCase ? "0123456789ABCDEF" : "0123456789abcdef").charAt(value & 15);
    }

    public char toHighHexDigit(int value) {
        return toLowHexDigit(value >> 4);
    }

    public <A extends Appendable> A toHexDigits(A out, byte value) {
        return append(out, toHexDigits(value));
    }

    public String toHexDigits(byte value) {
        return toHexDigits(value, Byte.SIZE / 4);
    }

    public String toHexDigits(char value) {
        return toHexDigits(value, Character.SIZE / 4);
    }

    public String toHexDigits(short value) {
        return toHexDigits(value, Short.SIZE / 4);
    }

    public String toHexDigits(int value) {
        return toHexDigits(value, Integer.SIZE / 4);
    }

    public String toHexDigits(long value) {
        return toHexDigits(value, Long.SIZE / 4);
    }

    public String toHexDigits(long value, int count) {
        if (count < 0 || count > 16) throw new IllegalArgumentException("number of digits: " + count);
        char[] digits = new char[count];
        for (; count > 0; value >>= 4) digits[--count] = toLowHexDigit((int) value);
        return new String(digits);
    }

    public static boolean isHexDigit(int c) {
        return c >= 0 && c < 128 && Character.digit(c, 16) >= 0;
    }

    public static int fromHexDigit(int c) {
        if (!isHexDigit(c)) throw new NumberFormatException("not a hexadecimal digit: \"" + (char) c + "\" = " + c);
        return Character.digit(c, 16);
    }

    private static long parse(CharSequence text, int from, int to, int limit) {
        Objects.checkFromToIndex(from, to, text.length());
        if (to - from > limit)
            throw new IllegalArgumentException("string length greater than " + limit + ": " + (to - from));
        long value = 0;
        while (from < to) value = value << 4 | fromHexDigit(text.charAt(from++));
        return value;
    }

    public static int fromHexDigits(CharSequence text) {
        return fromHexDigits(text, 0, text.length());
    }

    public static int fromHexDigits(CharSequence text, int from, int to) {
        return (int) parse(text, from, to, 8);
    }

    public static long fromHexDigitsToLong(CharSequence text) {
        return parse(text, 0, text.length(), 16);
    }

    public static long fromHexDigitsToLong(CharSequence text, int from, int to) {
        return parse(text, from, to, 16);
    }

    public boolean equals(Object other) {
        return other instanceof HexFormat && toString().equals(other.toString());
    }

    public int hashCode() {
        return toString().hashCode();
    }

    public String toString() {
        return "uppercase: " + upperCase + ", delimiter: \"" + delimiter + "\", prefix: \"" + prefix + "\", suffix: \""
                + suffix + "\"";
    }
}
