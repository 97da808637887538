package java.math;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.Objects;
import seaglass.SerialForms;

/**
 * The number unscaled * 10^-scale. An unscaled value of at most 62 bits is kept in a long, where sums cannot overflow.
 */
public class BigDecimal extends Number implements Comparable<BigDecimal> {
    private static final long serialVersionUID = 6108874887143696463L;

    private static final long[] POWERS = new long[19];
    private static final BigInteger FIVE = BigInteger.valueOf(5);

    static {
        for (int i = 0; i < POWERS.length; i++) POWERS[i] = i == 0 ? 1 : 10 * POWERS[i - 1];
    }

    public static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TEN = valueOf(10);
    public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3, ROUND_HALF_UP = 4,
        ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6, ROUND_UNNECESSARY = 7;

    private final long small;
    /** Null exactly when the value fits {@code small}. */
    private final BigInteger large;
    private final int scale;

    private BigDecimal(long unscaled, int scale) {
        boolean fits = unscaled >> 62 == unscaled >> 63;
        small = fits ? unscaled : 0;
        large = fits ? null : BigInteger.valueOf(unscaled);
        this.scale = scale;
    }

    public BigDecimal(BigInteger unscaled, int scale) {
        boolean fits = unscaled.bitLength() <= 62;
        small = fits ? unscaled.longValue() : 0;
        large = fits ? null : unscaled;
        this.scale = scale;
    }

    private BigDecimal(BigDecimal value) {
        small = value.small;
        large = value.large;
        scale = value.scale;
    }

    public BigDecimal(int value) { this((long) value, 0); }
    public BigDecimal(long value) { this(value, 0); }
    public BigDecimal(double value) { this(exactly(value)); }
    public BigDecimal(BigInteger value) { this(value, 0); }
    public BigDecimal(String text) { this(parse(text)); }
    public BigDecimal(char[] text) { this(new String(text)); }
    public BigDecimal(char[] text, int offset, int length) { this(slice(text, offset, length)); }
    public BigDecimal(int value, MathContext context) { this(valueOf(value).round(context)); }
    public BigDecimal(long value, MathContext context) { this(valueOf(value).round(context)); }
    public BigDecimal(double value, MathContext context) { this(exactly(value).round(context)); }
    public BigDecimal(BigInteger value, MathContext context) { this(value, 0, context); }

    public BigDecimal(BigInteger unscaled, int scale, MathContext context) {
        this(new BigDecimal(unscaled, scale).round(context));
    }

    public BigDecimal(String text, MathContext context) { this(parse(text).round(context)); }
    public BigDecimal(char[] text, MathContext context) { this(new String(text), context); }

    public BigDecimal(char[] text, int offset, int length, MathContext context) {
        this(slice(text, offset, length), context);
    }

    public static BigDecimal valueOf(long value) { return new BigDecimal(value, 0); }
    public static BigDecimal valueOf(long unscaled, int scale) { return new BigDecimal(unscaled, scale); }
    public static BigDecimal valueOf(double value) { return parse(Double.toString(value)); }

    private static BigDecimal exactly(double value) {
        if (!Double.isFinite(value)) throw new NumberFormatException("Infinite or NaN");
        if (value == 0) return ZERO;
        int exponent = Math.getExponent(value) - 52;
        long significand = (long) Math.scalb(value, -exponent);
        int zeros = Long.numberOfTrailingZeros(significand);
        BigInteger odd = BigInteger.valueOf(significand >> zeros);
        exponent += zeros;
        return exponent >= 0 ? new BigDecimal(odd.shiftLeft(exponent))
                : new BigDecimal(odd.multiply(FIVE.pow(-exponent)), -exponent);
    }

    private static String slice(char[] text, int offset, int length) {
        if ((offset | length) < 0 || length > text.length - offset) {
            throw new NumberFormatException("Bad offset or len arguments for char[] input.");
        }
        return new String(text, offset, length);
    }

