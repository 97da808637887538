package java.math;

import java.util.Arrays;
import java.util.Objects;
import seaglass.Bytes;

/**
 * Arithmetic on unsigned numbers: arrays of 32-bit words, the least first and the last never zero. Linear work and
 * small
 * operands are done here, where no call leaves compiled code; the host has the faster algorithms for the rest.
 */
final class Magnitudes {
    private static final long WORD = 0xffffffffL;
    /** The number of word products from which the host is faster. */
    private static final int HOST_PRODUCTS = 100;

    private Magnitudes() {}

    private static native int[] product(int[] a, int[] b);
    private static native void divideInto(int[] a, int[] b, int[] quotient, int[] remainder);
    static native int[] modularPower(int[] base, int[] exponent, int[] modulus);
    /** Empty if there is none. */
    static native int[] modularInverse(int[] a, int[] modulus);
    static native int[] greatestDivisor(int[] a, int[] b);
    static native int[] squareRoot(int[] a);
    static native String format(int[] a, int radix);
    /** Takes the values of the digits, the highest first. */
    static native int[] parse(byte[] digits, int radix);

    static int[] of(long value) {
        return value >>> 32 != 0 ? new int[] {(int) value, (int) (value >>> 32)} : value != 0 ? new int[] {(int) value}
                : new int[0];
    }

    static long low(int[] a) { return a.length == 0 ? 0 : a[0] & WORD | (a.length == 1 ? 0 : (long) a[1] << 32); }

    static int bitLength(int[] a) {
        return a.length == 0 ? 0 : 32 * a.length - Integer.numberOfLeadingZeros(a[a.length - 1]);
    }

    static int[] trim(int[] a) {
        int length = a.length;
        while (length > 0 && a[length - 1] == 0) length--;
        return length == a.length ? a : Arrays.copyOf(a, length);
    }

    static int compare(int[] a, int[] b) {
        if (a.length != b.length) return a.length < b.length ? -1 : 1;
        for (int i = a.length - 1; i >= 0; i--) {
            if (a[i] != b[i]) return Integer.compareUnsigned(a[i], b[i]);
        }
        return 0;
    }

    static int[] add(int[] a, int[] b) {
        if (a.length < b.length) return add(b, a);
        int[] sum = new int[a.length];
        long carry = 0;
        int i = 0;
        for (; i < b.length; i++, carry >>>= 32) sum[i] = (int) (carry += (a[i] & WORD) + (b[i] & WORD));
        for (; i < a.length; i++, carry >>>= 32) sum[i] = (int) (carry += a[i] & WORD);
        if (carry == 0) return sum;
        sum = Arrays.copyOf(sum, i + 1);
        sum[i] = 1;
        return sum;
    }

    /** The first must not be the smaller. */
    static int[] subtract(int[] a, int[] b) {
        int[] difference = new int[a.length];
        long borrow = 0;
        int i = 0;
        for (; i < b.length; i++, borrow >>= 32) difference[i] = (int) (borrow += (a[i] & WORD) - (b[i] & WORD));
        for (; i < a.length; i++, borrow >>= 32) difference[i] = (int) (borrow += a[i] & WORD);
        return trim(difference);
    }

    static int[] multiply(int[] a, int[] b) {
        if (a.length < b.length) return multiply(b, a);
        if (b.length > 2 && (long) a.length * b.length >= HOST_PRODUCTS) return product(a, b);
        int[] result = new int[(int) ((long) bitLength(a) + bitLength(b) + 31 >> 5)];
        for (int i = 0; i < b.length; i++) {
            long factor = b[i] & WORD;
            long carry = 0;
            for (int j = 0; j < a.length; j++, carry >>>= 32) {
                result[i + j] = (int) (carry += factor * (a[j] & WORD) + (result[i + j] & WORD));
            }
            if (carry != 0) result[i + a.length] = (int) carry;
        }
        return trim(result);
    }

    /** Gives the quotient, and writes the remainder to an array as long as the divisor. */
    static int[] divide(int[] a, int[] b, int[] remainder) {
        if (compare(a, b) < 0) {
            System.arraycopy(a, 0, remainder, 0, a.length);
            return new int[0];
        }
        int[] result = new int[a.length - b.length + 1];
        if (b.length > 1 || b[0] < 0) {
            divideInto(a, b, result, remainder);
            return trim(result);
        }
        long rest = 0;
        for (int i = a.length - 1; i >= 0; i--) {
            rest = rest << 32 | a[i] & WORD;
            long digit = rest / b[0];
            result[i] = (int) digit;
            rest -= digit * b[0];
        }
        remainder[0] = (int) rest;
        return trim(result);
    }

    static int[] shiftLeft(int[] a, int distance) {
        int[] result = new int[(int) ((long) bitLength(a) + distance + 31 >> 5)];
        int at = distance >>> 5;
        long carry = 0;
        for (int i = 0; i < a.length; i++, carry >>>= 32) {
            result[at++] = (int) (carry |= (a[i] & WORD) << (distance & 31));
        }
        if (carry != 0) result[at] = (int) carry;
        return result;
    }

    static int[] shiftRight(int[] a, long distance) {
        int[] result = new int[(int) (Math.max(bitLength(a) - distance, 0) + 31 >> 5)];
        for (int i = 0, from = (int) (distance >>> 5); i < result.length; i++, from++) {
            long pair = a[from] & WORD | (from + 1 < a.length ? (long) a[from + 1] << 32 : 0);
            result[i] = (int) (pair >>> (distance & 31));
        }
        return result;
    }

    /** Replaces words by their two's complement. */
    static int[] negate(int[] words) {
        long carry = 1;
        for (int i = 0; i < words.length; i++, carry >>>= 32) words[i] = (int) (carry += ~words[i] & WORD);
        return words;
    }

    /** Reads bytes, the highest first, with {@code fill} above them. */
    static int[] fromBytes(byte[] bytes, int offset, int length, int fill) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int[] words = new int[(length + 3) / 4];
        int end = offset + length;
        for (int i = 0; i < length / 4; i++) words[i] = Integer.reverseBytes(Bytes.getInt(bytes, end -= 4));
        for (int i = offset; i < end; i++) words[words.length - 1] = fill = fill << 8 | bytes[i] & 0xff;
        return words;
    }
}
