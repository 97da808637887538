package java.lang;

import seaglass.Bulk;
import seaglass.Bytes;

/**
 * Operations on the characters of strings and builders. These are a byte array and a coder, which is the shift from a
 * count of characters to a count of bytes: Latin-1 takes one byte for each, and UTF-16 two, the low one first.
 */
final class Text {
    static final byte LATIN1 = 0;
    static final byte UTF16 = 1;

    /** The most bytes that an array may be asked to hold. */
    static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Text() {}

    static char get(byte[] value, int coder, int index) {
        return coder == LATIN1 ? (char) (value[index] & 0xff) : Bytes.getChar(value, index << 1);
    }

    static void put(byte[] value, int coder, int index, char c) {
        if (coder == LATIN1) value[index] = (byte) c;
        else Bytes.putChar(value, index << 1, c);
    }

    static byte[] allocate(long length, int coder) {
        if (length << coder > MAX_BYTES) throw new OutOfMemoryError("Required length exceeds implementation limit");
        return new byte[(int) length << coder];
    }

    /** Copies characters, each of which must fit the target's coder. */
    static void copy(byte[] from, int fromCoder, int start, byte[] to, int toCoder, int at, int count) {
        if (fromCoder == toCoder) {
            System.arraycopy(from, start << toCoder, to, at << toCoder, count << toCoder);
        } else {
            for (int i = 0; i < count; i++) put(to, toCoder, at + i, get(from, fromCoder, start + i));
        }
    }

    static void copy(char[] from, int start, byte[] to, int coder, int at, int count) {
        if (coder == LATIN1 && count >= Bulk.WORTHWHILE) {
            Bulk.narrow(from, start, to, at, count);
        } else if (coder == LATIN1) {
            for (int i = 0; i < count; i++) to[at + i] = (byte) from[start + i];
        } else {
            for (int i = 0; i < count; i++) Bytes.putChar(to, at + i << 1, from[start + i]);
        }
    }

    static void copy(byte[] from, int coder, int start, char[] to, int at, int count) {
        if (coder == LATIN1 && count >= Bulk.WORTHWHILE) {
            Bulk.widen(from, start, to, at, count);
        } else if (coder == LATIN1) {
            for (int i = 0; i < count; i++) to[at + i] = (char) (from[start + i] & 0xff);
        } else {
            for (int i = 0; i < count; i++) to[at + i] = Bytes.getChar(from, start + i << 1);
        }
    }

    /** The narrowest coder that holds these characters. */
    static byte coderOf(char[] chars, int start, int count) {
        if (count >= Bulk.WORTHWHILE) return Bulk.fitLatin1(chars, start, count) ? LATIN1 : UTF16;
        int bits = 0;
        for (int i = 0; i < count; i++) bits |= chars[start + i];
        return bits > 0xff ? UTF16 : LATIN1;
    }

    /** Makes a string of a copy of these characters, with the narrowest coder. */
    static String slice(byte[] value, int coder, int start, int count) {
        byte narrowest = LATIN1;
        if (coder == UTF16) {
            for (int i = 0; i < count && narrowest == LATIN1; i++) {
                if (value[(start + i << 1) + 1] != 0) narrowest = UTF16;
            }
        }
        byte[] copy = new byte[count << narrowest];
        copy(value, coder, start, copy, narrowest, 0, count);
        return new String(copy, narrowest);
    }

    static boolean isAscii(byte[] bytes, int start, int end) {
        long bits = 0;
        for (; start <= end - 8; start += 8) bits |= Bytes.getLong(bytes, start);
        for (; start < end; start++) bits |= bytes[start];
        return (bits & HIGH_BITS) == 0;
    }

    /** How many of the first {@code count} bytes are the same in both ranges. */
    static int sharedBytes(byte[] a, int aStart, byte[] b, int bStart, int count) {
        int i = 0;
        for (; i <= count - 8; i += 8) {
            long difference = Bytes.getLong(a, aStart + i) ^ Bytes.getLong(b, bStart + i);
            if (difference != 0) return i + (Long.numberOfTrailingZeros(difference) >> 3);
        }
        while (i < count && a[aStart + i] == b[bStart + i]) i++;
        return i;
    }

    /** Compares {@code count} characters, giving the difference of the first pair that differs. */
    static int compare(byte[] a, int aCoder, int aStart, byte[] b, int bCoder, int bStart, int count) {
        int i = aCoder != bCoder ? 0 : sharedBytes(a, aStart << aCoder, b, bStart << aCoder, count << aCoder) >> aCoder;
        for (; i < count; i++) {
            int difference = get(a, aCoder, aStart + i) - get(b, bCoder, bStart + i);
            if (difference != 0) return difference;
        }
        return 0;
    }

    static int indexOf(byte[] value, int coder, char c, int from, int end) {
        if (coder == LATIN1) {
            if (c > 0xff) return -1;
            for (long pattern = c * LOW_BITS; from <= end - 8; from += 8) {
                long word = Bytes.getLong(value, from) ^ pattern;
                long zeros = word - LOW_BITS & ~word & HIGH_BITS;
                if (zeros != 0) return from + (Long.numberOfTrailingZeros(zeros) >> 3);
            }
        }
        for (; from < end; from++) {
            if (get(value, coder, from) == c) return from;
        }
        return -1;
    }

    static int indexOf(byte[] value, int coder, int length, String part, int from) {
        int count = part.length();
        from = Math.max(0, Math.min(from, length));
        if (count == 0) return from;
        char first = part.charAt(0);
        for (; (from = indexOf(value, coder, first, from, length - count + 1)) >= 0; from++) {
            if (compare(value, coder, from + 1, part.value, part.coder, 1, count - 1) == 0) return from;
        }
        return -1;
    }

    static int lastIndexOf(byte[] value, int coder, int length, String part, int from) {
        int count = part.length();
        for (int i = Math.min(from, length - count); i >= 0; i--) {
            if (compare(value, coder, i, part.value, part.coder, 0, count) == 0) return i;
        }
        return -1;
    }

    static void checkRange(int begin, int end, int length) {
        if ((begin | end - begin | end | length - end) < 0) throw badRange("begin", begin, "end", end, length);
    }

    static void checkSlice(int offset, int count, int length) {
        if ((offset | count) < 0 || offset > length - count) throw badRange("offset", offset, "count", count, length);
    }

    static StringIndexOutOfBoundsException badRange(String first, int a, String second, int b, int length) {
        return new StringIndexOutOfBoundsException(first + " " + a + ", " + second + " " + b + ", length " + length);
    }

    static StringIndexOutOfBoundsException badIndex(String name, int index, int length) {
        return new StringIndexOutOfBoundsException(name + " " + index + ", length " + length);
    }
}
