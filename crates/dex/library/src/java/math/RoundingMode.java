package java.math;

/** The ways to drop digits. */
public enum RoundingMode {
    UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY;

    public static RoundingMode valueOf(int number) {
        if (number < 0 || number > UNNECESSARY.ordinal()) throw new IllegalArgumentException("argument out of range");
        return values()[number];
    }

    /** Whether an inexact quotient moves away from zero; {@code half} compares the dropped part with one half. */
    boolean increments(int sign, int half, boolean odd) {
        if (this == UNNECESSARY) throw new ArithmeticException("Rounding necessary");
        if (this == CEILING || this == FLOOR) return sign > 0 == (this == CEILING);
        if (this == UP || this == DOWN) return this == UP;
        return half > 0 || half == 0 && (this == HALF_UP || this == HALF_EVEN && odd);
    }
}
