package java.util.random;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public interface RandomGenerator {
    long nextLong();

    default boolean isDeprecated() {
        return false;
    }

    default int nextInt() {
        return (int) (nextLong() >>> 32);
    }

    default boolean nextBoolean() {
        return nextInt() < 0;
    }

    default float nextFloat() {
        return (nextInt() >>> 8) * 0x1p-24f;
    }

    default double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    default void nextBytes(byte[] bytes) {
        long bits = 0;
        for (int i = 0; i < bytes.length; i++, bits >>>= 8) {
            if (i % 8 == 0) bits = nextLong();
            bytes[i] = (byte) bits;
        }
    }

    /** By the transform of Box and Muller. */
    default double nextGaussian() {
        return Math.sqrt(2 * nextExponential()) * Math.cos(2 * Math.PI * nextDouble());
    }

    default double nextGaussian(double mean, double deviation) {
        require(deviation >= 0, "standard deviation must be non-negative");
        return mean + deviation * nextGaussian();
    }

    default double nextExponential() {
        return -Math.log(1 - nextDouble());
    }

    private static void require(boolean condition, String message) {
        if (!condition) throw new IllegalArgumentException(message);
    }

    default int nextInt(int bound) {
        require(bound > 0, "bound must be positive");
        return nextInt(0, bound);
    }

    default int nextInt(int origin, int bound) {
        require(origin < bound, "bound must be greater than origin");
        int span = bound - origin;
        if ((span & (span - 1)) == 0) return origin + (nextInt() & (span - 1));
        while (true) {
            int draw = nextInt();
            if (span < 0) {
                if (origin <= draw && draw < bound) return draw;
                continue;
            }
            draw >>>= 1;
            int offset = draw % span;
            // A draw from the last, incomplete multiple of the span would favour small results.
            if (draw - offset + (span - 1) >= 0) return origin + offset;
        }
    }

    default long nextLong(long bound) {
        require(bound > 0, "bound must be positive");
        return nextLong(0, bound);
    }

    default long nextLong(long origin, long bound) {
        require(origin < bound, "bound must be greater than origin");
        long span = bound - origin;
        if ((span & (span - 1)) == 0) return origin + (nextLong() & (span - 1));
        while (true) {
            long draw = nextLong();
            if (span < 0) {
                if (origin <= draw && draw < bound) return draw;
                continue;
            }
            draw >>>= 1;
            long offset = draw % span;
            // A draw from the last, incomplete multiple of the span would favour small results.
            if (draw - offset + (span - 1) >= 0) return origin + offset;
        }
    }

    default float nextFloat(float bound) {
        require(bound > 0 && Float.isFinite(bound), "bound must be finite and positive");
        return nextFloat(0, bound);
    }

    default float nextFloat(float origin, float bound) {
        require(origin < bound && Float.isFinite(bound - origin), "bound must be greater than origin");
        return Math.min(nextFloat() * (bound - origin) + origin, Math.nextDown(bound));
    }

    default double nextDouble(double bound) {
        require(bound > 0 && Double.isFinite(bound), "bound must be finite and positive");
        return nextDouble(0, bound);
    }

    default double nextDouble(double origin, double bound) {
        require(origin < bound && Double.isFinite(bound - origin), "bound must be greater than origin");
        return Math.min(nextDouble() * (bound - origin) + origin, Math.nextDown(bound));
    }

    default IntStream ints() {
        return IntStream.generate(this::nextInt);
    }

    default IntStream ints(int origin, int bound) {
        require(origin < bound, "bound must be greater than origin");
        return IntStream.generate(() -> nextInt(origin, bound));
    }

    default IntStream ints(long size) {
        require(size >= 0, "size must be non-negative");
        return ints().limit(size);
    }

    default IntStream ints(long size, int origin, int bound) {
        require(size >= 0, "size must be non-negative");
        return ints(origin, bound).limit(size);
    }

    default LongStream longs() {
        return LongStream.generate(this::nextLong);
    }

    default LongStream longs(long origin, long bound) {
        require(origin < bound, "bound must be greater than origin");
        return LongStream.generate(() -> nextLong(origin, bound));
    }

    default LongStream longs(long size) {
        require(size >= 0, "size must be non-negative");
        return longs().limit(size);
    }

    default LongStream longs(long size, long origin, long bound) {
        require(size >= 0, "size must be non-negative");
        return longs(origin, bound).limit(size);
    }

    default DoubleStream doubles() {
        return DoubleStream.generate(this::nextDouble);
    }

    default DoubleStream doubles(double origin, double bound) {
        require(origin < bound, "bound must be greater than origin");
        return DoubleStream.generate(() -> nextDouble(origin, bound));
    }

    default DoubleStream doubles(long size) {
        require(size >= 0, "size must be non-negative");
        return doubles().limit(size);
    }

    default DoubleStream doubles(long size, double origin, double bound) {
        require(size >= 0, "size must be non-negative");
        return doubles(origin, bound).limit(size);
    }
}
