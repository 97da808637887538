package checks;

import static checks.Report.*;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** Boxes, the text of numbers, and elementary functions. */
public final class NumberChecks {
    public static void main(String[] args) throws Exception {
        for (String text
                : "0|-0|+7|2147483648|-9223372036854775808|0x1F|#ff|010||-|1.5|1e-400|.5f|0x1.8p1|NaN| 3 |\u0663".split(
                "\\|")) {
            attempt(() -> Integer.parseInt(text));
            attempt(() -> Long.decode(text));
            attempt(() -> List.of(Double.parseDouble(text), Float.parseFloat(text)));
        }
        show(Integer.toString(-255, 7), Long.toUnsignedString(-1, 36), Integer.toOctalString(-1),
                Long.parseUnsignedLong("18446744073709551615"),
                Long.divideUnsigned(-1, 10), Integer.reverse(6), Long.highestOneBit(-1 >>> 1),
                        Byte.toUnsignedInt((byte) -1));
        show(Integer.valueOf(127) == Integer.valueOf(127), Long.valueOf(1L << 40).hashCode(),
                Double.valueOf(-0.0).equals(0.0), Double.compare(Double.NaN, 1));
        // The last of these lies midway between two decimals of the shortest length.
        show(1e7, 9999999.0, 1e-3, 9.99e-4, 1.0 / 3, 100.0f, 1e10f, 0.1f, (double) 0.1f, 1e21, Double.MIN_VALUE,
                Double.MAX_VALUE, Float.MIN_VALUE,
                Double.toHexString(0.1), 0x1.a12f1ap9);
        show(Math.round(-2.5), Math.round(0.49999999999999994), Math.rint(2.5), Math.floorMod(-7, 3),
                Math.floorDiv(-7L, 2), Math.ulp(1f),
                Math.nextUp(0.0), Math.pow(-8, 1.0 / 3), Math.pow(2, 10), Math.log10(1000), Math.IEEEremainder(5, 3),
                        Math.fma(0.1, 10, -1));
        attempt(() -> Math.multiplyExact(1L << 32, 1L << 31));
        attempt(() -> Math.toIntExact(1L << 31));
        DoubleUnaryOperator[] functions = {
            StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::asin, StrictMath::acos, StrictMath::atan,
            StrictMath::exp,
            StrictMath::expm1, StrictMath::log, StrictMath::log10, StrictMath::log1p, StrictMath::sinh,
            StrictMath::cosh, StrictMath::tanh,
            StrictMath::cbrt, x -> StrictMath.hypot(x, 5), x -> StrictMath.atan2(8, x * 1e-20),
            x -> StrictMath.pow(2.5, x),
        };
        double[] special = {0.0, -0.0, 1, -1, Math.PI, Math.PI / 2, 710.4, Double.MIN_VALUE, Double.POSITIVE_INFINITY,
                Double.NaN};
        for (DoubleUnaryOperator function : functions) {
            Random random = new Random(1);
            long hash = 0;
            for (int i = 0; i < 2000; i++) {
                double x = i < special.length ? special[i]
                        : Math.scalb(random.nextDouble() - 0.3, i % 3 == 0 ? random.nextInt(50) - 32 : i % 6);
                hash = 31 * hash + Double.doubleToLongBits(function.applyAsDouble(x));
            }
            show(hash);
        }
        Random random = new Random(2);
        show(Arrays.hashCode(DoubleStream.generate(random::nextGaussian).limit(1000).toArray()));
    }
}
