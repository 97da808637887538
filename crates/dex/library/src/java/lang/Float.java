package java.lang;

/** A boxed {@code float}, and operations on the primitive. */
public final class Float extends Number implements Comparable<Float> {
    private static final long serialVersionUID = -2671257302660747028L;

    public static final float POSITIVE_INFINITY = 1.0f / 0;
    public static final float NEGATIVE_INFINITY = -1.0f / 0;
    public static final float NaN = 0.0f / 0;
    public static final float MAX_VALUE = 0x1.fffffep127f;
    public static final float MIN_NORMAL = 0x1p-126f;
    public static final float MIN_VALUE = 0x1p-149f;
    public static final int MAX_EXPONENT = 127;
    public static final int MIN_EXPONENT = -126;
    public static final int SIZE = 32;
    public static final int BYTES = 4;
    public static final Class<Float> TYPE = (Class<Float>) Class.primitive('F');

    private final float value;

    public Float(float value) { this.value = value; }
    public Float(String text) { this(parseFloat(text)); }

    public static Float valueOf(float value) { return new Float(value); }
    public static Float valueOf(String text) { return parseFloat(text); }

    @Override public byte byteValue() { return (byte) value; }
    @Override public short shortValue() { return (short) value; }
    @Override public int intValue() { return (int) value; }
    @Override public long longValue() { return (long) value; }
    @Override public float floatValue() { return value; }
    @Override public double doubleValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return hashCode(value); }

    @Override public boolean equals(Object other) {
        return other instanceof Float that && compare(value, that.value) == 0;
    }

    @Override public int compareTo(Float other) { return compare(value, other.value); }
    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }

    public Float(double value) { this((float) value); }

    public static native int floatToRawIntBits(float value);
    public static native float intBitsToFloat(int bits);

    public static int floatToIntBits(float value) { return value != value ? 0x7fc00000 : floatToRawIntBits(value); }
    public static String toString(float value) { return FloatingText.decimal(value, true); }
    public static String toHexString(float value) { return FloatingText.hexadecimal(value, MIN_EXPONENT); }
    public static float parseFloat(String text) { return (float) FloatingText.parse(text, true); }
    public static int hashCode(float value) { return floatToIntBits(value); }
    public static boolean isNaN(float value) { return value != value; }
    public static boolean isInfinite(float value) { return Math.abs(value) == POSITIVE_INFINITY; }
    public static boolean isFinite(float value) { return Math.abs(value) <= MAX_VALUE; }

    public static int compare(float a, float b) {
        return a < b ? -1 : a > b ? 1 : Integer.compare(floatToIntBits(a), floatToIntBits(b));
    }

    public static float sum(float a, float b) { return a + b; }
    public static float max(float a, float b) { return Math.max(a, b); }
    public static float min(float a, float b) { return Math.min(a, b); }
}
