package checks;

import static checks.Report.*;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Random;
import java.util.stream.Stream;

/** BigInteger and BigDecimal, on both sides of the sizes at which they change method. */
public final class BigNumberChecks {
    public static void main(String[] args) throws Exception {
        Random random = new Random(3);
        for (int bits : new int[] {5, 31, 33, 63, 64, 200, 2000}) {
            BigInteger a = new BigInteger(2 * bits, random).negate(),
                    b = new BigInteger(bits, random).setBit(bits).setBit(0);
            show(Stream.of(a.add(b), a.subtract(b), a.multiply(b), a.divide(b), a.remainder(b), a.mod(b), a.gcd(b),
                    a.and(b), a.or(b), a.xor(b),
                    a.shiftRight(bits / 2), a.pow(3), a.modPow(b, b), b.sqrt(), new BigInteger(a.toByteArray()),
                            new BigInteger(a.toString(36), 36))
                    .map(number -> number.toString().hashCode()).toArray());
            show(a.bitLength(), a.bitCount(), a.hashCode(), a.longValue(), Double.toHexString(a.doubleValue()),
                    a.testBit(bits));
        }
        show(BigInteger.TWO.pow(89).subtract(BigInteger.ONE).isProbablePrime(20),
                BigInteger.TEN.pow(12).nextProbablePrime());
        attempt(() -> BigInteger.TWO.modInverse(BigInteger.TEN));
        attempt(() -> BigInteger.ONE.divide(BigInteger.ZERO));
        BigDecimal seven = new BigDecimal("7.0");
        for (String text
                : "0.00|-2.5|1E+3|0.000000125|4611686018427387903|-123456789012345678901234.5650".split("\\|")) {
            BigDecimal x = new BigDecimal(text);
            show(x, x.toPlainString(), x.toEngineeringString(), x.precision(), x.stripTrailingZeros(), x.add(x),
                    x.multiply(x), x.remainder(seven),
                    x.divide(seven, MathContext.DECIMAL64), x.abs().sqrt(MathContext.DECIMAL32), x.movePointLeft(2),
                            x.longValue(), x.hashCode());
            show(EnumSet.range(RoundingMode.UP, RoundingMode.HALF_EVEN).stream().map(mode -> x.setScale(0, mode))
                    .toArray());
            attempt(() -> x.divide(seven));
            attempt(x::intValueExact);
        }
        show(new BigDecimal(0.1), BigDecimal.valueOf(0.1));
        attempt(() -> new BigDecimal(new char[2], 1, 2));
    }
}
