package java.lang;

/** A boxed {@code long}, and operations on the primitive. */
public final class Long extends Number implements Comparable<Long> {
    private static final long serialVersionUID = 4290774380558885855L;

    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7fffffffffffffffL;
    public static final int SIZE = 64;
    public static final int BYTES = 8;
    public static final Class<Long> TYPE = (Class<Long>) Class.primitive('J');

    private final long value;

    public Long(long value) { this.value = value; }
    public Long(String text) { this(parseLong(text)); }

    static final class Small {
        static final Long[] BOXES = new Long[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Long(i - 128);
        }
    }

    public static Long valueOf(long value) {
        return value != (byte) value ? new Long(value) : Small.BOXES[(int) value + 128];
    }

    public static Long valueOf(String text, int radix) { return parseLong(text, radix); }
    public static Long valueOf(String text) { return parseLong(text); }

    @Override public byte byteValue() { return (byte) value; }
    @Override public short shortValue() { return (short) value; }
    @Override public int intValue() { return (int) value; }
    @Override public long longValue() { return value; }
    @Override public float floatValue() { return value; }
    @Override public double doubleValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return hashCode(value); }
    @Override public boolean equals(Object other) { return other instanceof Long that && value == that.value; }
    @Override public int compareTo(Long other) { return compare(value, other.value); }

    public static String toString(long value) { return Digits.decimal(value); }
    public static String toString(long value, int radix) { return Digits.signed(value, radix); }
    public static String toUnsignedString(long value) { return toUnsignedString(value, 10); }
    public static String toUnsignedString(long value, int radix) { return Digits.unsigned(value, radix); }
    public static String toHexString(long value) { return Digits.bits(value, 4); }
    public static String toOctalString(long value) { return Digits.bits(value, 3); }
    public static String toBinaryString(long value) { return Digits.bits(value, 1); }

    public static long parseLong(String text) { return parseLong(text, 10); }
    public static long parseLong(String text, int radix) { return Digits.parse(text, radix, MAX_VALUE); }
    public static long parseUnsignedLong(String text) { return parseUnsignedLong(text, 10); }

    public static long parseUnsignedLong(String text, int radix) {
        return Digits.parseUnsigned(text, radix, "long", -1);
    }

    public static Long decode(String text) { return Digits.decode(text, MAX_VALUE); }

    public static long parseLong(CharSequence text, int begin, int end, int radix) {
        return parseLong(text.subSequence(begin, end).toString(), radix);
    }

    public static long parseUnsignedLong(CharSequence text, int begin, int end, int radix) {
        return parseUnsignedLong(text.subSequence(begin, end).toString(), radix);
    }

    public static Long getLong(String property) { return getLong(property, null); }
    public static Long getLong(String property, long fallback) { return getLong(property, valueOf(fallback)); }

    public static Long getLong(String property, Long fallback) {
        String text = System.propertyOrNull(property);
        try {
            return text == null ? fallback : decode(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(long a, long b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }
    public static int signum(long value) { return (int) (value >> 63 | -value >>> 63); }
    public static long remainderUnsigned(long a, long b) { return a - divideUnsigned(a, b) * b; }

    public static long divideUnsigned(long a, long b) {
        long estimate = b < 0 ? 0 : (a >>> 1) / b << 1;
        return compareUnsigned(a - estimate * b, b) >= 0 ? estimate + 1 : estimate;
    }

    public static long highestOneBit(long value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static long lowestOneBit(long value) { return value & -value; }
    public static int numberOfTrailingZeros(long value) { return bitCount(~value & value - 1); }
    public static long rotateLeft(long value, int distance) { return value << distance | value >>> -distance; }
    public static long rotateRight(long value, int distance) { return value >>> distance | value << -distance; }

    public static int bitCount(long value) {
        long pairs = value - (value >>> 1 & 0x5555555555555555L);
        long nibbles = (pairs & 0x3333333333333333L) + (pairs >>> 2 & 0x3333333333333333L);
        long bytes = nibbles + (nibbles >>> 4) & 0x0f0f0f0f0f0f0f0fL;
        return (int) (bytes * 0x0101010101010101L >>> 56);
    }

    public static int numberOfLeadingZeros(long value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return bitCount(~value);
    }

    public static long reverseBytes(long value) {
        return swapGroups(swapGroups(rotateLeft(value, 32), 16, 0x0000ffff0000ffffL), 8, 0x00ff00ff00ff00ffL);
    }

    public static long reverse(long value) {
        long nibbles = swapGroups(reverseBytes(value), 4, 0x0f0f0f0f0f0f0f0fL);
        return swapGroups(swapGroups(nibbles, 2, 0x3333333333333333L), 1, 0x5555555555555555L);
    }

    private static long swapGroups(long value, int width, long lower) {
        return (value & lower) << width | value >>> width & lower;
    }

    public static long sum(long a, long b) { return a + b; }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static long min(long a, long b) { return Math.min(a, b); }
}
