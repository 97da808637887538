package java.lang;

import java.util.Random;

/** Elementary functions. Those that the processor lacks come from the host. */
public final class Math {
    public static final double E = 2.718281828459045;
    public static final double PI = 3.141592653589793;

    private Math() {}

    public static native double sqrt(double x);
    public static native double floor(double x);
    public static native double ceil(double x);
    public static native double rint(double x);
    public static native double fma(double x, double y, double z);
    public static native double sin(double x);
    public static native double cos(double x);
    public static native double tan(double x);
    public static native double asin(double x);
    public static native double acos(double x);
    public static native double atan(double x);
    public static native double atan2(double y, double x);
    public static native double sinh(double x);
    public static native double cosh(double x);
    public static native double tanh(double x);
    public static native double exp(double x);
    public static native double expm1(double x);
    public static native double log(double x);
    public static native double log10(double x);
    public static native double log1p(double x);
    public static native double cbrt(double x);
    public static native double hypot(double x, double y);
    public static native double scalb(double x, int exponent);
    private static native double power(double x, double y);
    private static native float fmaSingle(float x, float y, float z);
    private static native double remainder(double x, double y);

    public static float fma(float x, float y, float z) { return fmaSingle(x, y, z); }
    public static double IEEEremainder(double x, double y) { return remainder(x, y); }
    public static double pow(double x, double y) { return y == 2 ? x * x : power(x, y); }
    public static double toRadians(double degrees) { return degrees * (PI / 180); }
    public static double toDegrees(double radians) { return radians * (180 / PI); }
    public static double random() { return Shared.RANDOM.nextDouble(); }

    static final class Shared {
        static final Random RANDOM = new Random();
    }

    public static int abs(int x) { return x < 0 ? -x : x; }
    public static long abs(long x) { return x < 0 ? -x : x; }
    public static float abs(float x) { return Float.intBitsToFloat(Float.floatToRawIntBits(x) & Integer.MAX_VALUE); }

    public static double abs(double x) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & Long.MAX_VALUE);
    }

    public static int max(int x, int y) { return x > y ? x : y; }
    public static long max(long x, long y) { return x > y ? x : y; }
    public static float max(float x, float y) { return (float) max((double) x, y); }
    public static double max(double x, double y) { return x > y ? x : y > x ? y : x == y && x != 0 ? x : x + y; }
    public static int min(int x, int y) { return x < y ? x : y; }
    public static long min(long x, long y) { return x < y ? x : y; }
    public static float min(float x, float y) { return (float) min((double) x, y); }
    public static double min(double x, double y) { return -max(-x, -y); }
    public static float signum(float x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    public static double signum(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    public static float copySign(float x, float sign) { return Float.floatToRawIntBits(sign) < 0 ? -abs(x) : abs(x); }

    public static double copySign(double x, double sign) {
        return Double.doubleToRawLongBits(sign) < 0 ? -abs(x) : abs(x);
    }

    public static int round(float x) { return (int) floor(x + 0.5); }

    public static long round(double x) {
        double below = floor(x);
        return (long) (x - below >= 0.5 ? below + 1 : below);
    }

    public static int getExponent(float x) { return (Float.floatToRawIntBits(x) >> 23 & 0xff) - Float.MAX_EXPONENT; }

    public static int getExponent(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> 52 & 0x7ff) - Double.MAX_EXPONENT;
    }

    public static float scalb(float x, int exponent) { return (float) scalb((double) x, exponent); }

    public static float ulp(float x) {
        return Float.isFinite(x) ? scalb(1f, max(getExponent(x), Float.MIN_EXPONENT) - 23) : abs(x);
    }

    public static double ulp(double x) {
        return Double.isFinite(x) ? scalb(1d, max(getExponent(x), Double.MIN_EXPONENT) - 52) : abs(x);
    }

    public static float nextDown(float x) { return -nextUp(-x); }
    public static double nextDown(double x) { return -nextUp(-x); }

    public static float nextAfter(float x, double to) {
        return to > x ? nextUp(x) : to < x ? nextDown(x) : x != x ? x : (float) to;
    }

    public static double nextAfter(double x, double to) {
        return to > x ? nextUp(x) : to < x ? nextDown(x) : x != x ? x : to;
    }

    public static float nextUp(float x) {
        if (!(x < Float.POSITIVE_INFINITY)) return x;
        return x == 0 ? Float.MIN_VALUE : Float.intBitsToFloat(Float.floatToRawIntBits(x) + (x > 0 ? 1 : -1));
    }

    public static double nextUp(double x) {
        if (!(x < Double.POSITIVE_INFINITY)) return x;
        return x == 0 ? Double.MIN_VALUE : Double.longBitsToDouble(Double.doubleToRawLongBits(x) + (x > 0 ? 1 : -1));
    }

    public static int floorDiv(int x, int y) { return (x ^ y) < 0 && x % y != 0 ? x / y - 1 : x / y; }
    public static long floorDiv(long x, long y) { return (x ^ y) < 0 && x % y != 0 ? x / y - 1 : x / y; }
    public static long floorDiv(long x, int y) { return floorDiv(x, (long) y); }
    public static int floorMod(long x, int y) { return (int) floorMod(x, (long) y); }

    public static int floorMod(int x, int y) {
        int rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
    }

    public static long floorMod(long x, long y) {
        long rest = x % y;
        return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
    }

    public static long multiplyFull(int x, int y) { return (long) x * y; }

    public static long multiplyHigh(long x, long y) {
        long xLow = x & 0xffffffffL;
        long yLow = y & 0xffffffffL;
        long first = (x >> 32) * yLow + (xLow * yLow >>> 32);
        long second = (y >> 32) * xLow + (first & 0xffffffffL);
        return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
    }

    public static int toIntExact(long x) {
        if (x != (int) x) throw new ArithmeticException("integer overflow");
        return (int) x;
    }

    private static long unless(boolean overflowed, long result) {
        if (overflowed) throw new ArithmeticException("long overflow");
        return result;
    }

    public static int addExact(int x, int y) { return toIntExact((long) x + y); }
    public static int subtractExact(int x, int y) { return toIntExact((long) x - y); }
    public static int multiplyExact(int x, int y) { return toIntExact((long) x * y); }
    public static int incrementExact(int x) { return addExact(x, 1); }
    public static int decrementExact(int x) { return addExact(x, -1); }
    public static int negateExact(int x) { return subtractExact(0, x); }
    public static long addExact(long x, long y) { return unless(((x ^ x + y) & ~(x ^ y)) < 0, x + y); }
    public static long subtractExact(long x, long y) { return unless(((x ^ x - y) & (x ^ y)) < 0, x - y); }
    public static long multiplyExact(long x, long y) { return unless(multiplyHigh(x, y) != x * y >> 63, x * y); }
    public static long multiplyExact(long x, int y) { return multiplyExact(x, (long) y); }
    public static long incrementExact(long x) { return addExact(x, 1); }
    public static long decrementExact(long x) { return addExact(x, -1); }
    public static long negateExact(long x) { return subtractExact(0, x); }

    public static int absExact(int x) {
        if (x == Integer.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
        }
        return abs(x);
    }

    public static long absExact(long x) {
        if (x == Long.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
        }
        return abs(x);
    }
}
