package java.lang;

/** Writes and reads integers as text. */
final class Digits {
    private Digits() {}

    /** The length of a number in decimal, with its sign. */
    static int length(long number) {
        int length = number < 0 ? 2 : 1;
        // Every magnitude has a negative form, which is not so of the positive one.
        long negative = number < 0 ? number : -number;
        for (long bound = -10; negative <= bound; bound *= 10) {
            length++;
            if (bound < Long.MIN_VALUE / 10) break;
        }
        return length;
    }

    /** Writes a number in decimal so that it stops just before {@code end}. */
    static void write(long number, byte[] target, int end) {
        long wide = number < 0 ? number : -number;
        for (; wide < -Integer.MAX_VALUE; wide /= 10) target[--end] = (byte) ('0' - wide % 10);
        long rest = -wide;
        do {
            // This is a division by ten, exact below 2^32.
            long tens = rest * 0xcccccccdL >>> 35;
            target[--end] = (byte) ('0' + rest - tens * 10);
            rest = tens;
        } while (rest != 0);
        if (number < 0) target[end - 1] = '-';
    }

    static String decimal(long number) {
        byte[] text = new byte[length(number)];
        write(number, text, text.length);
        return new String(text, Text.LATIN1);
    }

    static String signed(long number, int radix) {
        if (radix == 10 || !isRadix(radix)) return decimal(number);
        return number < 0 ? "-".concat(unsigned(-number, radix)) : unsigned(number, radix);
    }

    static String unsigned(long number, int radix) {
        if (!isRadix(radix)) radix = 10;
        if (Integer.bitCount(radix) == 1) return bits(number, Integer.numberOfTrailingZeros(radix));
        byte[] text = new byte[64];
        int start = text.length;
        do {
            long quotient = Long.divideUnsigned(number, radix);
            text[--start] = symbol((int) (number - quotient * radix));
            number = quotient;
        } while (number != 0);
        return Text.slice(text, Text.LATIN1, start, text.length - start);
    }

    /** An unsigned number in a radix whose digits are {@code width} bits each. */
    static String bits(long number, int width) {
        byte[] text = new byte[(63 - Long.numberOfLeadingZeros(number | 1)) / width + 1];
        for (int i = text.length - 1; i >= 0; i--, number >>>= width) text[i] = symbol((int) number & (1 << width) - 1);
        return new String(text, Text.LATIN1);
    }

    static byte symbol(int digit) { return (byte) (digit < 10 ? '0' + digit : 'a' - 10 + digit); }
    static boolean isRadix(int radix) { return radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX; }

    /** Parses a number from {@code -max - 1} to {@code max}. */
    static long parse(String text, int radix, long max) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (!isRadix(radix)) {
            String side = radix < Character.MIN_RADIX ? " less than Character.MIN_RADIX"
                    : " greater than Character.MAX_RADIX";
            throw new NumberFormatException("radix " + radix + side);
        }
        int length = text.length();
        char first = length == 0 ? 0 : text.charAt(0);
        int i = first == '-' || first == '+' ? 1 : 0;
        if (i == length) throw malformed(text, radix);
        long negative = 0;
        for (; i < length; i++) {
            int digit = Character.digit(text.charAt(i), radix);
            if (digit < 0 || negative < Long.MIN_VALUE / 64 && negative < (Long.MIN_VALUE + digit) / radix) {
                throw malformed(text, radix);
            }
            negative = negative * radix - digit;
        }
        if (negative < (first == '-' ? -max - 1 : -max)) throw malformed(text, radix);
        return first == '-' ? negative : -negative;
    }

    static long parseUnsigned(String text, int radix, String type, long max) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (text.startsWith("-")) {
            throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        }
        long number;
        boolean fits = true;
        if (text.length() <= 12) {
            number = parse(text, radix, Long.MAX_VALUE);
        } else {
            long head = parse(text.substring(0, text.length() - 1), radix, Long.MAX_VALUE);
            int last = Character.digit(text.charAt(text.length() - 1), radix);
            if (last < 0) throw new NumberFormatException("Bad digit at end of " + text);
            fits = head <= Long.divideUnsigned(-1L - last, radix);
            number = head * radix + last;
        }
        if (fits && Long.compareUnsigned(number, max) <= 0) return number;
        throw new NumberFormatException("String value " + text + " exceeds range of unsigned " + type + ".");
    }

    /** Parses a number whose prefix gives its radix. */
    static long decode(String text, long max) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        int sign = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
        int prefix = 0;
        int radix = 16;
        if (text.regionMatches(true, sign, "0x", 0, 2)) prefix = 2;
        else if (text.startsWith("#", sign)) prefix = 1;
        else radix = text.startsWith("0", sign) && text.length() > sign + 1 ? 8 : 10;
        String digits = text.substring(sign + (radix == 8 ? 1 : prefix));
        if (digits.startsWith("-") || digits.startsWith("+")) {
            throw new NumberFormatException("Sign character in wrong position");
        }
        return parse(text.charAt(0) == '-' ? "-" + digits : digits, radix, max);
    }

    static int parseNarrow(String text, int radix, int max) {
        int number = Integer.parseInt(text, radix);
        if (number >= -max - 1 && number <= max) return number;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }

    static int decodeNarrow(String text, int max) {
        int number = Integer.decode(text);
        if (number >= -max - 1 && number <= max) return number;
        throw new NumberFormatException("Value " + number + " out of range from input " + text);
    }

    static NumberFormatException malformed(String text, int radix) {
        return new NumberFormatException("For input string: \"" + text + "\""
                + (radix == 10 ? "" : " under radix " + radix));
    }
}
