package java.math;

import java.io.Serializable;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of significant digits, zero for no limit, and a way to round to it. */
public final class MathContext implements Serializable {
    public static final MathContext UNLIMITED = new MathContext(0);
    public static final MathContext DECIMAL32 = new MathContext(7, RoundingMode.HALF_EVEN);
    public static final MathContext DECIMAL64 = new MathContext(16, RoundingMode.HALF_EVEN);
    public static final MathContext DECIMAL128 = new MathContext(34, RoundingMode.HALF_EVEN);

    final int precision;
    final RoundingMode roundingMode;

    public MathContext(int precision) { this(precision, RoundingMode.HALF_UP); }

    public MathContext(String text) {
        this(Integer.parseInt(setting(text, 1)), RoundingMode.valueOf(setting(text, 2)));
    }

    public MathContext(int precision, RoundingMode roundingMode) {
        if (precision < 0) throw new IllegalArgumentException("Digits < 0");
        this.precision = precision;
        this.roundingMode = Objects.requireNonNull(roundingMode, "null RoundingMode");
    }

    private static String setting(String text, int group) {
        Matcher matcher = Pattern.compile("precision=(\\S+) roundingMode=(\\w+)").matcher(text);
        if (!matcher.matches()) throw new IllegalArgumentException("bad string format");
        return matcher.group(group);
    }

    public int getPrecision() { return precision; }
    public RoundingMode getRoundingMode() { return roundingMode; }

    @Override public boolean equals(Object other) {
        return other instanceof MathContext that && precision == that.precision && roundingMode == that.roundingMode;
    }

    @Override public int hashCode() { return 8 * precision + roundingMode.ordinal(); }
    @Override public String toString() { return "precision=" + precision + " roundingMode=" + roundingMode; }
}
