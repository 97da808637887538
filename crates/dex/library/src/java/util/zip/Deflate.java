package java.util.zip;

import java.util.Arrays;

/** The tables of RFC 1951, and its rule for giving out Huffman codes. */
final class Deflate {
    static final int WINDOW = 1 << 15, MIN_MATCH = 3, MAX_MATCH = 258, END_OF_BLOCK = 256, MAX_BITS = 15;
    static final int STORED = 0, FIXED = 1, DYNAMIC = 2;
    static final int[] LENGTH_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    static final byte[] FIXED_LITERALS = new byte[288];
    static final byte[] FIXED_DISTANCES = new byte[30];

    static {
        for (int i = 0; i < FIXED_LITERALS.length; i++) {
            FIXED_LITERALS[i] = (byte) (i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : 8);
        }
        Arrays.fill(FIXED_DISTANCES, (byte) 5);
    }

    private Deflate() {}

    // Length codes are counted from the symbol after the end of block.
    static int lengthBits(int code) { return code < 8 || code == 28 ? 0 : (code >> 2) - 1; }

    static int lengthBase(int code) {
        return code == 28 ? MAX_MATCH : MIN_MATCH + (code < 8 ? code : (4 | code & 3) << lengthBits(code));
    }

    static int distanceBits(int code) { return Math.max((code >> 1) - 1, 0); }
    static int distanceBase(int code) { return 1 + (code < 4 ? code : (2 | code & 1) << distanceBits(code)); }
    static int lengthCode(int length) { return length == MAX_MATCH ? 28 : logarithmic(length - MIN_MATCH, 2); }
    static int distanceCode(int distance) { return logarithmic(distance - 1, 1); }

    /** The extra bits of a symbol that repeats a code length. */
    static int repeatBits(int symbol) { return symbol < 16 ? 0 : symbol == 18 ? 7 : symbol - 14; }

    private static int logarithmic(int value, int fractionBits) {
        int shift = Math.max(31 - Integer.numberOfLeadingZeros(value) - fractionBits, 0);
        return (shift << fractionBits) + (value >> shift);
    }

    /** The code of each symbol, with its first bit lowest. */
    static int[] codes(byte[] lengths) {
        int[] next = new int[MAX_BITS + 2];
        for (byte length : lengths) next[length + 1]++;
        next[1] = 0;
        for (int length = 1; length <= MAX_BITS; length++) next[length + 1] = next[length + 1] + next[length] << 1;
        int[] codes = new int[lengths.length];
        for (int i = 0; i < codes.length; i++) {
            if (lengths[i] > 0) codes[i] = Integer.reverse(next[lengths[i]]++) >>> 32 - lengths[i];
        }
        return codes;
    }

    static void checkRange(byte[] bytes, int offset, int length) {
        if ((offset | length) < 0 || length > bytes.length - offset) throw new ArrayIndexOutOfBoundsException();
    }
}
