package java.util.zip;

import static java.util.zip.Deflate.*;

import java.util.Arrays;
import seaglass.Bytes;

/** Gathers literals and matches, and writes them as whichever kind of block is smallest. */
final class BlockWriter {
    private static final HuffmanCode FIXED_LITERAL_CODE = new HuffmanCode(FIXED_LITERALS);
    private static final HuffmanCode FIXED_DISTANCE_CODE = new HuffmanCode(FIXED_DISTANCES);

    /** A literal, or a length below a distance in the upper half. */
    private final int[] tokens = new int[(1 << 14) - 1];
    private final int[] literalCounts = new int[286];
    private final int[] distanceCounts = new int[30];
    private int tokenCount;
    private long extraBits;

    private byte[] output = new byte[256];
    private int written;
    private int drained;
    private long bits;
    private int bitCount;

    boolean isEmpty() { return tokenCount == 0; }
    boolean isFull() { return tokenCount == tokens.length; }
    boolean hasOutput() { return drained < written; }

    void literal(byte b) { literalCounts[tokens[tokenCount++] = b & 0xff]++; }

    void match(int length, int distance) {
        tokens[tokenCount++] = distance << 16 | length;
        literalCounts[END_OF_BLOCK + 1 + lengthCode(length)]++;
        distanceCounts[distanceCode(distance)]++;
        extraBits += lengthBits(lengthCode(length)) + distanceBits(distanceCode(distance));
    }

    int drain(byte[] out, int offset, int length) {
        int count = Math.min(length, written - drained);
        System.arraycopy(output, drained, out, offset, count);
        if ((drained += count) == written) drained = written = 0;
        return count;
    }

    void put(int value, int count) {
        bits |= (value & 0xffffffffL) << bitCount;
        bitCount += count;
        if (written > output.length - 8) output = Arrays.copyOf(output, 2 * output.length);
        Bytes.putLong(output, written, bits);
        written += bitCount >> 3;
        bits >>>= bitCount & ~7;
        bitCount &= 7;
    }

    private void put(HuffmanCode code, int symbol) { put(code.codes[symbol], code.lengths[symbol]); }
    void align() { put(0, -bitCount & 7); }

    void writeStored(byte[] data, int start, int length, boolean last) {
        put(last ? 1 : 0, 3);
        align();
        put(~length << 16 | length, 32);
        for (int i = 0; i < length; i++) put(data[start + i] & 0xff, 8);
    }

    /** A negative start says that the block's data is no longer at hand. */
    void writeBlock(byte[] data, int start, int length, boolean last) {
        literalCounts[END_OF_BLOCK] = 1;
        HuffmanCode literals = new HuffmanCode(literalCounts, MAX_BITS);
        HuffmanCode distances = new HuffmanCode(distanceCounts, MAX_BITS);
        int[] runs = new int[literalCounts.length + distanceCounts.length];
        int runCount = encodeRuns(distances, runs, encodeRuns(literals, runs, 0));
        int[] runCounts = new int[LENGTH_ORDER.length];
        long dynamicBits = literals.cost(literalCounts) + distances.cost(distanceCounts);
        for (int i = 0; i < runCount; i++) {
            runCounts[runs[i] & 31]++;
            dynamicBits += repeatBits(runs[i] & 31);
        }
        HuffmanCode runCode = new HuffmanCode(runCounts, 7);
        int listed = LENGTH_ORDER.length;
        while (listed > 4 && runCode.lengths[LENGTH_ORDER[listed - 1]] == 0) listed--;
        long dynamicSize = dynamicBits + runCode.cost(runCounts) + 14 + 3 * listed + extraBits + 10 >> 3;
        long fixedSize = FIXED_LITERAL_CODE.cost(literalCounts) + FIXED_DISTANCE_CODE.cost(distanceCounts) + extraBits
                + 10 >> 3;

        if (start >= 0 && length + 4 <= Math.min(dynamicSize, fixedSize)) {
            writeStored(data, start, length, last);
        } else if (fixedSize <= dynamicSize) {
            put(FIXED << 1 | (last ? 1 : 0), 3);
            writeTokens(FIXED_LITERAL_CODE, FIXED_DISTANCE_CODE);
        } else {
            put(DYNAMIC << 1 | (last ? 1 : 0), 3);
            put(listed - 4 << 10 | distances.used() - 1 << 5 | literals.used() - 257, 14);
            for (int i = 0; i < listed; i++) put(runCode.lengths[LENGTH_ORDER[i]], 3);
            for (int i = 0; i < runCount; i++) {
                put(runCode, runs[i] & 31);
                put(runs[i] >> 5, repeatBits(runs[i] & 31));
            }
            writeTokens(literals, distances);
        }
        Arrays.fill(literalCounts, 0);
        Arrays.fill(distanceCounts, 0);
        extraBits = tokenCount = 0;
    }

    /** Appends a code's lengths, each as a symbol in five bits below the value of its extra bits. */
    private static int encodeRuns(HuffmanCode code, int[] runs, int count) {
        for (int at = 0, end = code.used(); at < end; ) {
            int length = code.lengths[at];
            int run = 1;
            while (at + run < end && code.lengths[at + run] == length && run < (length == 0 ? 138 : 6)) run++;
            if (run < 3 || length != 0 && (at == 0 || code.lengths[at - 1] != length)) run = 1;
            runs[count++] = run == 1 ? length : length != 0 ? run - 3 << 5 | 16 : run <= 10 ? run - 3 << 5 | 17
                    : run - 11 << 5 | 18;
            at += run;
        }
        return count;
    }

    private void writeTokens(HuffmanCode literals, HuffmanCode distances) {
        for (int i = 0; i < tokenCount; i++) {
            int value = tokens[i] & 0xffff;
            int distance = tokens[i] >>> 16;
            if (distance == 0) {
                put(literals, value);
                continue;
            }
            int code = lengthCode(value);
            put(literals, END_OF_BLOCK + 1 + code);
            put(value - lengthBase(code), lengthBits(code));
            put(distances, code = distanceCode(distance));
            put(distance - distanceBase(code), distanceBits(code));
        }
        put(literals, END_OF_BLOCK);
    }
}
