package java.lang;

/** A boxed {@code byte}, and operations on the primitive. */
public final class Byte extends Number implements Comparable<Byte> {
    private static final long serialVersionUID = -7183698231559129828L;

    public static final byte MIN_VALUE = -128;
    public static final byte MAX_VALUE = 127;
    public static final int SIZE = 8;
    public static final int BYTES = 1;
    public static final Class<Byte> TYPE = (Class<Byte>) Class.primitive('B');

    private final byte value;

    public Byte(byte value) { this.value = value; }
    public Byte(String text) { this(parseByte(text)); }

    static final class Small {
        static final Byte[] BOXES = new Byte[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Byte((byte) (i - 128));
        }
    }

    public static Byte valueOf(byte value) { return Small.BOXES[value + 128]; }
    public static Byte valueOf(String text, int radix) { return parseByte(text, radix); }
    public static Byte valueOf(String text) { return parseByte(text); }

    @Override public byte byteValue() { return value; }
    @Override public short shortValue() { return value; }
    @Override public int intValue() { return value; }
    @Override public long longValue() { return value; }
    @Override public float floatValue() { return value; }
    @Override public double doubleValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return hashCode(value); }
    @Override public boolean equals(Object other) { return other instanceof Byte that && value == that.value; }
    @Override public int compareTo(Byte other) { return compare(value, other.value); }

    public static String toString(byte value) { return Digits.decimal(value); }
    public static byte parseByte(String text) { return parseByte(text, 10); }
    public static byte parseByte(String text, int radix) { return (byte) Digits.parseNarrow(text, radix, MAX_VALUE); }
    public static Byte decode(String text) { return (byte) Digits.decodeNarrow(text, MAX_VALUE); }
    public static int hashCode(byte value) { return value; }
    public static int compare(byte a, byte b) { return a - b; }
    public static int compareUnsigned(byte a, byte b) { return toUnsignedInt(a) - toUnsignedInt(b); }
    public static int toUnsignedInt(byte value) { return value & 0xff; }
    public static long toUnsignedLong(byte value) { return value & 0xff; }
}
