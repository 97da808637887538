package java.util;

import java.io.Serializable;
import java.util.random.RandomGenerator;
import seaglass.Machine;
import seaglass.Memory;

/** The linear congruential generator that the specification fixes, with 48 bits of state. */
public class Random implements RandomGenerator, Serializable {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long MASK = (1L << 48) - 1;
    private static final int STATE = Memory.fieldOffset(Random.class, "state");
    private static long made;

    private volatile long state;
    /** The second of the last pair of normal deviates, or NaN. */
    private double spareGaussian = Double.NaN;

    public Random() {
        this(freshSeed());
    }

    public Random(long seed) {
        setSeed(seed);
    }

    static synchronized long freshSeed() {
        return SplittableRandom.mix(Machine.currentTimeNanos())
                ^ SplittableRandom.mix(System.nanoTime() + (++made << 40));
    }

    public synchronized void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & MASK;
        spareGaussian = Double.NaN;
    }

    protected int next(int bits) {
        while (true) {
            long old = state;
            long advanced = (old * MULTIPLIER + 11) & MASK;
            if (Memory.compareAndSetLong(this, STATE, old, advanced)) return (int) (advanced >>> (48 - bits));
        }
    }

    public int nextInt() {
        return next(32);
    }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & (bound - 1)) == 0) return (int) ((long) bound * next(31) >> 31);
        while (true) {
            int draw = next(31);
            int result = draw % bound;
            if (draw - result + (bound - 1) >= 0) return result;
        }
    }

    public long nextLong() {
        return ((long) next(32) << 32) + next(32);
    }

    public boolean nextBoolean() {
        return next(1) != 0;
    }

    public float nextFloat() {
        return next(24) * 0x1p-24f;
    }

    public double nextDouble() {
        return (((long) next(26) << 27) + next(27)) * 0x1p-53;
    }

    public void nextBytes(byte[] bytes) {
        for (int i = 0, bits = 0; i < bytes.length; i++, bits >>= 8) {
            if (i % 4 == 0) bits = nextInt();
            bytes[i] = (byte) bits;
        }
    }

    public synchronized double nextGaussian() {
        double spare = spareGaussian;
        spareGaussian = Double.NaN;
        if (!Double.isNaN(spare)) return spare;
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double scale = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
            spareGaussian = y * scale;
            return x * scale;
        }
    }
}
