package java.util.zip;

import static java.util.zip.Deflate.*;

import java.util.Arrays;
import seaglass.Bytes;

/**
 * Finds repeats for the compressor, along chains of the positions whose first three bytes hash alike. From level 4 a
 * match is held back for one position, in case a longer one starts there.
 */
final class RepeatFinder {
    private static final int LOOKAHEAD = MAX_MATCH + MIN_MATCH + 1, MAX_DISTANCE = WINDOW - LOOKAHEAD;

    /**
     * By level: a length good enough to search less, one not worth bettering, one that ends a search, and the steps.
     */
    private static final int[][] EFFORTS = {
        {0, 0, 0, 0}, {4, 4, 8, 4}, {4, 5, 16, 8}, {4, 6, 32, 32}, {4, 4, 16, 16}, {8, 16, 32, 32}, {8, 16, 128, 128},
        {8, 32, 128, 256}, {32, 128, 258, 1024}, {32, 258, 258, 4096},
    };

    private final BlockWriter out;
    private final byte[] window = new byte[2 * WINDOW + MAX_MATCH + 8];
    /** Position zero ends a chain. */
    private final char[] heads = new char[WINDOW], links = new char[WINDOW];
    private int position, end, hashed, blockStart;
    /** What was found at the position before: nothing yet (zero), a literal (less than a match), or a match. */
    private int heldLength, heldDistance;
    private int foundDistance;
    int level, strategy;

    RepeatFinder(BlockWriter out) { this.out = out; }

    /** Takes as much input as fits, and gives the count. */
    int accept(byte[] input, int offset, int length) {
        if (position >= WINDOW + MAX_DISTANCE) slide();
        int count = Math.min(length, 2 * WINDOW - end);
        System.arraycopy(input, offset, window, end, count);
        end += count;
        return count;
    }

    void preset(byte[] dictionary, int offset, int length) {
        int kept = Math.min(length, WINDOW);
        accept(dictionary, offset + length - kept, kept);
        blockStart = position = end;
    }

    void forget() {
        Arrays.fill(heads, (char) 0);
        hashed = position;
    }

    private void slide() {
        if (level == 0) endBlock(false);
        System.arraycopy(window, WINDOW, window, 0, WINDOW);
        position -= WINDOW;
        end -= WINDOW;
        hashed = Math.max(hashed - WINDOW, 0);
        blockStart = Math.max(blockStart - WINDOW, -1);
        for (int i = 0; i < WINDOW; i++) {
            heads[i] = (char) Math.max(heads[i] - WINDOW, 0);
            links[i] = (char) Math.max(links[i] - WINDOW, 0);
        }
    }

    /** Works through the input; to its very end only if none follows for now. */
    void run(boolean flushing) {
        int stop = flushing ? end : end - LOOKAHEAD + 1;
        if (level == 0) position = Math.max(position, stop);
        while (position < stop) {
            if (level < 4) stepGreedily();
            else stepLazily();
            if (out.isFull()) endBlock(false);
        }
        if (flushing && heldLength > 0) out.literal(window[position - 1]);
        if (flushing) heldLength = 0;
    }

    void endBlock(boolean last) {
        int blockEnd = heldLength > 0 ? position - 1 : position;
        if (level == 0) {
            for (; blockEnd - blockStart > 0xffff; blockStart += 0xffff) {
                out.writeStored(window, blockStart, 0xffff, false);
            }
            if (last || blockEnd > blockStart) out.writeStored(window, blockStart, blockEnd - blockStart, last);
        } else if (last || !out.isEmpty()) {
            out.writeBlock(window, blockStart, blockEnd - blockStart, last);
        }
        blockStart = blockEnd;
    }

    private void stepGreedily() {
        int length = search(MIN_MATCH - 1);
        if (length < MIN_MATCH) {
            out.literal(window[position++]);
            return;
        }
        out.match(length, foundDistance);
        position += length;
        if (length > EFFORTS[level][1]) hashed = position;
    }

    private void stepLazily() {
        int length = heldLength < EFFORTS[level][1] ? search(Math.max(heldLength, MIN_MATCH - 1)) : 0;
        boolean poor = length == MIN_MATCH && foundDistance > 4096 || length <= 5 && strategy == Deflater.FILTERED;
        if (poor) length = 0;
        if (heldLength >= MIN_MATCH && length <= heldLength) {
            out.match(heldLength, heldDistance);
            position += heldLength - 1;
            heldLength = 0;
            return;
        }
        if (heldLength > 0) out.literal(window[position - 1]);
        heldLength = Math.max(length, 1);
        heldDistance = foundDistance;
        position++;
    }

    /** The length of the longest match here, if it beats the given one; else zero. */
    private int search(int toBeat) {
        if (end - position < MIN_MATCH || strategy == Deflater.HUFFMAN_ONLY) return 0;
        byte[] data = window;
        int here = position;
        for (; hashed <= here; hashed++) {
            int hash = ((data[hashed] & 0xff) << 10 ^ (data[hashed + 1] & 0xff) << 5 ^ data[hashed
                    + 2] & 0xff) & WINDOW - 1;
            links[hashed & WINDOW - 1] = heads[hash];
            heads[hash] = (char) hashed;
        }
        int[] effort = EFFORTS[level];
        int most = Math.min(MAX_MATCH, end - here);
        int enough = Math.min(effort[2], most);
        int best = toBeat;
        int steps = toBeat >= effort[0] ? effort[3] >> 2 : effort[3];
        int oldest = Math.max(here - MAX_DISTANCE, 1);
        for (int there = links[here & WINDOW - 1]; there >= oldest && steps-- > 0; there = links[there & WINDOW - 1]) {
            if (Bytes.getShort(data, there + best - 1) != Bytes.getShort(data, here + best - 1)) continue;
            int length = 0;
            long difference = 0;
            while (length < most
                    && (difference = Bytes.getLong(data, there + length) ^ Bytes.getLong(data, here + length)) == 0) {
                length += 8;
            }
            length = Math.min(length + (Long.numberOfTrailingZeros(difference) >> 3), most);
            if (length <= best) continue;
            best = length;
            foundDistance = here - there;
            if (length >= enough) break;
        }
        return best > toBeat ? best : 0;
    }
}
