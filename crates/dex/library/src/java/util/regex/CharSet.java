package java.util.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** A set of code points: a bitmap for ASCII, and a predicate for the rest. */
final class CharSet implements IntPredicate {
    private final long low;
    private final long high;
    private final IntPredicate rest;

    private CharSet(long low, long high, IntPredicate rest) {
        this.low = low;
        this.high = high;
        this.rest = rest;
    }

    static CharSet of(IntPredicate member) {
        long low = 0;
        long high = 0;
        for (int c = 0; c < 64; c++) {
            if (member.test(c)) low |= 1L << c;
            if (member.test(c + 64)) high |= 1L << c;
        }
        return new CharSet(low, high, member);
    }

    private static long bits(int first, int last) {
        return first > 63 || last < 0 ? 0 : -1L << Math.max(first, 0) & -1L >>> 63 - Math.min(last, 63);
    }

    static CharSet range(int first, int last) {
        return new CharSet(
                bits(first, last), bits(first - 64, last - 64), last < 128 ? null : c -> c >= first && c <= last);
    }

    /** The union of ranges, each given by two characters. */
    static CharSet ranges(String pairs) {
        List<CharSet> parts = new ArrayList<>();
        for (int i = 0; i < pairs.length(); i += 2) parts.add(range(pairs.charAt(i), pairs.charAt(i + 1)));
        return union(parts);
    }

    static CharSet union(List<CharSet> parts) {
        long low = 0;
        long high = 0;
        List<IntPredicate> wide = new ArrayList<>();
        for (CharSet part : parts) {
            low |= part.low;
            high |= part.high;
            if (part.rest != null) wide.add(part.rest);
        }
        IntPredicate[] tests = wide.toArray(new IntPredicate[0]);
        return new CharSet(low, high, tests.length == 0 ? null : c -> {
            for (IntPredicate test : tests) {
                if (test.test(c)) return true;
            }
            return false;
        });
    }

    static CharSet intersection(List<CharSet> parts) {
        if (parts.size() == 1) return parts.get(0);
        parts.replaceAll(CharSet::complement);
        return union(parts).complement();
    }

    CharSet complement() {
        return new CharSet(~low, ~high, c -> rest == null || !rest.test(c));
    }

    /** This set and the other cases of its letters, as far as the flags ask. */
    CharSet folded(int flags) {
        if ((flags & Pattern.CASE_INSENSITIVE) == 0) return this;
        if ((flags & Pattern.UNICODE_CASE) != 0)
            return of(c -> test(c) || test(Character.toUpperCase(c)) || test(fold(c, flags)));
        long letters = (high | high >>> 32) & 0x7fffffeL;
        return new CharSet(low, high | letters | letters << 32, rest);
    }

    /** One representative for all the cases of a letter. */
    static int fold(int c, int flags) {
        if ((flags & Pattern.CASE_INSENSITIVE) == 0) return c;
        if ((flags & Pattern.UNICODE_CASE) != 0) return Character.toLowerCase(Character.toUpperCase(c));
        return c >= 'A' && c <= 'Z' ? c + 32 : c;
    }

    public boolean test(int c) {
        if (c < 128) return ((c < 64 ? low : high) >>> c & 1) != 0;
        return rest != null && rest.test(c);
    }
}
