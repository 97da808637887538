package java.lang;

/** A boxed {@code int}, and operations on the primitive. */
public final class Integer extends Number implements Comparable<Integer> {
    private static final long serialVersionUID = 1360826667806852920L;

    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7fffffff;
    public static final int SIZE = 32;
    public static final int BYTES = 4;
    public static final Class<Integer> TYPE = (Class<Integer>) Class.primitive('I');

    private final int value;

    public Integer(int value) { this.value = value; }
    public Integer(String text) { this(parseInt(text)); }

    static final class Small {
        static final Integer[] BOXES = new Integer[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Integer(i - 128);
        }
    }

    public static Integer valueOf(int value) {
        return value != (byte) value ? new Integer(value) : Small.BOXES[value + 128];
    }

    public static Integer valueOf(String text, int radix) { return parseInt(text, radix); }
    public static Integer valueOf(String text) { return parseInt(text); }

    @Override public byte byteValue() { return (byte) value; }
    @Override public short shortValue() { return (short) value; }
    @Override public int intValue() { return value; }
    @Override public long longValue() { return value; }
    @Override public float floatValue() { return value; }
    @Override public double doubleValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return hashCode(value); }
    @Override public boolean equals(Object other) { return other instanceof Integer that && value == that.value; }
    @Override public int compareTo(Integer other) { return compare(value, other.value); }

    public static String toString(int value) { return Digits.decimal(value); }
    public static String toString(int value, int radix) { return Digits.signed(value, radix); }
    public static String toUnsignedString(int value) { return toUnsignedString(value, 10); }

    public static String toUnsignedString(int value, int radix) {
        return Digits.unsigned(toUnsignedLong(value), radix);
    }

    public static String toHexString(int value) { return Digits.bits(toUnsignedLong(value), 4); }
    public static String toOctalString(int value) { return Digits.bits(toUnsignedLong(value), 3); }
    public static String toBinaryString(int value) { return Digits.bits(toUnsignedLong(value), 1); }

    public static int parseInt(String text) { return parseInt(text, 10); }
    public static int parseInt(String text, int radix) { return (int) Digits.parse(text, radix, MAX_VALUE); }
    public static int parseUnsignedInt(String text) { return parseUnsignedInt(text, 10); }

    public static int parseUnsignedInt(String text, int radix) {
        return (int) Digits.parseUnsigned(text, radix, "int", 0xffffffffL);
    }

    public static Integer decode(String text) { return (int) Digits.decode(text, MAX_VALUE); }

    public static int parseInt(CharSequence text, int begin, int end, int radix) {
        return parseInt(text.subSequence(begin, end).toString(), radix);
    }

    public static int parseUnsignedInt(CharSequence text, int begin, int end, int radix) {
        return parseUnsignedInt(text.subSequence(begin, end).toString(), radix);
    }

    public static Integer getInteger(String property) { return getInteger(property, null); }
    public static Integer getInteger(String property, int fallback) { return getInteger(property, valueOf(fallback)); }

    public static Integer getInteger(String property, Integer fallback) {
        String text = System.propertyOrNull(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static int hashCode(int value) { return value; }
    public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(int a, int b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }
    public static int signum(int value) { return value >> 31 | -value >>> 31; }
    public static int remainderUnsigned(int a, int b) { return a - divideUnsigned(a, b) * b; }
    public static int divideUnsigned(int a, int b) { return (int) (toUnsignedLong(a) / toUnsignedLong(b)); }
    public static long toUnsignedLong(int value) { return value & 0xffffffffL; }

    public static int highestOneBit(int value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static int lowestOneBit(int value) { return value & -value; }
    public static int numberOfTrailingZeros(int value) { return bitCount(~value & value - 1); }
    public static int rotateLeft(int value, int distance) { return value << distance | value >>> -distance; }
    public static int rotateRight(int value, int distance) { return value >>> distance | value << -distance; }
    public static int bitCount(int value) { return Long.bitCount(toUnsignedLong(value)); }
    public static int numberOfLeadingZeros(int value) { return Long.numberOfLeadingZeros(toUnsignedLong(value)) - 32; }
    public static int reverse(int value) { return (int) (Long.reverse(value) >>> 32); }

    public static int reverseBytes(int value) {
        return rotateLeft(value & 0xff00ff00, 8) | rotateRight(value & 0xff00ff, 8);
    }

    public static int sum(int a, int b) { return a + b; }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int min(int a, int b) { return Math.min(a, b); }
}
