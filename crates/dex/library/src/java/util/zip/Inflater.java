package java.util.zip;

import static java.util.zip.Deflate.*;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import seaglass.Crypto;

/**
 * Decompresses DEFLATE, bare or in zlib's wrapper. Each step looks at the bits that it needs and takes them only if all
 * are there, so it can stop wherever the input does. Output goes through a ring that also serves as the window.
 */
public class Inflater {
    private static final int HEADER = 0, DICTIONARY = 1, BLOCK = 2, COPY = 3, LENGTH_CODE = 4, LENGTHS = 5, SYMBOLS = 6, TRAILER = 7, DONE = 8;
    private static final int RING = 2 * WINDOW - 1;

    private final boolean bare;
    private final Adler32 adler = new Adler32();
    private byte[] ring = new byte[RING + 1];
    private byte[] input = new byte[0];
    private int next, end;
    private long bits;
    private int bitCount;
    private int state;
    private boolean lastBlock;
    private long taken, produced, delivered;
    private int dictionaryId, dictionaryLength;
    /** The bytes left in a stored block, or the code lengths that have been read. */
    private int progress;
    private int literalCount, lengthCodeCount;
    private byte[] lengths;
    /** Indexed by the next bits; an entry is a symbol above four bits of length, or zero. */
    private short[] literals, distances;

    public Inflater() { this(false); }

    public Inflater(boolean nowrap) {
        bare = nowrap;
        state = bare ? BLOCK : HEADER;
    }

    public void setInput(byte[] bytes) { setInput(bytes, 0, bytes.length); }
    public void setInput(ByteBuffer buffer) { setInput(Crypto.drain(buffer)); }
    public void setDictionary(byte[] bytes) { setDictionary(bytes, 0, bytes.length); }
    public int inflate(byte[] out) throws DataFormatException { return inflate(out, 0, out.length); }
    public int getRemaining() { return end - next; }
    public boolean needsInput() { return next == end && produced == delivered; }
    public boolean needsDictionary() { return state == DICTIONARY; }
    public boolean finished() { return state == DONE; }
    public int getAdler() { return needsDictionary() ? dictionaryId : (int) adler.getValue(); }
    public long getBytesRead() { return taken; }
    public long getBytesWritten() { return delivered - dictionaryLength; }
    public int getTotalIn() { return (int) getBytesRead(); }
    public int getTotalOut() { return (int) getBytesWritten(); }
    public void end() { ring = null; }

    public void setInput(byte[] bytes, int offset, int length) {
        next = Objects.checkFromIndexSize(offset, length, bytes.length);
        end = offset + length;
        input = bytes;
    }

    public void setDictionary(byte[] bytes, int offset, int length) {
        Adler32 id = new Adler32();
        id.update(bytes, offset, length);
        if (!bare && (!needsDictionary() || (int) id.getValue() != dictionaryId)) throw new IllegalArgumentException();
        for (int i = 0; i < length; i++) ring[(int) produced++ & RING] = bytes[offset + i];
        delivered = produced;
        dictionaryLength += length;
        if (!bare) state = BLOCK;
    }

    public void reset() {
        state = bare ? BLOCK : HEADER;
        bits = taken = produced = delivered = next = end = bitCount = dictionaryLength = 0;
        adler.reset();
    }

    public int inflate(ByteBuffer out) throws DataFormatException {
        byte[] bytes = new byte[out.remaining()];
        int count = inflate(bytes);
        out.put(bytes, 0, count);
        return count;
    }

    public int inflate(byte[] out, int offset, int length) throws DataFormatException {
        Objects.checkFromIndexSize(offset, length, out.length);
        Objects.requireNonNull(ring, "Inflater has been closed");
        int start = next;
        int done = 0;
        for (boolean going = true; going; ) {
            going = step(delivered + Math.min(length - done + 1L, WINDOW - MAX_MATCH));
            while (done < length && delivered < produced) {
                int at = (int) delivered & RING;
                int count = (int) Math.min(Math.min(length - done, produced - delivered), ring.length - at);
                System.arraycopy(ring, at, out, offset + done, count);
                if (!bare) adler.update(ring, at, count);
                done += count;
                delivered += count;
                going = true;
            }
        }
        // Whole bytes that were read ahead go back, unless a step waits for more.
        int spare = state == DONE || delivered < produced ? Math.min(bitCount >> 3, next - start) : 0;
        next -= spare;
        bitCount -= 8 * spare;
        bits &= (1L << bitCount) - 1;
        taken += next - start;
        return done;
    }

    private boolean has(int count) {
        for (; bitCount < 48 && next < end; bitCount += 8) bits |= (input[next++] & 0xffL) << bitCount;
        return bitCount >= count;
    }

    private int peek(int skipped, int count) { return (int) (bits >>> skipped & (1L << count) - 1); }

    private int take(int count) {
        int value = peek(0, count);
        bits >>>= count;
        bitCount -= count;
        return value;
    }

    private boolean enter(int following) {
        state = following;
        return true;
    }

    private static void require(boolean condition, String complaint) throws DataFormatException {
        if (!condition) throw new DataFormatException(complaint);
    }

    /** Makes some progress, if it can without producing much beyond the goal. */
    private boolean step(long goal) throws DataFormatException {
        return produced < goal && switch (state) {
            case HEADER -> readHeader();
            case BLOCK -> startBlock();
            case COPY -> copy(goal);
            case LENGTH_CODE -> readLengthCode();
            case LENGTHS -> readLengths();
            case SYMBOLS -> readSymbols(goal);
            case TRAILER -> delivered == produced && readTrailer();
            default -> false;
        };
    }

