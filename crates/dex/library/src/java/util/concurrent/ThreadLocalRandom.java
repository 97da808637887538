package java.util.concurrent;

import java.util.Random;
import java.util.SplittableRandom;

public class ThreadLocalRandom extends Random {
    private static final ThreadLocal<SplittableRandom> SOURCES = ThreadLocal.withInitial(SplittableRandom::new);
    private static final ThreadLocalRandom INSTANCE = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() {
        return INSTANCE;
    }

    /** Only Random's constructor may call this. */
    public void setSeed(long seed) {
        if (INSTANCE != null) throw new UnsupportedOperationException();
    }

    protected int next(int bits) {
        return SOURCES.get().nextInt() >>> (32 - bits);
    }

    public long nextLong() {
        return SOURCES.get().nextLong();
    }

    public double nextDouble() {
        return SOURCES.get().nextDouble();
    }
}
