package java.math;

import java.util.Random;

/** Tests primality by trial division, then by the method of Miller and Rabin. */
final class Primes {
    /** As bases, these decide every number below 2^81. */
    private static final int[] SMALL = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
    private static final BigInteger PRODUCT = BigInteger.valueOf(304250263527210L);

    private Primes() {}

    static boolean test(BigInteger n, int certainty) {
        long residue = n.mod(PRODUCT).longValue();
        for (int prime : SMALL) {
            if (residue % prime == 0) return n.bitLength() < 8 && residue == prime;
        }
        if (n.equals(BigInteger.ONE)) return false;
        for (int prime : SMALL) {
            if (!passes(n, BigInteger.valueOf(prime))) return false;
        }
        if (n.bitLength() <= 81) return true;
        Random random = new Random();
        for (int rounds = (Math.min(certainty, 128) + 1) / 2; rounds > 0; rounds--) {
            if (!passes(n, new BigInteger(n.bitLength() - 2, random).add(BigInteger.TWO))) return false;
        }
        return true;
    }

    private static boolean passes(BigInteger n, BigInteger base) {
        BigInteger minusOne = n.subtract(BigInteger.ONE);
        int twos = minusOne.getLowestSetBit();
        BigInteger x = base.modPow(minusOne.shiftRight(twos), n);
        if (x.equals(BigInteger.ONE)) return true;
        while (--twos > 0 && !x.equals(minusOne)) x = x.multiply(x).mod(n);
        return x.equals(minusOne);
    }
}