    private boolean readHeader() throws DataFormatException {
        if (!has(16)) return false;
        require((peek(0, 8) << 8 | peek(8, 8)) % 31 == 0, "incorrect header check");
        require(peek(0, 4) == 8, "unknown compression method");
        require(peek(4, 4) <= 7, "invalid window size");
        boolean preset = peek(13, 1) != 0;
        if (preset && !has(48)) return false;
        take(16);
        if (preset) dictionaryId = Integer.reverseBytes(take(32));
        return enter(preset ? DICTIONARY : BLOCK);
    }

    private boolean readTrailer() throws DataFormatException {
        take(bitCount & 7);
        if (!bare && !has(32)) return false;
        require(bare || Integer.reverseBytes(take(32)) == (int) adler.getValue(), "incorrect data check");
        return enter(DONE);
    }

    private boolean startBlock() throws DataFormatException {
        if (!has(3)) return false;
        int type = peek(1, 2);
        int header = type == STORED ? 3 + (bitCount - 3 & 7) : 3;
        require(type <= DYNAMIC, "invalid block type");
        if (!has(header + (type == STORED ? 32 : type == DYNAMIC ? 14 : 0))) return false;
        lastBlock = (take(header) & 1) != 0;
        if (type == STORED) {
            progress = take(16);
            require((progress ^ take(16)) == 0xffff, "invalid stored block lengths");
            return enter(COPY);
        }
        if (type == FIXED) return useCodes(FIXED_LITERALS, FIXED_DISTANCES);
        literalCount = 257 + take(5);
        lengths = new byte[literalCount + 1 + take(5)];
        lengthCodeCount = 4 + take(4);
        require(literalCount <= 286 && lengths.length - literalCount <= 30, "too many length or distance symbols");
        progress = 0;
        return enter(LENGTH_CODE);
    }

    private boolean copy(long goal) {
        for (; progress > 0; progress--) {
            if (produced == goal || !has(8)) return false;
            ring[(int) produced++ & RING] = (byte) take(8);
        }
        return enter(lastBlock ? TRAILER : BLOCK);
    }

    private boolean readLengthCode() throws DataFormatException {
        for (; progress < lengthCodeCount; progress++) {
            if (!has(3)) return false;
            lengths[LENGTH_ORDER[progress]] = (byte) take(3);
        }
        literals = table(Arrays.copyOf(lengths, LENGTH_ORDER.length), "invalid code lengths set");
        progress = 0;
        return enter(LENGTHS);
    }

    private boolean readLengths() throws DataFormatException {
        while (progress < lengths.length) {
            has(0);
            int entry = lookUp(literals, 0, "invalid code lengths set");
            int symbol = entry >> 4;
            if (!has((entry & 15) + repeatBits(symbol)) || entry == 0) return false;
            take(entry & 15);
            int count = take(repeatBits(symbol)) + (symbol < 16 ? 1 : symbol == 18 ? 11 : 3);
            require(progress + count <= lengths.length && (symbol != 16 || progress > 0), "invalid bit length repeat");
            byte length = symbol < 16 ? (byte) symbol : symbol == 16 ? lengths[progress - 1] : 0;
            Arrays.fill(lengths, progress, progress += count, length);
        }
        require(lengths[END_OF_BLOCK] != 0, "invalid code -- missing end-of-block");
        return useCodes(Arrays.copyOf(lengths, literalCount), Arrays.copyOfRange(lengths, literalCount, lengths.length));
    }

    private boolean useCodes(byte[] literalLengths, byte[] distanceLengths) throws DataFormatException {
        literals = table(literalLengths, "invalid literal/lengths set");
        distances = table(distanceLengths, "invalid distances set");
        return enter(SYMBOLS);
    }

    private static short[] table(byte[] lengths, String complaint) throws DataFormatException {
        int[] codes = codes(lengths);
        require(codes != null, complaint);
        int longest = 0;
        for (byte length : lengths) longest = Math.max(longest, length);
        short[] table = new short[1 << longest];
        for (int symbol = 0; symbol < codes.length; symbol++) {
            int length = lengths[symbol];
            for (int i = codes[symbol]; length > 0 && i < table.length; i += 1 << length) table[i] = (short) (symbol << 4 | length);
        }
        return table;
    }

    /** Zero means that more bits may yet make a code. */
    private int lookUp(short[] table, int skipped, String complaint) throws DataFormatException {
        int entry = table[(int) (bits >>> skipped) & table.length - 1];
        if (entry == 0) require(bitCount < skipped + Integer.numberOfTrailingZeros(table.length), complaint);
        return entry;
    }

    private boolean readSymbols(long goal) throws DataFormatException {
        byte[] window = ring;
        while (produced < goal) {
            has(0);
            int entry = lookUp(literals, 0, "invalid literal/length code");
            int used = entry & 15;
            int code = (entry >> 4) - END_OF_BLOCK - 1;
            if (entry == 0 || used > bitCount) return false;
            if (code < 0) {
                take(used);
                if (code == -1) return enter(lastBlock ? TRAILER : BLOCK);
                window[(int) produced++ & RING] = (byte) (entry >> 4);
                continue;
            }
            require(code <= 28, "invalid literal/length code");
            int length = lengthBase(code) + peek(used, lengthBits(code));
            entry = lookUp(distances, used += lengthBits(code), "invalid distance code");
            int extra = distanceBits(entry >> 4);
            if (entry == 0 || (used += entry & 15) + extra > bitCount) return false;
            int distance = distanceBase(entry >> 4) + peek(used, extra);
            take(used + extra);
            require(distance <= produced, "invalid distance too far back");
            for (int at = (int) produced, i = 0; i < length; i++) window[at + i & RING] = window[at + i - distance & RING];
            produced += length;
        }
        return false;
    }
}
