package checks;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Code that hot compilation changes most: vector loops, rare paths, guessed receivers and inlined checks. */
public final class CompilerChecks {
    static final int[] TABLE = {3, 1, 4, 1, 5};
    static int scale = 3;

    static void addShifted(int[] to, int[] from, int shift, int end) {
        for (int i = 1; i < end; i++) to[i] += from[i + shift] * 3 ^ to[i] >> 2;
    }

    static void mix(byte[] to, byte[] from, int end) {
        for (int i = 0; i < end; i++) to[i] = (byte) (to[i] + 100 ^ from[i]);
    }

    static void halve(byte[] to, int end) {
        for (int i = 0; i < end; i++) to[i] = (byte) (to[i] >> 1);
    }

    static void square(char[] to, int end) {
        for (int i = 0; i < end; i++) to[i] = (char) (to[i] * to[i] - 7);
    }

    static void blend(double[] to, double[] from, double share, int end) {
        for (int i = 0; i < end; i++) to[i] = Math.sqrt(Math.abs(to[i])) - from[i] / share;
    }

    static void spread(long[] to, int by, int end) {
        for (int i = 0; i < end; i++) to[i] = to[i] << by | to[i] >>> 60;
    }

    /** Every length around those of vectors, ends past the array, and arrays that overlap themselves. */
    static void loops() {
        long sum = 0;
        int faults = 0;
        for (int length = 0; length < 40; length++) {
            int[] ints = new int[length], others = new int[length + length % 5];
            byte[] bytes = new byte[length], key = new byte[length - length % 3];
            char[] chars = new char[length];
            double[] doubles = new double[length];
            long[] longs = new long[length];
            for (int i = 0; i < length; i++) {
                longs[i] = ints[i] = others[i] = i * 0x9e3779b1;
                doubles[i] = chars[i] = (char) ints[i];
                bytes[i] = (byte) ints[i];
            }
            for (int step = 0; step < 24; step++) {
                int end = length - 1 + step % 3;
                try {
                    switch (step / 3) {
                        case 0 -> addShifted(ints, others, length % 7 - 2, end);
                        case 1 -> addShifted(ints, ints, -1, end);
                        case 2 -> addShifted(ints, ints, 1, end);
                        case 3 -> mix(bytes, key, end);
                        case 4 -> halve(bytes, end);
                        case 5 -> square(chars, end);
                        case 6 -> blend(doubles, doubles, 1.5, end);
                        default -> spread(longs, 65 + length, end);
                    }
                } catch (ArrayIndexOutOfBoundsException e) {
                    faults += e.getMessage().hashCode();
                }
            }
            int[] hashes = {Arrays.hashCode(ints), Arrays.hashCode(bytes), Arrays.hashCode(chars),
                Arrays.hashCode(doubles), Arrays.hashCode(longs)};
            sum = sum * 31 + Arrays.hashCode(hashes);
        }
        System.out.println("loops " + sum + " " + faults);
    }

    static synchronized void rescale() { scale += 2; }

    /** A call that is seldom made changes what the loop reads. */
    static void rarePath() {
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            if (i % 70_001 == 70_000) rescale();
            sum += scale * TABLE[i % 5];
        }
        System.out.println("rare " + sum);
    }

    static int apply(IntUnaryOperator operator, int value) { return operator.applyAsInt(value); }

    /** New classes arrive at a call after it is hot. */
    static void receivers() {
        IntUnaryOperator[] all = {x -> x + 1, x -> x * 3, x -> x ^ 5, x -> -x, x -> x >>> 1, x -> x - 9};
        int value = 0;
        for (int i = 0; i < 120_000; i++) value = apply(all[i % (1 + i / 20_000)], value);
        System.out.println("receivers " + value);
    }

    static int fail(int kind, Object[] objects, Object value) {
        switch (kind) {
            case 0: return TABLE[kind + 5];
            case 1: return ((Integer) value).intValue();
            case 2: return 7 / (kind - 2);
            case 3: return objects[0].hashCode();
            case 4: objects[0] = value; return 0;
            case 5: return new int[4 - kind].length;
            case 6: return ((Runnable) value).hashCode();
            default: return new long[Integer.MAX_VALUE - kind].length;
        }
    }

    /** A check that is inlined must still reach its caller's handler. */
    static void inlinedChecks() {
        for (int kind = 0; kind < 8; kind++) {
            try {
                System.out.println(fail(kind, new Integer[1], "text"));
            } catch (RuntimeException | OutOfMemoryError e) {
                System.out.println(e.getClass().getName() + " in "
                        + (kind < 7 ? e.getStackTrace()[0].getMethodName() : "?"));
            }
        }
    }

    static void copies() {
        int sum = 0;
        for (int count = 0; count < 70; count++) {
            for (int distance = -3; distance <= 3; distance += 3) {
                byte[] bytes = new byte[72];
                char[] chars = new char[72], others = new char[40];
                for (int i = 0; i < 72; i++) bytes[i] = (byte) (chars[i] = (char) (i * 999));
                try {
                    System.arraycopy(bytes, 3, bytes, 3 + distance, count);
                    System.arraycopy(chars, 3 + distance, chars, 3, count);
                    System.arraycopy(chars, distance, others, 1, count);
                } catch (ArrayIndexOutOfBoundsException e) {
                    sum++;
                }
                sum = sum * 31 + Arrays.hashCode(bytes) + Arrays.hashCode(chars) + Arrays.hashCode(others);
            }
        }
        System.out.println("copies " + sum);
    }

    public static void main(String[] args) {
        loops();
        rarePath();
        receivers();
        inlinedChecks();
        copies();
    }
}