    private static BigDecimal parse(String text) {
        if (text.isEmpty()) throw new NumberFormatException();
        StringBuilder digits = new StringBuilder(text.startsWith("-") ? "-" : "+");
        long scale = 0;
        boolean fraction = false;
        for (int i = text.startsWith("-") || text.startsWith("+") ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isDigit(c)) {
                digits.append(c);
                if (fraction) scale++;
            } else if (c == '.') {
                if (fraction) throw new NumberFormatException("Character array contains more than one decimal point.");
                fraction = true;
            } else if (c == 'e' || c == 'E') {
                scale -= Long.parseLong(text.substring(i + 1));
                break;
            } else {
                throw new NumberFormatException(
                    "Character " + c
                            + " is neither a decimal digit number, decimal point,"
                            + " nor \"e\" notation exponential mark.");
            }
        }
        if (digits.length() == 1) throw new NumberFormatException("No digits found.");
        if (scale != (int) scale) throw new NumberFormatException("Scale out of range.");
        String unscaled = digits.toString();
        return digits.length() < 20 ? valueOf(Long.parseLong(unscaled), (int) scale)
                : new BigDecimal(new BigInteger(unscaled), (int) scale);
    }

    private static int checkScale(long scale) {
        if (scale != (int) scale) throw new ArithmeticException(scale > 0 ? "Underflow" : "Overflow");
        return (int) scale;
    }

    private static BigInteger power(long exponent) {
        return exponent < POWERS.length ? BigInteger.valueOf(POWERS[(int) exponent])
                : BigInteger.TEN.pow(checkScale(exponent));
    }

    private static BigDecimal product(long a, long b, int scale) {
        if (Math.multiplyHigh(a, b) == a * b >> 63) return valueOf(a * b, scale);
        return new BigDecimal(BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)), scale);
    }

    /** The same digits with another scale. */
    private BigDecimal withScale(long other) {
        return large == null ? valueOf(small, checkScale(other)) : new BigDecimal(large, checkScale(other));
    }

    /** The same value with at least this scale. */
    private BigDecimal widen(long wider) {
        long zeros = wider - scale;
        if (zeros <= 0) return this;
        if (signum() == 0) return withScale(wider);
        if (large == null && zeros < POWERS.length) return product(small, POWERS[(int) zeros], checkScale(wider));
        return new BigDecimal(unscaledValue().multiply(power(zeros)), checkScale(wider));
    }

    public int scale() { return scale; }
    public int signum() { return large == null ? Long.signum(small) : large.signum(); }
    public BigInteger unscaledValue() { return large == null ? BigInteger.valueOf(small) : large; }
    public BigDecimal ulp() { return valueOf(1, scale); }

    public int precision() {
        if (large != null) {
            BigInteger magnitude = large.abs();
            int estimate = (int) (magnitude.bitLength() * 0.30102999566398120);
            return magnitude.compareTo(power(estimate)) < 0 ? estimate : estimate + 1;
        }
        int digits = 1;
        while (digits < POWERS.length && Math.abs(small) >= POWERS[digits]) digits++;
        return digits;
    }

    /** The number of digits before the point; negative for zeros after it. */
    private long order() { return (long) precision() - scale; }

    public BigDecimal add(BigDecimal other) {
        BigDecimal a = widen(other.scale);
        BigDecimal b = other.widen(scale);
        if (a.large == null && b.large == null) return valueOf(a.small + b.small, a.scale);
        return new BigDecimal(a.unscaledValue().add(b.unscaledValue()), a.scale);
    }

    public BigDecimal add(BigDecimal other, MathContext context) {
        if (context.precision == 0 || signum() == 0 || other.signum() == 0) return add(other).round(context);
        if (order() < other.order()) return other.add(this, context);
        // An operand wholly below the digits that rounding looks at matters only by its sign.
        long beyond = Math.max(scale, context.precision - order()) + 3;
        return add(other.order() < -beyond ? valueOf(other.signum(), checkScale(beyond)) : other).round(context);
    }

    public BigDecimal multiply(BigDecimal other) {
        int sum = checkScale((long) scale + other.scale);
        if (large == null && other.large == null) return product(small, other.small, sum);
        return new BigDecimal(unscaledValue().multiply(other.unscaledValue()), sum);
    }

    public BigDecimal negate() {
        return large == null ? valueOf(-small, scale) : new BigDecimal(large.negate(), scale);
    }

    public BigDecimal subtract(BigDecimal other) { return add(other.negate()); }
    public BigDecimal abs() { return signum() < 0 ? negate() : this; }
    public BigDecimal plus() { return this; }
    public BigDecimal min(BigDecimal other) { return compareTo(other) <= 0 ? this : other; }
    public BigDecimal max(BigDecimal other) { return compareTo(other) >= 0 ? this : other; }
    public BigDecimal subtract(BigDecimal other, MathContext context) { return add(other.negate(), context); }
    public BigDecimal multiply(BigDecimal other, MathContext context) { return multiply(other).round(context); }
    public BigDecimal negate(MathContext context) { return negate().round(context); }
    public BigDecimal abs(MathContext context) { return abs().round(context); }
    public BigDecimal plus(MathContext context) { return round(context); }

    /** Divides the unscaled values, and gives the rounded quotient the scale. */
    private static BigDecimal quotient(BigDecimal a, BigDecimal b, int scale, RoundingMode mode) {
        int sign = a.signum() * b.signum();
        if (a.large == null && b.large == null) {
            long whole = a.small / b.small;
            long rest = Math.abs(a.small - whole * b.small);
            boolean away = rest != 0
                    && mode.increments(sign, Long.compare(2 * rest, Math.abs(b.small)), (whole & 1) != 0);
            return valueOf(away ? whole + sign : whole, scale);
        }
        BigInteger[] parts = a.unscaledValue().divideAndRemainder(b.unscaledValue());
        boolean away = parts[1].signum() != 0
            && mode.increments(sign, parts[1].abs().shiftLeft(1).compareTo(b.unscaledValue().abs()),
            parts[0].testBit(0));
        return new BigDecimal(away ? parts[0].add(BigInteger.valueOf(sign)) : parts[0], scale);
    }

    public BigDecimal divide(BigDecimal divisor, int resultScale, RoundingMode mode) {
        long needed = (long) resultScale + divisor.scale;
        return quotient(widen(needed), divisor.widen((long) scale - resultScale), resultScale,
                Objects.requireNonNull(mode));
    }

    public BigDecimal divide(BigDecimal divisor, RoundingMode mode) { return divide(divisor, scale, mode); }
    public BigDecimal divide(BigDecimal divisor, int mode) { return divide(divisor, RoundingMode.valueOf(mode)); }

    public BigDecimal divide(BigDecimal divisor, int resultScale, int mode) {
        return divide(divisor, resultScale, RoundingMode.valueOf(mode));
    }

    private long preferredScale(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new ArithmeticException(signum() == 0 ? "Division undefined" : "Division by zero");
        }
        return (long) scale - divisor.scale;
    }

    public BigDecimal divide(BigDecimal divisor) {
        long preferred = preferredScale(divisor);
        // A quotient that ends needs one more digit for each factor of two or five in the divisor.
        BigDecimal result = divide(divisor, checkScale(preferred + divisor.unscaledValue().bitLength() + 1),
                RoundingMode.DOWN).strip(preferred);
        if (result.multiply(divisor).compareTo(this) != 0) {
            throw new ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.");
        }
        return result;
    }

    public BigDecimal divide(BigDecimal divisor, MathContext context) {
        if (context.precision == 0 || signum() == 0) return divide(divisor);
        long preferred = preferredScale(divisor);
        boolean carries = withScale(precision()).abs().compareTo(divisor.withScale(divisor.precision()).abs()) >= 0;
        int resultScale = checkScale(context.precision - (order() - divisor.order()) - (carries ? 1 : 0));
        BigDecimal result = divide(divisor, resultScale, context.roundingMode).round(context);
        boolean exact = !result.unscaledValue().testBit(0) && result.multiply(divisor).compareTo(this) == 0;
        return exact ? result.strip(preferred) : result;
    }

    public BigDecimal divideToIntegralValue(BigDecimal divisor) {
        long preferred = preferredScale(divisor);
        return divide(divisor, 0, RoundingMode.DOWN).strip(preferred).widen(preferred);
    }

    public BigDecimal divideToIntegralValue(BigDecimal divisor, MathContext context) {
        BigDecimal whole = divideToIntegralValue(divisor);
        BigDecimal rounded = whole.round(context);
        if (rounded.compareTo(whole) != 0) throw new ArithmeticException("Division impossible");
        return rounded;
    }

    public BigDecimal[] divideAndRemainder(BigDecimal divisor, MathContext context) {
        BigDecimal whole = divideToIntegralValue(divisor, context);
        return new BigDecimal[] {whole, subtract(whole.multiply(divisor))};
    }

    public BigDecimal[] divideAndRemainder(BigDecimal divisor) {
        return divideAndRemainder(divisor, MathContext.UNLIMITED);
    }

    public BigDecimal remainder(BigDecimal divisor) { return divideAndRemainder(divisor)[1]; }

    public BigDecimal remainder(BigDecimal divisor, MathContext context) {
        return divideAndRemainder(divisor, context)[1];
    }

    public BigDecimal pow(int exponent) {
        if (exponent < 0 || exponent > 999999999) throw new ArithmeticException("Invalid operation");
        int resultScale = checkScale((long) scale * exponent);
        return new BigDecimal(unscaledValue().pow(exponent), resultScale);
    }

    /** The specification prescribes the algorithm, which is that of ANSI X3.274. */
    public BigDecimal pow(int exponent, MathContext context) {
        if (context.precision == 0) return pow(exponent);
        int digits = valueOf(exponent).precision();
        if (digits > Math.min(context.precision, 9)) throw new ArithmeticException("Invalid operation");
        MathContext working = new MathContext(context.precision + digits + 1, context.roundingMode);
        BigDecimal result = ONE;
        for (int bit = Integer.highestOneBit(Math.abs(exponent)); bit != 0; bit >>= 1) {
            result = result.multiply(result, working);
            if ((Math.abs(exponent) & bit) != 0) result = result.multiply(this, working);
        }
        return (exponent < 0 ? ONE.divide(result, working) : result).round(context);
    }

    public BigDecimal sqrt(MathContext context) {
        if (signum() < 0) throw new ArithmeticException("Attempted square root of negative BigDecimal");
        long rootScale = Math.floorDiv((long) scale, 2) + context.precision + 2;
        BigInteger[] parts = widen(2 * rootScale).unscaledValue().sqrtAndRemainder();
        if (parts[1].signum() == 0) {
            return new BigDecimal(parts[0], checkScale(rootScale)).strip(scale / 2).round(context);
        }
        if (context.precision == 0 || context.roundingMode == RoundingMode.UNNECESSARY) {
            throw new ArithmeticException("Computed square root not exact.");
        }
        BigDecimal above = new BigDecimal(parts[0].multiply(BigInteger.TEN).add(BigInteger.ONE),
                checkScale(rootScale + 1));
        return above.round(context).strip(scale / 2);
    }

    public BigDecimal round(MathContext context) {
        int excess = context.precision == 0 ? 0 : precision() - context.precision;
        // Rounding up may add a digit, which a second pass drops.
        return excess <= 0 ? this : setScale(checkScale((long) scale - excess), context.roundingMode).round(context);
    }

    public BigDecimal setScale(int newScale, RoundingMode mode) {
        if (newScale >= scale) return widen(newScale);
        long dropped = (long) scale - newScale;
        if (dropped < POWERS.length) return quotient(this, valueOf(POWERS[(int) dropped]), newScale, mode);
        return quotient(this, new BigDecimal(power(Math.min(dropped, precision() + 1L))), newScale, mode);
    }

    public BigDecimal setScale(int newScale) { return setScale(newScale, RoundingMode.UNNECESSARY); }
    public BigDecimal setScale(int newScale, int mode) { return setScale(newScale, RoundingMode.valueOf(mode)); }
    public BigDecimal scaleByPowerOfTen(int exponent) { return withScale((long) scale - exponent); }

    public BigDecimal movePointLeft(int places) {
        return places == 0 ? this : withScale((long) scale + places).widen(0);
    }

    public BigDecimal movePointRight(int places) {
        return places == 0 ? this : withScale((long) scale - places).widen(0);
    }

    public BigDecimal stripTrailingZeros() { return signum() == 0 ? ZERO : strip(Long.MIN_VALUE / 2); }

    /** Drops zeros from the end while the scale is above the least. */
    private BigDecimal strip(long least) {
        if (signum() == 0) return withScale(least);
        BigInteger unscaled = unscaledValue();
        long newScale = scale;
        for (int zeros = Integer.highestOneBit(unscaled.getLowestSetBit()); zeros > 0; zeros >>= 1) {
            if (newScale - zeros < least) continue;
            BigInteger[] parts = unscaled.divideAndRemainder(power(zeros));
            if (parts[1].signum() == 0) {
                unscaled = parts[0];
                newScale -= zeros;
            }
        }
        return new BigDecimal(unscaled, checkScale(newScale));
    }

    @Override public int compareTo(BigDecimal other) {
        if (scale == other.scale && large == null && other.large == null) return Long.compare(small, other.small);
        if (signum() != other.signum() || signum() == 0) return Integer.compare(signum(), other.signum());
        int byOrder = Math.abs((long) scale - other.scale) < POWERS.length ? 0 : Long.compare(order(), other.order());
        return byOrder != 0 ? byOrder * signum() : subtract(other).signum();
    }

    @Override public boolean equals(Object other) {
        return other instanceof BigDecimal that && scale == that.scale && compareTo(that) == 0;
    }

    @Override public int hashCode() { return 31 * unscaledValue().hashCode() + scale; }

    private String digits() { return large == null ? Long.toString(Math.abs(small)) : large.abs().toString(); }
    private String signed(String text) { return signum() < 0 ? "-".concat(text) : text; }
    @Override public String toString() { return format(false); }
    public String toEngineeringString() { return format(true); }
    public String toPlainString() { return signum() == 0 && scale < 0 ? "0" : signed(withPoint(digits(), scale)); }

    private static String withPoint(String digits, int decimals) {
        if (decimals <= 0) return digits.concat("0".repeat(-decimals));
        int whole = digits.length() - decimals;
        return whole > 0 ? digits.substring(0, whole) + '.' + digits.substring(whole)
                : "0." + "0".repeat(-whole) + digits;
    }

    private String format(boolean engineering) {
        String digits = digits();
        long exponent = digits.length() - 1L - scale;
        if (scale >= 0 && exponent >= -6) return signed(withPoint(digits, scale));
        if (engineering) {
            exponent = signum() == 0 ? exponent + Math.floorMod(-exponent, 3) : exponent - Math.floorMod(exponent, 3);
        }
        String significand = signed(withPoint(digits, (int) (scale + exponent)));
        return exponent == 0 ? significand : significand + (exponent > 0 ? "E+" : "E") + exponent;
    }

    public BigInteger toBigInteger() { return setScale(0, RoundingMode.DOWN).unscaledValue(); }
    public BigInteger toBigIntegerExact() { return setScale(0).unscaledValue(); }
    @Override public int intValue() { return (int) longValue(); }

    @Override public long longValue() {
        return scale <= -64 ? 0 : scale == 0 && large == null ? small : toBigInteger().longValue();
    }

    @Override public float floatValue() { return Float.parseFloat(toString()); }

    @Override public double doubleValue() {
        boolean exactOperands = large == null && Math.abs(small) < 1L << 53 && scale >= 0 && scale < POWERS.length;
        return exactOperands ? (double) small / POWERS[scale] : Double.parseDouble(toString());
    }

    private long exact(int bits) {
        BigInteger whole = signum() != 0 && order() > 19 ? null : toBigIntegerExact();
        if (whole == null || whole.bitLength() >= bits) throw new ArithmeticException("Overflow");
        return whole.longValue();
    }

    public long longValueExact() { return exact(64); }
    public int intValueExact() { return (int) exact(32); }
    public short shortValueExact() { return (short) exact(16); }
    public byte byteValueExact() { return (byte) exact(8); }

    private static ObjectStreamField[] serialFields() {
        return new ObjectStreamField[] {new ObjectStreamField("scale", int.class),
                new ObjectStreamField("intVal", BigInteger.class)};
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.putFields().put("scale", scale);
        out.putFields().put("intVal", unscaledValue());
        out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        ObjectInputStream.GetField fields = in.readFields();
        BigDecimal value = new BigDecimal((BigInteger) fields.get("intVal", null), fields.get("scale", 0));
        SerialForms.restore(this, BigDecimal.class, "small", value.small);
        SerialForms.restore(this, BigDecimal.class, "large", value.large);
        SerialForms.restore(this, BigDecimal.class, "scale", value.scale);
    }
}
