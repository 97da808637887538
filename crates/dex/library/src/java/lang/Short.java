package java.lang;

/** A boxed {@code short}, and operations on the primitive. */
public final class Short extends Number implements Comparable<Short> {
    private static final long serialVersionUID = 7515723908773894738L;

    public static final short MIN_VALUE = -32768;
    public static final short MAX_VALUE = 32767;
    public static final int SIZE = 16;
    public static final int BYTES = 2;
    public static final Class<Short> TYPE = (Class<Short>) Class.primitive('S');

    private final short value;

    public Short(short value) { this.value = value; }
    public Short(String text) { this(parseShort(text)); }

    static final class Small {
        static final Short[] BOXES = new Short[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Short((short) (i - 128));
        }
    }

    public static Short valueOf(short value) {
        return value != (byte) value ? new Short(value) : Small.BOXES[value + 128];
    }

    public static Short valueOf(String text, int radix) { return parseShort(text, radix); }
    public static Short valueOf(String text) { return parseShort(text); }

    @Override public byte byteValue() { return (byte) value; }
    @Override public short shortValue() { return value; }
    @Override public int intValue() { return value; }
    @Override public long longValue() { return value; }
    @Override public float floatValue() { return value; }
    @Override public double doubleValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return hashCode(value); }
    @Override public boolean equals(Object other) { return other instanceof Short that && value == that.value; }
    @Override public int compareTo(Short other) { return compare(value, other.value); }

    public static String toString(short value) { return Digits.decimal(value); }
    public static short parseShort(String text) { return parseShort(text, 10); }

    public static short parseShort(String text, int radix) {
        return (short) Digits.parseNarrow(text, radix, MAX_VALUE);
    }

    public static Short decode(String text) { return (short) Digits.decodeNarrow(text, MAX_VALUE); }
    public static int hashCode(short value) { return value; }
    public static int compare(short a, short b) { return a - b; }
    public static int compareUnsigned(short a, short b) { return toUnsignedInt(a) - toUnsignedInt(b); }
    public static int toUnsignedInt(short value) { return value & 0xffff; }
    public static long toUnsignedLong(short value) { return value & 0xffff; }
    public static short reverseBytes(short value) { return (short) (value << 8 | value >> 8 & 0xff); }
}
