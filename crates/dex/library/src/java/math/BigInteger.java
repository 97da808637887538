package java.math;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import seaglass.SerialForms;

/**
 * An integer of any size below 2^31 bits, as a sign and a magnitude. Bitwise operations act on the two's complement.
 */
public class BigInteger extends Number implements Comparable<BigInteger> {
    private static final long serialVersionUID = -8287574255936472291L;

    public static final BigInteger ZERO = new BigInteger(new int[0], 0);
    public static final BigInteger ONE = valueOf(1);
    public static final BigInteger TWO = valueOf(2);
    public static final BigInteger TEN = valueOf(10);

    private static final int MAX_WORDS = (1 << 26) - 1;
    /** The serial form has room for four cached results, with values that say they are not known. */
    private static final String UNUSED_FIELDS = "bitCount bitLength firstNonzeroByteNum lowestSetBit";

    private final int sign;
    private final int[] magnitude;

    private BigInteger(int[] magnitude, int sign) {
        if (magnitude.length > MAX_WORDS) throw overflow();
        this.magnitude = magnitude;
        this.sign = magnitude.length == 0 ? 0 : sign;
    }

    private BigInteger(BigInteger value) { this(value.magnitude, value.sign); }
    public BigInteger(String text) { this(text, 10); }
    public BigInteger(String text, int radix) { this(parse(text, radix), text.startsWith("-") ? -1 : 1); }
    public BigInteger(byte[] bytes) { this(bytes, 0, bytes.length); }
    public BigInteger(int sign, byte[] bytes) { this(sign, bytes, 0, bytes.length); }
    public BigInteger(int bits, Random random) { this(1, randomBytes(bits, random)); }
    public BigInteger(int bits, int certainty, Random random) { this(probablePrime(bits, random)); }

    public BigInteger(byte[] bytes, int offset, int length) {
        this(bytes.length == 0 ? null : length == 0 ? ZERO : ofComplement(
                Magnitudes.fromBytes(bytes, offset, length, bytes[offset] >> 31)), "Zero length BigInteger");
    }

    private BigInteger(BigInteger value, String complaint) {
        if (value == null) throw new NumberFormatException(complaint);
        magnitude = value.magnitude;
        sign = value.sign;
    }

    public BigInteger(int sign, byte[] bytes, int offset, int length) {
        this(Magnitudes.trim(Magnitudes.fromBytes(bytes, offset, length, 0)), sign);
        if (sign < -1 || sign > 1) throw new NumberFormatException("Invalid signum value");
        if (sign == 0 && magnitude.length > 0) throw new NumberFormatException("signum-magnitude mismatch");
    }

    public static BigInteger valueOf(long value) {
        return value == 0 ? ZERO : new BigInteger(Magnitudes.of(Math.abs(value)), value < 0 ? -1 : 1);
    }

    private static ArithmeticException overflow() {
        return new ArithmeticException("BigInteger would overflow supported range");
    }

