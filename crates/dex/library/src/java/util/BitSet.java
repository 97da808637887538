package java.util;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.stream.IntStream;

public class BitSet implements Cloneable, Serializable {
    private long[] words;
    /** Every word from this index on is zero. Those before it may be too, until {@link #trimmed} finds out. */
    private int used;

    public BitSet() {
        this(64);
    }

    public BitSet(int capacity) {
        if (capacity < 0) throw new NegativeArraySizeException("nbits < 0: " + capacity);
        words = new long[(int) (capacity + 63L >> 6)];
    }

    public static BitSet valueOf(long[] words) {
        BitSet set = new BitSet(0);
        set.words = words;
        set.used = words.length;
        set.words = set.toLongArray();
        return set;
    }

    public static BitSet valueOf(byte[] bytes) {
        long[] words = new long[(bytes.length + 7) / 8];
        for (int i = 0; i < bytes.length; i++) words[i / 8] |= (bytes[i] & 0xffL) << i % 8 * 8;
        return valueOf(words);
    }

    public static BitSet valueOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return valueOf(bytes);
    }

    public static BitSet valueOf(LongBuffer buffer) {
        long[] words = new long[buffer.remaining()];
        buffer.duplicate().get(words);
        return valueOf(words);
    }

    private int trimmed() {
        while (used > 0 && words[used - 1] == 0) used--;
        return used;
    }

    private void use(int count) {
        if (count <= used) return;
        if (count > words.length) words = Arrays.copyOf(words, Math.max(count, 2 * words.length));
        used = count;
    }

    private long word(int index) {
        return index < used ? words[index] : 0;
    }

    private static int wordOf(int bit, String name) {
        if (bit < 0) throw new IndexOutOfBoundsException(name + " < 0: " + bit);
        return bit >> 6;
    }

    private static void checkRange(int from, int to) {
        wordOf(from, "fromIndex");
        wordOf(to, "toIndex");
        if (from > to) throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
    }

    /** Changes the bits of a range: first clears those of {@code cleared}, then flips those of {@code flipped}. */
    private void change(int from, int to, long cleared, long flipped) {
        checkRange(from, to);
        if (flipped == 0) to = Math.min(to, length());
        if (from >= to) return;
        int last = (to - 1) >> 6;
        use(last + 1);
        long mask = -1L << from;
        for (int i = from >> 6; i <= last; i++, mask = -1) {
            if (i == last) mask &= -1L >>> -to;
            words[i] = words[i] & ~(cleared & mask) ^ flipped & mask;
        }
    }

    public boolean get(int bit) {
        return (word(wordOf(bit, "bitIndex")) >>> bit & 1) != 0;
    }

    public void set(int bit) {
        int index = wordOf(bit, "bitIndex");
        use(index + 1);
        words[index] |= 1L << bit;
    }

    public void clear(int bit) {
        int index = wordOf(bit, "bitIndex");
        if (index < used) words[index] &= ~(1L << bit);
    }

    public void flip(int bit) {
        set(bit, !get(bit));
    }

    public void set(int bit, boolean value) {
        if (value) {
            set(bit);
        } else {
            clear(bit);
        }
    }

    public void set(int from, int to) {
        change(from, to, -1, -1);
    }

    public void set(int from, int to, boolean value) {
        change(from, to, -1, value ? -1 : 0);
    }

    public void clear(int from, int to) {
        change(from, to, -1, 0);
    }

    public void flip(int from, int to) {
        change(from, to, 0, -1);
    }

    public void clear() {
        Arrays.fill(words, 0, used, 0);
        used = 0;
    }

    public BitSet get(int from, int to) {
        checkRange(from, to);
        int count = Math.max(0, Math.min(to, length()) - from);
        BitSet part = new BitSet(count);
        part.used = part.words.length;
        for (int i = 0, source = from >> 6; i < part.used; i++, source++) {
            part.words[i] = word(source) >>> from | word(source + 1) << 1 << ~from;
        }
        part.clear(count, Integer.MAX_VALUE);
        return part;
    }

    /**
     * The first bit at or after {@code from} that differs from those of {@code skipped}, looking through used words.
     */
    private int scanUp(int from, long skipped) {
        long mask = -1L << from;
        for (int i = wordOf(from, "fromIndex"); i < used; i++, mask = -1) {
            long found = (words[i] ^ skipped) & mask;
            if (found != 0) return i * 64 + Long.numberOfTrailingZeros(found);
        }
        return skipped == 0 ? -1 : Math.max(from, used * 64);
    }

    private int scanDown(int from, long skipped) {
        if (from < -1) throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        if (skipped == 0) from = Math.min(from, length() - 1);
        long mask = -1L >>> ~from;
        for (int i = from >> 6; i >= 0; i--, mask = -1) {
            long found = (word(i) ^ skipped) & mask;
            if (found != 0) return i * 64 + 63 - Long.numberOfLeadingZeros(found);
        }
        return -1;
    }

    public int nextSetBit(int from) {
        return scanUp(from, 0);
    }

    public int nextClearBit(int from) {
        return scanUp(from, -1);
    }

    public int previousSetBit(int from) {
        return scanDown(from, 0);
    }

    public int previousClearBit(int from) {
        return scanDown(from, -1);
    }

    public int length() {
        return trimmed() == 0 ? 0 : used * 64 - Long.numberOfLeadingZeros(words[used - 1]);
    }

    public int size() {
        return words.length * 64;
    }

    public boolean isEmpty() {
        return trimmed() == 0;
    }

    public int cardinality() {
        int count = 0;
        for (int i = 0; i < used; i++) count += Long.bitCount(words[i]);
        return count;
    }

    public boolean intersects(BitSet other) {
        for (int i = 0; i < used; i++) {
            if ((words[i] & other.word(i)) != 0) return true;
        }
        return false;
    }

    public void and(BitSet other) {
        for (int i = 0; i < used; i++) words[i] &= other.word(i);
    }

    public void andNot(BitSet other) {
        for (int i = 0; i < used; i++) words[i] &= ~other.word(i);
    }

    public void or(BitSet other) {
        use(other.trimmed());
        for (int i = 0; i < other.used; i++) words[i] |= other.words[i];
    }

    public void xor(BitSet other) {
        use(other.trimmed());
        for (int i = 0; i < other.used; i++) words[i] ^= other.words[i];
    }

    public long[] toLongArray() {
        return Arrays.copyOf(words, trimmed());
    }

    public byte[] toByteArray() {
        byte[] bytes = new byte[(length() + 7) / 8];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (words[i / 8] >>> i % 8 * 8);
        return bytes;
    }

    public IntStream stream() {
        return IntStream.iterate(nextSetBit(0), bit -> bit >= 0, bit -> nextSetBit(bit + 1));
    }

    public boolean equals(Object other) {
        return other instanceof BitSet that && Arrays.equals(words, 0, trimmed(), that.words, 0, that.trimmed());
    }

    public int hashCode() {
        long hash = 1234;
        for (int i = 0; i < used; i++) hash ^= words[i] * (i + 1);
        return Long.hashCode(hash);
    }

    public Object clone() {
        try {
            BitSet copy = (BitSet) super.clone();
            copy.words = words.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int bit = nextSetBit(0); bit >= 0; bit = nextSetBit(bit + 1)) text.add(Integer.toString(bit));
        return text.toString();
    }
}
