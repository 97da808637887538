package seaglass;

/** The decimal digits that stand for a finite floating-point number, whose magnitude is digits * 10^exponent. */
public final class Decimal {
    /** Ends in no zero, unless it is zero. */
    public final long digits;
    public final int exponent;

    private Decimal(long digits, int exponent) {
        for (; digits != 0 && digits % 10 == 0; digits /= 10) exponent++;
        this.digits = digits;
        this.exponent = exponent;
    }

    public static Decimal of(double value) { return of(Math.abs(value), false); }
    public static Decimal of(float value) { return of(Math.abs(value), true); }

    private static Decimal of(double magnitude, boolean single) {
        long whole = (long) magnitude;
        if (whole == magnitude && magnitude < 0x1p63) return ofInteger(whole, single ? 24 : 53);
        int[] exponent = new int[1];
        long digits = shortest(magnitude, single, exponent);
        return new Decimal(digits, exponent[0]);
    }

    /** Java 17 prints an integer with all the digits that a quarter of the gap to its neighbours leaves standing. */
    private static Decimal ofInteger(long whole, int precision) {
        int noise = 62 - Long.numberOfLeadingZeros(whole) - precision;
        long unit = 1;
        int exponent = 0;
        for (; noise > 0 && unit * 10 <= 1L << noise; unit *= 10) exponent++;
        return new Decimal((whole + unit / 2) / unit, exponent);
    }

    /** The fewest digits, but at least two, that read back as the same number. */
    private static native long shortest(double magnitude, boolean single, int[] exponent);

    /** Rounds well-formed decimal text to the nearest double or float. */
    public static native double parse(byte[] text, boolean single);
}