    private static int[] parse(String text, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
            throw new NumberFormatException("Radix out of range");
        }
        if (text.lastIndexOf('-') > 0 || text.lastIndexOf('+') > 0) {
            throw new NumberFormatException("Illegal embedded sign character");
        }
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (start == text.length()) throw new NumberFormatException("Zero length BigInteger");
        if (text.length() <= 12) return Magnitudes.of(Long.parseLong(text.substring(start), radix));
        byte[] digits = new byte[text.length() - start];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) Character.digit(text.charAt(start + i), radix);
            if (digits[i] < 0) throw new NumberFormatException("For input string: \"" + text + "\"");
        }
        return Magnitudes.parse(digits, radix);
    }

    private static byte[] randomBytes(int bits, Random random) {
        if (bits < 0) throw new IllegalArgumentException("numBits must be non-negative");
        byte[] bytes = new byte[(int) ((bits + 7L) / 8)];
        if (bits > 0) {
            random.nextBytes(bytes);
            bytes[0] &= 0xff >> (-bits & 7);
        }
        return bytes;
    }

    /** Takes over the array. */
    private static BigInteger ofComplement(int[] words) {
        boolean negative = words[words.length - 1] < 0;
        return new BigInteger(Magnitudes.trim(negative ? Magnitudes.negate(words) : words), negative ? -1 : 1);
    }

    private int[] complement(int length) {
        int[] words = Arrays.copyOf(magnitude, length);
        return sign < 0 ? Magnitudes.negate(words) : words;
    }

    public int signum() { return sign; }
    public BigInteger negate() { return new BigInteger(magnitude, -sign); }
    public BigInteger abs() { return sign < 0 ? negate() : this; }
    public BigInteger min(BigInteger other) { return compareTo(other) < 0 ? this : other; }
    public BigInteger max(BigInteger other) { return compareTo(other) > 0 ? this : other; }
    public BigInteger add(BigInteger other) { return add(other.magnitude, other.sign); }
    public BigInteger subtract(BigInteger other) { return add(other.magnitude, -other.sign); }

    private BigInteger add(int[] other, int otherSign) {
        if (otherSign == 0) return this;
        if (sign == otherSign) return new BigInteger(Magnitudes.add(magnitude, other), sign);
        if (Magnitudes.compare(magnitude, other) >= 0) {
            return new BigInteger(Magnitudes.subtract(magnitude, other), sign);
        }
        return new BigInteger(Magnitudes.subtract(other, magnitude), otherSign);
    }

    public BigInteger multiply(BigInteger other) {
        if (magnitude.length + other.magnitude.length > MAX_WORDS) throw overflow();
        return sign * other.sign == 0 ? ZERO
                : new BigInteger(Magnitudes.multiply(magnitude, other.magnitude), sign * other.sign);
    }

    public BigInteger[] divideAndRemainder(BigInteger divisor) {
        if (divisor.sign == 0) throw new ArithmeticException("BigInteger divide by zero");
        int[] remainder = new int[divisor.magnitude.length];
        int[] quotient = Magnitudes.divide(magnitude, divisor.magnitude, remainder);
        return new BigInteger[] {new BigInteger(quotient, sign * divisor.sign),
                new BigInteger(Magnitudes.trim(remainder), sign)};
    }

    public BigInteger divide(BigInteger divisor) { return divideAndRemainder(divisor)[0]; }
    public BigInteger remainder(BigInteger divisor) { return divideAndRemainder(divisor)[1]; }

    public BigInteger mod(BigInteger modulus) {
        if (modulus.sign <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
        BigInteger remainder = remainder(modulus);
        return remainder.sign < 0 ? remainder.add(modulus) : remainder;
    }

    public BigInteger pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Negative exponent");
        if ((Magnitudes.bitLength(magnitude) - 1L) * exponent > 32L * MAX_WORDS) throw overflow();
        int twos = Math.max(getLowestSetBit(), 0);
        BigInteger odd = shiftRight(twos);
        BigInteger result = ONE;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            result = result.multiply(result);
            if ((exponent & bit) != 0) result = result.multiply(odd);
        }
        return result.shiftLeft(twos * exponent);
    }

    public BigInteger modPow(BigInteger exponent, BigInteger modulus) {
        BigInteger base = exponent.sign < 0 ? modInverse(modulus) : mod(modulus);
        return new BigInteger(Magnitudes.modularPower(base.magnitude, exponent.magnitude, modulus.magnitude), 1);
    }

    public BigInteger modInverse(BigInteger modulus) {
        int[] inverse = Magnitudes.modularInverse(mod(modulus).magnitude, modulus.magnitude);
        if (inverse.length == 0 && !modulus.equals(ONE)) throw new ArithmeticException("BigInteger not invertible.");
        return new BigInteger(inverse, 1);
    }

    public BigInteger gcd(BigInteger other) {
        return new BigInteger(Magnitudes.greatestDivisor(magnitude, other.magnitude), 1);
    }

    public BigInteger sqrt() {
        if (sign < 0) throw new ArithmeticException("Negative BigInteger");
        return new BigInteger(Magnitudes.squareRoot(magnitude), 1);
    }

    public BigInteger[] sqrtAndRemainder() {
        BigInteger root = sqrt();
        return new BigInteger[] {root, subtract(root.multiply(root))};
    }

    public BigInteger shiftLeft(int distance) { return shift(distance); }
    public BigInteger shiftRight(int distance) { return shift(-(long) distance); }

    private BigInteger shift(long left) {
        if (sign == 0 || left == 0) return this;
        if (left / 32 + magnitude.length > MAX_WORDS) throw overflow();
        if (left > 0) return new BigInteger(Magnitudes.shiftLeft(magnitude, (int) left), sign);
        BigInteger truncated = new BigInteger(Magnitudes.shiftRight(magnitude, -left), sign);
        return sign < 0 && getLowestSetBit() < -left ? truncated.subtract(ONE) : truncated;
    }

    /** Applies a function of two bits, given by its results where only this one, only the other, and both are set. */
    private BigInteger combine(BigInteger other, int first, int second, int both) {
        int length = Math.max(magnitude.length, other.magnitude.length) + 1;
        int[] a = complement(length);
        int[] b = other.complement(length);
        for (int i = 0; i < length; i++) a[i] = a[i] & ~b[i] & -first | ~a[i] & b[i] & -second | a[i] & b[i] & -both;
        return ofComplement(a);
    }

    public BigInteger and(BigInteger other) { return combine(other, 0, 0, 1); }
    public BigInteger or(BigInteger other) { return combine(other, 1, 1, 1); }
    public BigInteger xor(BigInteger other) { return combine(other, 1, 1, 0); }
    public BigInteger andNot(BigInteger other) { return combine(other, 1, 0, 0); }
    public BigInteger not() { return negate().subtract(ONE); }
    public BigInteger setBit(int index) { return testBit(index) ? this : add(ONE.shiftLeft(index)); }
    public BigInteger clearBit(int index) { return testBit(index) ? subtract(ONE.shiftLeft(index)) : this; }
    public BigInteger flipBit(int index) { return testBit(index) ? clearBit(index) : setBit(index); }

    public boolean testBit(int index) {
        if (index < 0) throw new ArithmeticException("Negative bit address");
        boolean set = index >> 5 < magnitude.length && (magnitude[index >> 5] >>> index & 1) != 0;
        // Negation flips every bit above the lowest that is set.
        return set ^ (sign < 0 && index > getLowestSetBit());
    }

    public int getLowestSetBit() {
        for (int i = 0; i < magnitude.length; i++) {
            if (magnitude[i] != 0) return 32 * i + Integer.numberOfTrailingZeros(magnitude[i]);
        }
        return -1;
    }

    public int bitLength() {
        int length = Magnitudes.bitLength(magnitude);
        return sign < 0 && getLowestSetBit() == length - 1 ? length - 1 : length;
    }

    public int bitCount() {
        int count = sign < 0 ? getLowestSetBit() - 1 : 0;
        for (int word : magnitude) count += Integer.bitCount(word);
        return count;
    }

    public boolean isProbablePrime(int certainty) { return certainty <= 0 || Primes.test(abs(), certainty); }

    public BigInteger nextProbablePrime() {
        if (sign < 0) throw new ArithmeticException("start < 0: " + this);
        BigInteger candidate = add(ONE);
        while (!candidate.isProbablePrime(100)) candidate = candidate.add(ONE);
        return candidate;
    }

    public static BigInteger probablePrime(int bits, Random random) {
        if (bits < 2) throw new ArithmeticException("bitLength < 2");
        while (true) {
            BigInteger candidate = new BigInteger(bits, random).setBit(bits - 1);
            if (bits > 2) candidate = candidate.setBit(0);
            if (candidate.isProbablePrime(100)) return candidate;
        }
    }

    @Override public int compareTo(BigInteger other) {
        return sign != other.sign ? Integer.compare(sign, other.sign)
                : sign * Magnitudes.compare(magnitude, other.magnitude);
    }

    @Override public boolean equals(Object other) { return other instanceof BigInteger that && compareTo(that) == 0; }

    @Override public int hashCode() {
        int hash = 0;
        for (int i = magnitude.length - 1; i >= 0; i--) hash = 31 * hash + magnitude[i];
        return hash * sign;
    }

    @Override public String toString() { return toString(10); }

    public String toString(int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        if (bitLength() < 64) return Long.toString(longValue(), radix);
        String digits = Magnitudes.format(magnitude, radix);
        return sign < 0 ? "-".concat(digits) : digits;
    }

    public byte[] toByteArray() {
        byte[] bytes = new byte[bitLength() / 8 + 1];
        int[] words = complement(magnitude.length + 1);
        for (int i = 0; i < bytes.length; i++) bytes[bytes.length - 1 - i] = (byte) (words[i >> 2] >>> 8 * i);
        return bytes;
    }

    @Override public int intValue() { return (int) longValue(); }
    @Override public long longValue() { return sign * Magnitudes.low(magnitude); }
    @Override public float floatValue() { return Math.scalb((float) leadingBits(), excessBits()); }
    @Override public double doubleValue() { return Math.scalb((double) leadingBits(), excessBits()); }
    private int excessBits() { return Math.max(Magnitudes.bitLength(magnitude) - 62, 0); }

    /** The top bits, the lowest of which also stands for all that were dropped, so that they round alike. */
    private long leadingBits() {
        int excess = excessBits();
        return sign * (Magnitudes.low(Magnitudes.shiftRight(magnitude, excess)) | (getLowestSetBit() < excess ? 1 : 0));
    }

    private long exact(int bits, String type) {
        if (bitLength() >= bits) throw new ArithmeticException("BigInteger out of " + type + " range");
        return longValue();
    }

    public long longValueExact() { return exact(64, "long"); }
    public int intValueExact() { return (int) exact(32, "int"); }
    public short shortValueExact() { return (short) exact(16, "short"); }
    public byte byteValueExact() { return (byte) exact(8, "byte"); }

    private static ObjectStreamField[] serialFields() {
        List<ObjectStreamField> fields = new ArrayList<>(
                List.of(new ObjectStreamField("signum", int.class), new ObjectStreamField("magnitude", byte[].class)));
        for (String name : UNUSED_FIELDS.split(" ")) fields.add(new ObjectStreamField(name, int.class));
        return fields.toArray(new ObjectStreamField[0]);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        ObjectOutputStream.PutField fields = out.putFields();
        byte[] bytes = abs().toByteArray();
        fields.put("signum", sign);
        fields.put("magnitude", Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
        for (String name : UNUSED_FIELDS.split(" ")) fields.put(name, name.startsWith("bit") ? -1 : -2);
        out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        ObjectInputStream.GetField fields = in.readFields();
        BigInteger value = new BigInteger(fields.get("signum", -2), (byte[]) fields.get("magnitude", null));
        SerialForms.restore(this, BigInteger.class, "sign", value.sign);
        SerialForms.restore(this, BigInteger.class, "magnitude", value.magnitude);
    }
}
