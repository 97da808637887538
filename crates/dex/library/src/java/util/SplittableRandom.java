package java.util;

import java.util.random.RandomGenerator;

/** SplitMix64, of Steele, Lea and Flood. */
public final class SplittableRandom implements RandomGenerator {
    private final long step;
    private long state;

    public SplittableRandom() {
        this(Random.freshSeed());
    }

    public SplittableRandom(long seed) {
        this(seed, 0x9e3779b97f4a7c15L);
    }

    private SplittableRandom(long state, long step) {
        this.state = state;
        this.step = step;
    }

    private static long stir(long bits, int shift) {
        return bits ^ bits >>> shift;
    }

    static long mix(long bits) {
        return stir(stir(stir(bits, 30) * 0xbf58476d1ce4e5b9L, 27) * 0x94d049bb133111ebL, 31);
    }

    public long nextLong() {
        return mix(state += step);
    }

    public int nextInt() {
        return (int) (stir(stir(state += step, 33) * 0x62a9d9ed799705f5L, 28) * 0xcb24d0a5c88c35b3L >>> 32);
    }

    public SplittableRandom split() {
        long seed = nextLong();
        long odd = stir(stir(stir(state += step, 33) * 0xff51afd7ed558ccdL, 33) * 0xc4ceb9fe1a85ec53L, 33) | 1;
        boolean tooRegular = Long.bitCount(stir(odd, 1)) < 24;
        return new SplittableRandom(seed, tooRegular ? odd ^ 0xaaaaaaaaaaaaaaaaL : odd);
    }
}
