package java.lang;

import java.io.Serializable;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import seaglass.Unicode;

/**
 * A boxed {@code char}, and the properties of code points. ASCII is answered here, and the rest by the host's tables.
 */
public final class Character implements Serializable, Comparable<Character> {
    private static final long serialVersionUID = 3786198910865385080L;

    public static final int MIN_RADIX = 2, MAX_RADIX = 36, SIZE = 16, BYTES = 2;
    public static final char MIN_VALUE = 0, MAX_VALUE = 0xffff;
    public static final char MIN_HIGH_SURROGATE = 0xd800, MAX_HIGH_SURROGATE = 0xdbff;
    public static final char MIN_LOW_SURROGATE = 0xdc00, MAX_LOW_SURROGATE = 0xdfff;
    public static final char MIN_SURROGATE = MIN_HIGH_SURROGATE, MAX_SURROGATE = MAX_LOW_SURROGATE;
    public static final int MIN_CODE_POINT = 0, MIN_SUPPLEMENTARY_CODE_POINT = 0x10000, MAX_CODE_POINT = 0x10ffff;
    public static final Class<Character> TYPE = (Class<Character>) Class.primitive('C');

    public static final byte UNASSIGNED = 0, UPPERCASE_LETTER = 1, LOWERCASE_LETTER = 2, TITLECASE_LETTER = 3,
        MODIFIER_LETTER = 4, OTHER_LETTER = 5, NON_SPACING_MARK = 6, ENCLOSING_MARK = 7, COMBINING_SPACING_MARK = 8,
        DECIMAL_DIGIT_NUMBER = 9, LETTER_NUMBER = 10, OTHER_NUMBER = 11, SPACE_SEPARATOR = 12, LINE_SEPARATOR = 13,
        PARAGRAPH_SEPARATOR = 14, CONTROL = 15, FORMAT = 16, PRIVATE_USE = 18, SURROGATE = 19, DASH_PUNCTUATION = 20,
        START_PUNCTUATION = 21, END_PUNCTUATION = 22, CONNECTOR_PUNCTUATION = 23, OTHER_PUNCTUATION = 24,
        MATH_SYMBOL = 25, CURRENCY_SYMBOL = 26, MODIFIER_SYMBOL = 27, OTHER_SYMBOL = 28,
        INITIAL_QUOTE_PUNCTUATION = 29, FINAL_QUOTE_PUNCTUATION = 30;

    public static final byte DIRECTIONALITY_UNDEFINED = -1, DIRECTIONALITY_LEFT_TO_RIGHT = 0,
        DIRECTIONALITY_RIGHT_TO_LEFT = 1, DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC = 2, DIRECTIONALITY_EUROPEAN_NUMBER = 3,
        DIRECTIONALITY_EUROPEAN_NUMBER_SEPARATOR = 4, DIRECTIONALITY_EUROPEAN_NUMBER_TERMINATOR = 5,
        DIRECTIONALITY_ARABIC_NUMBER = 6, DIRECTIONALITY_COMMON_NUMBER_SEPARATOR = 7,
        DIRECTIONALITY_NONSPACING_MARK = 8, DIRECTIONALITY_BOUNDARY_NEUTRAL = 9,
        DIRECTIONALITY_PARAGRAPH_SEPARATOR = 10, DIRECTIONALITY_SEGMENT_SEPARATOR = 11, DIRECTIONALITY_WHITESPACE = 12,
        DIRECTIONALITY_OTHER_NEUTRALS = 13, DIRECTIONALITY_LEFT_TO_RIGHT_EMBEDDING = 14,
        DIRECTIONALITY_LEFT_TO_RIGHT_OVERRIDE = 15, DIRECTIONALITY_RIGHT_TO_LEFT_EMBEDDING = 16,
        DIRECTIONALITY_RIGHT_TO_LEFT_OVERRIDE = 17, DIRECTIONALITY_POP_DIRECTIONAL_FORMAT = 18,
        DIRECTIONALITY_LEFT_TO_RIGHT_ISOLATE = 19, DIRECTIONALITY_RIGHT_TO_LEFT_ISOLATE = 20,
        DIRECTIONALITY_FIRST_STRONG_ISOLATE = 21, DIRECTIONALITY_POP_DIRECTIONAL_ISOLATE = 22;

    // Sets of categories, a bit for each.
    private static final int LETTERS = 1 << UPPERCASE_LETTER | 1 << LOWERCASE_LETTER | 1 << TITLECASE_LETTER
        | 1 << MODIFIER_LETTER | 1 << OTHER_LETTER;
    private static final int SEPARATORS = 1 << SPACE_SEPARATOR | 1 << LINE_SEPARATOR | 1 << PARAGRAPH_SEPARATOR;
    private static final int NAME_STARTS = LETTERS | 1 << LETTER_NUMBER;
    private static final int NAME_PARTS = NAME_STARTS | 1 << DECIMAL_DIGIT_NUMBER | 1 << CONNECTOR_PUNCTUATION
        | 1 << NON_SPACING_MARK | 1 << COMBINING_SPACING_MARK;

    private final char value;

    public Character(char value) { this.value = value; }

    static final class Small {
        static final Character[] BOXES = new Character[128];

        static {
            for (char c = 0; c < BOXES.length; c++) BOXES[c] = new Character(c);
        }
    }

    public static Character valueOf(char c) { return c < 128 ? Small.BOXES[c] : new Character(c); }
    public char charValue() { return value; }
    @Override public String toString() { return toString(value); }
    @Override public int hashCode() { return value; }
    @Override public boolean equals(Object other) { return other instanceof Character that && value == that.value; }
    @Override public int compareTo(Character other) { return value - other.value; }

    public static String toString(char c) { return String.valueOf(c); }
    public static String toString(int codePoint) { return new String(toChars(codePoint)); }
    public static int hashCode(char c) { return c; }
    public static int compare(char a, char b) { return a - b; }
    public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }

    public static boolean isValidCodePoint(int c) { return c >= 0 && c <= MAX_CODE_POINT; }
    public static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }

    public static boolean isSupplementaryCodePoint(int c) {
        return c >= MIN_SUPPLEMENTARY_CODE_POINT && c <= MAX_CODE_POINT;
    }

    public static boolean isHighSurrogate(char c) { return (c & 0xfc00) == MIN_HIGH_SURROGATE; }
    public static boolean isLowSurrogate(char c) { return (c & 0xfc00) == MIN_LOW_SURROGATE; }
    public static boolean isSurrogate(char c) { return (c & 0xf800) == MIN_SURROGATE; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static int charCount(int c) { return c >= MIN_SUPPLEMENTARY_CODE_POINT ? 2 : 1; }

    public static char highSurrogate(int c) {
        return (char) (MIN_HIGH_SURROGATE + (c - MIN_SUPPLEMENTARY_CODE_POINT >>> 10));
    }

    public static char lowSurrogate(int c) { return (char) (MIN_LOW_SURROGATE | c & 0x3ff); }

    public static int toCodePoint(char high, char low) {
        return MIN_SUPPLEMENTARY_CODE_POINT + (high - MIN_HIGH_SURROGATE << 10) + (low - MIN_LOW_SURROGATE);
    }

    public static char[] toChars(int c) {
        char[] chars = new char[charCount(c)];
        toChars(c, chars, 0);
        return chars;
    }

    public static int toChars(int c, char[] target, int at) {
        if (isBmpCodePoint(c)) {
            target[at] = (char) c;
            return 1;
        }
        if (!isValidCodePoint(c)) {
            throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
        }
        target[at + 1] = lowSurrogate(c);
        target[at] = highSurrogate(c);
        return 2;
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        if (!isHighSurrogate(c) || index + 1 == text.length() || !isLowSurrogate(text.charAt(index + 1))) return c;
        return toCodePoint(c, text.charAt(index + 1));
    }

    public static int codePointBefore(CharSequence text, int index) {
        char c = text.charAt(index - 1);
        if (!isLowSurrogate(c) || index == 1 || !isHighSurrogate(text.charAt(index - 2))) return c;
        return toCodePoint(text.charAt(index - 2), c);
    }

    public static int codePointAt(char[] chars, int index, int limit) {
        Objects.checkFromToIndex(index + 1, limit, chars.length);
        char c = chars[index];
        return index + 1 < limit && isSurrogatePair(c, chars[index + 1]) ? toCodePoint(c, chars[index + 1]) : c;
    }

    public static int codePointBefore(char[] chars, int index, int start) {
        Objects.checkFromToIndex(start, index - 1, chars.length);
        char c = chars[index - 1];
        return index - 1 > start && isSurrogatePair(chars[index - 2], c) ? toCodePoint(chars[index - 2], c) : c;
    }

    public static int codePointAt(char[] chars, int index) { return codePointAt(chars, index, chars.length); }
    public static int codePointBefore(char[] chars, int index) { return codePointBefore(chars, index, 0); }

    public static int codePointCount(char[] chars, int offset, int count) {
        return codePointCount(CharBuffer.wrap(chars, offset, count), 0, count);
    }

    public static int codePointCount(CharSequence text, int begin, int end) {
        if (begin < 0 || begin > end || end > text.length()) throw new IndexOutOfBoundsException();
        int count = end - begin;
        for (int i = begin + 1; i < end; i++) {
            if (isSurrogatePair(text.charAt(i - 1), text.charAt(i))) count--;
        }
        return count;
    }

    public static int offsetByCodePoints(CharSequence text, int index, int offset) {
        if (index < 0 || index > text.length()) throw new IndexOutOfBoundsException();
        for (; offset > 0 && index < text.length(); offset--) index += charCount(codePointAt(text, index));
        for (; offset < 0 && index > 0; offset++) index -= charCount(codePointBefore(text, index));
        if (offset != 0) throw new IndexOutOfBoundsException();
        return index;
    }

    public static int offsetByCodePoints(char[] chars, int start, int count, int index, int offset) {
        return start + offsetByCodePoints(CharBuffer.wrap(chars, start, count), index - start, offset);
    }

    private static boolean within(int c, int first, int last) { return c >= first && c <= last; }
    private static boolean isIn(int categories, int c) { return (categories >> getType(c) & 1) != 0; }
    private static boolean has(int flag, int c) { return (Unicode.properties(c) & flag) != 0; }

    public static int getType(int c) {
        if (within(c, 'a', 'z')) return LOWERCASE_LETTER;
        if (within(c, 'A', 'Z')) return UPPERCASE_LETTER;
        return within(c, '0', '9') ? DECIMAL_DIGIT_NUMBER : Unicode.properties(c) & Unicode.CATEGORY;
    }

    public static boolean isLowerCase(int c) { return c < 0x80 ? within(c, 'a', 'z') : has(Unicode.LOWERCASE, c); }
    public static boolean isUpperCase(int c) { return c < 0x80 ? within(c, 'A', 'Z') : has(Unicode.UPPERCASE, c); }
    public static boolean isTitleCase(int c) { return getType(c) == TITLECASE_LETTER; }
    public static boolean isDigit(int c) { return c < 0x80 ? within(c, '0', '9') : getType(c) == DECIMAL_DIGIT_NUMBER; }
    public static boolean isDefined(int c) { return getType(c) != UNASSIGNED; }
    public static boolean isLetter(int c) { return c < 0x80 ? within(c | 0x20, 'a', 'z') : isIn(LETTERS, c); }
    public static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    public static boolean isAlphabetic(int c) { return c < 0x80 ? isLetter(c) : has(Unicode.ALPHABETIC, c); }

    public static byte getDirectionality(int c) {
        return isDefined(c) ? (byte) Unicode.directionality(c) : DIRECTIONALITY_UNDEFINED;
    }

    public static boolean isSpaceChar(int c) { return c < 0x80 ? c == ' ' : isIn(SEPARATORS, c); }
    public static boolean isISOControl(int c) { return within(c, 0, 0x1f) || within(c, 0x7f, 0x9f); }
    public static boolean isUnicodeIdentifierStart(int c) { return isIn(NAME_STARTS, c); }
    public static boolean isUnicodeIdentifierPart(int c) { return isIn(NAME_PARTS, c) || isIdentifierIgnorable(c); }

    public static boolean isIdentifierIgnorable(int c) {
        return isISOControl(c) ? !isWhitespace(c) : c >= 0x80 && getType(c) == FORMAT;
    }

    public static boolean isWhitespace(int c) {
        if (c < 0x80) return c <= ' ' && (c >= 0x1c || within(c, '\t', '\r'));
        return c != 0xa0 && c != 0x2007 && c != 0x202f && isIn(SEPARATORS, c);
    }

    public static boolean isJavaIdentifierStart(int c) {
        if (c < 0x80) return isLetter(c) || c == '_' || c == '$';
        return isIn(NAME_STARTS | 1 << CURRENCY_SYMBOL | 1 << CONNECTOR_PUNCTUATION, c);
    }

    public static boolean isJavaIdentifierPart(int c) {
        boolean visible = c < 0x80 ? isJavaIdentifierStart(c) || isDigit(c)
                : isIn(NAME_PARTS | 1 << CURRENCY_SYMBOL, c);
        return visible || isIdentifierIgnorable(c);
    }

    public static boolean isIdeographic(int c) {
        if (c == 0x3006) return true;
        UnicodeScript script = isValidCodePoint(c) && isIn(1 << OTHER_LETTER | 1 << LETTER_NUMBER, c)
                ? UnicodeScript.of(c) : null;
        return script == UnicodeScript.HAN || script == UnicodeScript.TANGUT || script == UnicodeScript.NUSHU
            || script == UnicodeScript.KHITAN_SMALL_SCRIPT;
    }

    public static int toLowerCase(int c) {
        if (c < 0x80) return within(c, 'A', 'Z') ? c + 0x20 : c;
        int[] mapped = new int[3];
        Unicode.convertCase(c, false, mapped);
        return mapped[0];
    }

    public static int toUpperCase(int c) {
        if (c < 0x80) return within(c, 'a', 'z') ? c - 0x20 : c;
        int[] mapped = new int[3];
        if (Unicode.convertCase(c, true, mapped) == 1) return mapped[0];
        // Of the letters that expand, only the Greek ones with an iota below have a single capital as well.
        if (within(c, 0x1f80, 0x1faf)) return c | 8;
        return c == 0x1fb3 || c == 0x1fc3 || c == 0x1ff3 ? c + 9 : c;
    }

    public static int toTitleCase(int c) {
        if (within(c, 0x1c4, 0x1cc)) return c - (c - 0x1c4) % 3 + 1;
        if (within(c, 0x1f1, 0x1f3)) return 0x1f2;
        boolean georgian = within(c, 0x10d0, 0x10ff);
        return georgian ? c : toUpperCase(c);
    }

    public static int digit(int c, int radix) {
        int digit = within(c, '0', '9') ? c - '0' : letterOrWideDigit(c);
        return digit < radix && Digits.isRadix(radix) ? digit : -1;
    }

    private static int letterOrWideDigit(int c) {
        if (within(c, 0xff21, 0xff5a)) c -= 0xff21 - 'A';
        if (c < 0x80) return isLetter(c) ? (c | 0x20) - 'a' + 10 : -1;
        if (!isDigit(c)) return -1;
        // Unicode keeps decimal digits in whole runs of ten.
        int first = c;
        while (isDigit(first - 1)) first--;
        return (c - first) % 10;
    }

    /** Knows digits, Latin letters, superscripts, subscripts and Roman numerals; other numbers give -2. */
    public static int getNumericValue(int c) {
        int digit = digit(c, MAX_RADIX);
        if (digit >= 0 || !isIn(1 << LETTER_NUMBER | 1 << OTHER_NUMBER, c)) return digit;
        if (within(c, 0x2160, 0x217f)) return (c & 15) < 12 ? (c & 15) + 1 : new int[] {50, 100, 500, 1000}[c & 3];
        if (within(c, 0x2460, 0x249b)) return (c - 0x2460) % 20 + 1;
        if (c == 0xb2 || c == 0xb3 || within(c, 0x2070, 0x2089)) return c & 15;
        return c == 0xb9 ? 1 : -2;
    }

    public static char forDigit(int digit, int radix) {
        return digit >= 0 && digit < radix && Digits.isRadix(radix) ? (char) Digits.symbol(digit) : 0;
    }

    public static int getType(char c) { return getType((int) c); }
    public static boolean isLowerCase(char c) { return isLowerCase((int) c); }
    public static boolean isUpperCase(char c) { return isUpperCase((int) c); }
    public static boolean isTitleCase(char c) { return isTitleCase((int) c); }
    public static boolean isDigit(char c) { return isDigit((int) c); }
    public static boolean isDefined(char c) { return isDefined((int) c); }
    public static boolean isLetter(char c) { return isLetter((int) c); }
    public static boolean isLetterOrDigit(char c) { return isLetterOrDigit((int) c); }
    public static byte getDirectionality(char c) { return getDirectionality((int) c); }
    public static boolean isSpaceChar(char c) { return isSpaceChar((int) c); }
    public static boolean isWhitespace(char c) { return isWhitespace((int) c); }
    public static boolean isISOControl(char c) { return isISOControl((int) c); }
    public static boolean isJavaIdentifierStart(char c) { return isJavaIdentifierStart((int) c); }
    public static boolean isJavaIdentifierPart(char c) { return isJavaIdentifierPart((int) c); }
    public static boolean isUnicodeIdentifierStart(char c) { return isUnicodeIdentifierStart((int) c); }
    public static boolean isUnicodeIdentifierPart(char c) { return isUnicodeIdentifierPart((int) c); }
    public static boolean isIdentifierIgnorable(char c) { return isIdentifierIgnorable((int) c); }
    public static char toLowerCase(char c) { return (char) toLowerCase((int) c); }
    public static char toUpperCase(char c) { return (char) toUpperCase((int) c); }
    public static char toTitleCase(char c) { return (char) toTitleCase((int) c); }
    public static int digit(char c, int radix) { return digit((int) c, radix); }
    public static int getNumericValue(char c) { return getNumericValue((int) c); }
    @Deprecated public static boolean isJavaLetter(char c) { return isJavaIdentifierStart(c); }
    @Deprecated public static boolean isJavaLetterOrDigit(char c) { return isJavaIdentifierPart(c); }
    @Deprecated public static boolean isSpace(char c) { return " \t\n\f\r".indexOf(c) >= 0; }

    /** A named set of characters. */
    public static class Subset {
        private final String name;

        protected Subset(String name) { this.name = Objects.requireNonNull(name, "name"); }

        @Override public final String toString() { return name; }
    }

    /** Unicode's blocks: those of the basic plane, of pictographs and of ideographs. */
    public static final class UnicodeBlock extends Subset {
        private static final List<UnicodeBlock> ALL = new ArrayList<>();

        public static final UnicodeBlock
            BASIC_LATIN = new UnicodeBlock("BASIC_LATIN", 0x0, 0x7f),
            LATIN_1_SUPPLEMENT = new UnicodeBlock("LATIN_1_SUPPLEMENT", 0x80, 0xff),
            LATIN_EXTENDED_A = new UnicodeBlock("LATIN_EXTENDED_A", 0x100, 0x17f),
            LATIN_EXTENDED_B = new UnicodeBlock("LATIN_EXTENDED_B", 0x180, 0x24f),
            IPA_EXTENSIONS = new UnicodeBlock("IPA_EXTENSIONS", 0x250, 0x2af),
            SPACING_MODIFIER_LETTERS = new UnicodeBlock("SPACING_MODIFIER_LETTERS", 0x2b0, 0x2ff),
            COMBINING_DIACRITICAL_MARKS = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS", 0x300, 0x36f),
            GREEK = new UnicodeBlock("GREEK", 0x370, 0x3ff),
            CYRILLIC = new UnicodeBlock("CYRILLIC", 0x400, 0x4ff),
            CYRILLIC_SUPPLEMENTARY = new UnicodeBlock("CYRILLIC_SUPPLEMENTARY", 0x500, 0x52f),
            ARMENIAN = new UnicodeBlock("ARMENIAN", 0x530, 0x58f),
            HEBREW = new UnicodeBlock("HEBREW", 0x590, 0x5ff),
            ARABIC = new UnicodeBlock("ARABIC", 0x600, 0x6ff),
            SYRIAC = new UnicodeBlock("SYRIAC", 0x700, 0x74f),
            ARABIC_SUPPLEMENT = new UnicodeBlock("ARABIC_SUPPLEMENT", 0x750, 0x77f),
            THAANA = new UnicodeBlock("THAANA", 0x780, 0x7bf),
            NKO = new UnicodeBlock("NKO", 0x7c0, 0x7ff),
            SAMARITAN = new UnicodeBlock("SAMARITAN", 0x800, 0x83f),
            MANDAIC = new UnicodeBlock("MANDAIC", 0x840, 0x85f),
            SYRIAC_SUPPLEMENT = new UnicodeBlock("SYRIAC_SUPPLEMENT", 0x860, 0x86f),
            ARABIC_EXTENDED_B = new UnicodeBlock("ARABIC_EXTENDED_B", 0x870, 0x89f),
            ARABIC_EXTENDED_A = new UnicodeBlock("ARABIC_EXTENDED_A", 0x8a0, 0x8ff),
            DEVANAGARI = new UnicodeBlock("DEVANAGARI", 0x900, 0x97f),
            BENGALI = new UnicodeBlock("BENGALI", 0x980, 0x9ff),
            GURMUKHI = new UnicodeBlock("GURMUKHI", 0xa00, 0xa7f),
            GUJARATI = new UnicodeBlock("GUJARATI", 0xa80, 0xaff),
            ORIYA = new UnicodeBlock("ORIYA", 0xb00, 0xb7f),
            TAMIL = new UnicodeBlock("TAMIL", 0xb80, 0xbff),
            TELUGU = new UnicodeBlock("TELUGU", 0xc00, 0xc7f),
            KANNADA = new UnicodeBlock("KANNADA", 0xc80, 0xcff),
            MALAYALAM = new UnicodeBlock("MALAYALAM", 0xd00, 0xd7f),
            SINHALA = new UnicodeBlock("SINHALA", 0xd80, 0xdff),
            THAI = new UnicodeBlock("THAI", 0xe00, 0xe7f),
            LAO = new UnicodeBlock("LAO", 0xe80, 0xeff),
            TIBETAN = new UnicodeBlock("TIBETAN", 0xf00, 0xfff),
            MYANMAR = new UnicodeBlock("MYANMAR", 0x1000, 0x109f),
            GEORGIAN = new UnicodeBlock("GEORGIAN", 0x10a0, 0x10ff),
            HANGUL_JAMO = new UnicodeBlock("HANGUL_JAMO", 0x1100, 0x11ff),
            ETHIOPIC = new UnicodeBlock("ETHIOPIC", 0x1200, 0x137f),
            ETHIOPIC_SUPPLEMENT = new UnicodeBlock("ETHIOPIC_SUPPLEMENT", 0x1380, 0x139f),
            CHEROKEE = new UnicodeBlock("CHEROKEE", 0x13a0, 0x13ff),
            UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS = new UnicodeBlock("UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS", 0x1400,
            0x167f),
            OGHAM = new UnicodeBlock("OGHAM", 0x1680, 0x169f),
            RUNIC = new UnicodeBlock("RUNIC", 0x16a0, 0x16ff),
            TAGALOG = new UnicodeBlock("TAGALOG", 0x1700, 0x171f),
            HANUNOO = new UnicodeBlock("HANUNOO", 0x1720, 0x173f),
            BUHID = new UnicodeBlock("BUHID", 0x1740, 0x175f),
            TAGBANWA = new UnicodeBlock("TAGBANWA", 0x1760, 0x177f),
            KHMER = new UnicodeBlock("KHMER", 0x1780, 0x17ff),
            MONGOLIAN = new UnicodeBlock("MONGOLIAN", 0x1800, 0x18af),
            UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS_EXTENDED =
            new UnicodeBlock("UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS_EXTENDED", 0x18b0, 0x18ff),
            LIMBU = new UnicodeBlock("LIMBU", 0x1900, 0x194f),
            TAI_LE = new UnicodeBlock("TAI_LE", 0x1950, 0x197f),
            NEW_TAI_LUE = new UnicodeBlock("NEW_TAI_LUE", 0x1980, 0x19df),
            KHMER_SYMBOLS = new UnicodeBlock("KHMER_SYMBOLS", 0x19e0, 0x19ff),
            BUGINESE = new UnicodeBlock("BUGINESE", 0x1a00, 0x1a1f),
            TAI_THAM = new UnicodeBlock("TAI_THAM", 0x1a20, 0x1aaf),
            COMBINING_DIACRITICAL_MARKS_EXTENDED = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS_EXTENDED", 0x1ab0,
            0x1aff),
            BALINESE = new UnicodeBlock("BALINESE", 0x1b00, 0x1b7f),
            SUNDANESE = new UnicodeBlock("SUNDANESE", 0x1b80, 0x1bbf),
            BATAK = new UnicodeBlock("BATAK", 0x1bc0, 0x1bff),
            LEPCHA = new UnicodeBlock("LEPCHA", 0x1c00, 0x1c4f),
            OL_CHIKI = new UnicodeBlock("OL_CHIKI", 0x1c50, 0x1c7f),
            CYRILLIC_EXTENDED_C = new UnicodeBlock("CYRILLIC_EXTENDED_C", 0x1c80, 0x1c8f),
            GEORGIAN_EXTENDED = new UnicodeBlock("GEORGIAN_EXTENDED", 0x1c90, 0x1cbf),
            SUNDANESE_SUPPLEMENT = new UnicodeBlock("SUNDANESE_SUPPLEMENT", 0x1cc0, 0x1ccf),
            VEDIC_EXTENSIONS = new UnicodeBlock("VEDIC_EXTENSIONS", 0x1cd0, 0x1cff),
            PHONETIC_EXTENSIONS = new UnicodeBlock("PHONETIC_EXTENSIONS", 0x1d00, 0x1d7f),
            PHONETIC_EXTENSIONS_SUPPLEMENT = new UnicodeBlock("PHONETIC_EXTENSIONS_SUPPLEMENT", 0x1d80, 0x1dbf),
            COMBINING_DIACRITICAL_MARKS_SUPPLEMENT = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS_SUPPLEMENT", 0x1dc0,
            0x1dff),
            LATIN_EXTENDED_ADDITIONAL = new UnicodeBlock("LATIN_EXTENDED_ADDITIONAL", 0x1e00, 0x1eff),
            GREEK_EXTENDED = new UnicodeBlock("GREEK_EXTENDED", 0x1f00, 0x1fff),
            GENERAL_PUNCTUATION = new UnicodeBlock("GENERAL_PUNCTUATION", 0x2000, 0x206f),
            SUPERSCRIPTS_AND_SUBSCRIPTS = new UnicodeBlock("SUPERSCRIPTS_AND_SUBSCRIPTS", 0x2070, 0x209f),
            CURRENCY_SYMBOLS = new UnicodeBlock("CURRENCY_SYMBOLS", 0x20a0, 0x20cf),
            COMBINING_MARKS_FOR_SYMBOLS = new UnicodeBlock("COMBINING_MARKS_FOR_SYMBOLS", 0x20d0, 0x20ff),
            LETTERLIKE_SYMBOLS = new UnicodeBlock("LETTERLIKE_SYMBOLS", 0x2100, 0x214f),
            NUMBER_FORMS = new UnicodeBlock("NUMBER_FORMS", 0x2150, 0x218f),
            ARROWS = new UnicodeBlock("ARROWS", 0x2190, 0x21ff),
            MATHEMATICAL_OPERATORS = new UnicodeBlock("MATHEMATICAL_OPERATORS", 0x2200, 0x22ff),
            MISCELLANEOUS_TECHNICAL = new UnicodeBlock("MISCELLANEOUS_TECHNICAL", 0x2300, 0x23ff),
            CONTROL_PICTURES = new UnicodeBlock("CONTROL_PICTURES", 0x2400, 0x243f),
            OPTICAL_CHARACTER_RECOGNITION = new UnicodeBlock("OPTICAL_CHARACTER_RECOGNITION", 0x2440, 0x245f),
            ENCLOSED_ALPHANUMERICS = new UnicodeBlock("ENCLOSED_ALPHANUMERICS", 0x2460, 0x24ff),
            BOX_DRAWING = new UnicodeBlock("BOX_DRAWING", 0x2500, 0x257f),
            BLOCK_ELEMENTS = new UnicodeBlock("BLOCK_ELEMENTS", 0x2580, 0x259f),
            GEOMETRIC_SHAPES = new UnicodeBlock("GEOMETRIC_SHAPES", 0x25a0, 0x25ff),
            MISCELLANEOUS_SYMBOLS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS", 0x2600, 0x26ff),
            DINGBATS = new UnicodeBlock("DINGBATS", 0x2700, 0x27bf),
            MISCELLANEOUS_MATHEMATICAL_SYMBOLS_A = new UnicodeBlock("MISCELLANEOUS_MATHEMATICAL_SYMBOLS_A", 0x27c0,
            0x27ef),
            SUPPLEMENTAL_ARROWS_A = new UnicodeBlock("SUPPLEMENTAL_ARROWS_A", 0x27f0, 0x27ff),
            BRAILLE_PATTERNS = new UnicodeBlock("BRAILLE_PATTERNS", 0x2800, 0x28ff),
            SUPPLEMENTAL_ARROWS_B = new UnicodeBlock("SUPPLEMENTAL_ARROWS_B", 0x2900, 0x297f),
            MISCELLANEOUS_MATHEMATICAL_SYMBOLS_B = new UnicodeBlock("MISCELLANEOUS_MATHEMATICAL_SYMBOLS_B", 0x2980,
            0x29ff),
            SUPPLEMENTAL_MATHEMATICAL_OPERATORS = new UnicodeBlock("SUPPLEMENTAL_MATHEMATICAL_OPERATORS", 0x2a00,
            0x2aff),
            MISCELLANEOUS_SYMBOLS_AND_ARROWS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS_AND_ARROWS", 0x2b00, 0x2bff),
            GLAGOLITIC = new UnicodeBlock("GLAGOLITIC", 0x2c00, 0x2c5f),
            LATIN_EXTENDED_C = new UnicodeBlock("LATIN_EXTENDED_C", 0x2c60, 0x2c7f),
            COPTIC = new UnicodeBlock("COPTIC", 0x2c80, 0x2cff),
            GEORGIAN_SUPPLEMENT = new UnicodeBlock("GEORGIAN_SUPPLEMENT", 0x2d00, 0x2d2f),
            TIFINAGH = new UnicodeBlock("TIFINAGH", 0x2d30, 0x2d7f),
            ETHIOPIC_EXTENDED = new UnicodeBlock("ETHIOPIC_EXTENDED", 0x2d80, 0x2ddf),
            CYRILLIC_EXTENDED_A = new UnicodeBlock("CYRILLIC_EXTENDED_A", 0x2de0, 0x2dff),
            SUPPLEMENTAL_PUNCTUATION = new UnicodeBlock("SUPPLEMENTAL_PUNCTUATION", 0x2e00, 0x2e7f),
            CJK_RADICALS_SUPPLEMENT = new UnicodeBlock("CJK_RADICALS_SUPPLEMENT", 0x2e80, 0x2eff),
            KANGXI_RADICALS = new UnicodeBlock("KANGXI_RADICALS", 0x2f00, 0x2fdf),
            IDEOGRAPHIC_DESCRIPTION_CHARACTERS = new UnicodeBlock("IDEOGRAPHIC_DESCRIPTION_CHARACTERS", 0x2ff0, 0x2fff),
            CJK_SYMBOLS_AND_PUNCTUATION = new UnicodeBlock("CJK_SYMBOLS_AND_PUNCTUATION", 0x3000, 0x303f),
            HIRAGANA = new UnicodeBlock("HIRAGANA", 0x3040, 0x309f),
            KATAKANA = new UnicodeBlock("KATAKANA", 0x30a0, 0x30ff),
            BOPOMOFO = new UnicodeBlock("BOPOMOFO", 0x3100, 0x312f),
            HANGUL_COMPATIBILITY_JAMO = new UnicodeBlock("HANGUL_COMPATIBILITY_JAMO", 0x3130, 0x318f),
            KANBUN = new UnicodeBlock("KANBUN", 0x3190, 0x319f),
            BOPOMOFO_EXTENDED = new UnicodeBlock("BOPOMOFO_EXTENDED", 0x31a0, 0x31bf),
            CJK_STROKES = new UnicodeBlock("CJK_STROKES", 0x31c0, 0x31ef),
            KATAKANA_PHONETIC_EXTENSIONS = new UnicodeBlock("KATAKANA_PHONETIC_EXTENSIONS", 0x31f0, 0x31ff),
            ENCLOSED_CJK_LETTERS_AND_MONTHS = new UnicodeBlock("ENCLOSED_CJK_LETTERS_AND_MONTHS", 0x3200, 0x32ff),
            CJK_COMPATIBILITY = new UnicodeBlock("CJK_COMPATIBILITY", 0x3300, 0x33ff),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_A = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_A", 0x3400, 0x4dbf),
            YIJING_HEXAGRAM_SYMBOLS = new UnicodeBlock("YIJING_HEXAGRAM_SYMBOLS", 0x4dc0, 0x4dff),
            CJK_UNIFIED_IDEOGRAPHS = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS", 0x4e00, 0x9fff),
            YI_SYLLABLES = new UnicodeBlock("YI_SYLLABLES", 0xa000, 0xa48f),
            YI_RADICALS = new UnicodeBlock("YI_RADICALS", 0xa490, 0xa4cf),
            LISU = new UnicodeBlock("LISU", 0xa4d0, 0xa4ff),
            VAI = new UnicodeBlock("VAI", 0xa500, 0xa63f),
            CYRILLIC_EXTENDED_B = new UnicodeBlock("CYRILLIC_EXTENDED_B", 0xa640, 0xa69f),
            BAMUM = new UnicodeBlock("BAMUM", 0xa6a0, 0xa6ff),
            MODIFIER_TONE_LETTERS = new UnicodeBlock("MODIFIER_TONE_LETTERS", 0xa700, 0xa71f),
            LATIN_EXTENDED_D = new UnicodeBlock("LATIN_EXTENDED_D", 0xa720, 0xa7ff),
            SYLOTI_NAGRI = new UnicodeBlock("SYLOTI_NAGRI", 0xa800, 0xa82f),
            COMMON_INDIC_NUMBER_FORMS = new UnicodeBlock("COMMON_INDIC_NUMBER_FORMS", 0xa830, 0xa83f),
            PHAGS_PA = new UnicodeBlock("PHAGS_PA", 0xa840, 0xa87f),
            SAURASHTRA = new UnicodeBlock("SAURASHTRA", 0xa880, 0xa8df),
            DEVANAGARI_EXTENDED = new UnicodeBlock("DEVANAGARI_EXTENDED", 0xa8e0, 0xa8ff),
            KAYAH_LI = new UnicodeBlock("KAYAH_LI", 0xa900, 0xa92f),
            REJANG = new UnicodeBlock("REJANG", 0xa930, 0xa95f),
            HANGUL_JAMO_EXTENDED_A = new UnicodeBlock("HANGUL_JAMO_EXTENDED_A", 0xa960, 0xa97f),
            JAVANESE = new UnicodeBlock("JAVANESE", 0xa980, 0xa9df),
            MYANMAR_EXTENDED_B = new UnicodeBlock("MYANMAR_EXTENDED_B", 0xa9e0, 0xa9ff),
            CHAM = new UnicodeBlock("CHAM", 0xaa00, 0xaa5f),
            MYANMAR_EXTENDED_A = new UnicodeBlock("MYANMAR_EXTENDED_A", 0xaa60, 0xaa7f),
            TAI_VIET = new UnicodeBlock("TAI_VIET", 0xaa80, 0xaadf),
            MEETEI_MAYEK_EXTENSIONS = new UnicodeBlock("MEETEI_MAYEK_EXTENSIONS", 0xaae0, 0xaaff),
            ETHIOPIC_EXTENDED_A = new UnicodeBlock("ETHIOPIC_EXTENDED_A", 0xab00, 0xab2f),
            LATIN_EXTENDED_E = new UnicodeBlock("LATIN_EXTENDED_E", 0xab30, 0xab6f),
            CHEROKEE_SUPPLEMENT = new UnicodeBlock("CHEROKEE_SUPPLEMENT", 0xab70, 0xabbf),
            MEETEI_MAYEK = new UnicodeBlock("MEETEI_MAYEK", 0xabc0, 0xabff),
            HANGUL_SYLLABLES = new UnicodeBlock("HANGUL_SYLLABLES", 0xac00, 0xd7af),
            HANGUL_JAMO_EXTENDED_B = new UnicodeBlock("HANGUL_JAMO_EXTENDED_B", 0xd7b0, 0xd7ff),
            HIGH_SURROGATES = new UnicodeBlock("HIGH_SURROGATES", 0xd800, 0xdb7f),
            HIGH_PRIVATE_USE_SURROGATES = new UnicodeBlock("HIGH_PRIVATE_USE_SURROGATES", 0xdb80, 0xdbff),
            LOW_SURROGATES = new UnicodeBlock("LOW_SURROGATES", 0xdc00, 0xdfff),
            PRIVATE_USE_AREA = new UnicodeBlock("PRIVATE_USE_AREA", 0xe000, 0xf8ff),
            CJK_COMPATIBILITY_IDEOGRAPHS = new UnicodeBlock("CJK_COMPATIBILITY_IDEOGRAPHS", 0xf900, 0xfaff),
            ALPHABETIC_PRESENTATION_FORMS = new UnicodeBlock("ALPHABETIC_PRESENTATION_FORMS", 0xfb00, 0xfb4f),
            ARABIC_PRESENTATION_FORMS_A = new UnicodeBlock("ARABIC_PRESENTATION_FORMS_A", 0xfb50, 0xfdff),
            VARIATION_SELECTORS = new UnicodeBlock("VARIATION_SELECTORS", 0xfe00, 0xfe0f),
            VERTICAL_FORMS = new UnicodeBlock("VERTICAL_FORMS", 0xfe10, 0xfe1f),
            COMBINING_HALF_MARKS = new UnicodeBlock("COMBINING_HALF_MARKS", 0xfe20, 0xfe2f),
            CJK_COMPATIBILITY_FORMS = new UnicodeBlock("CJK_COMPATIBILITY_FORMS", 0xfe30, 0xfe4f),
            SMALL_FORM_VARIANTS = new UnicodeBlock("SMALL_FORM_VARIANTS", 0xfe50, 0xfe6f),
            ARABIC_PRESENTATION_FORMS_B = new UnicodeBlock("ARABIC_PRESENTATION_FORMS_B", 0xfe70, 0xfeff),
            HALFWIDTH_AND_FULLWIDTH_FORMS = new UnicodeBlock("HALFWIDTH_AND_FULLWIDTH_FORMS", 0xff00, 0xffef),
            SPECIALS = new UnicodeBlock("SPECIALS", 0xfff0, 0xffff),
            LINEAR_B_SYLLABARY = new UnicodeBlock("LINEAR_B_SYLLABARY", 0x10000, 0x1007f),
            LINEAR_B_IDEOGRAMS = new UnicodeBlock("LINEAR_B_IDEOGRAMS", 0x10080, 0x100ff),
            AEGEAN_NUMBERS = new UnicodeBlock("AEGEAN_NUMBERS", 0x10100, 0x1013f),
            ANCIENT_GREEK_NUMBERS = new UnicodeBlock("ANCIENT_GREEK_NUMBERS", 0x10140, 0x1018f),
            ANCIENT_SYMBOLS = new UnicodeBlock("ANCIENT_SYMBOLS", 0x10190, 0x101cf),
            PHAISTOS_DISC = new UnicodeBlock("PHAISTOS_DISC", 0x101d0, 0x101ff),
            LYCIAN = new UnicodeBlock("LYCIAN", 0x10280, 0x1029f),
            CARIAN = new UnicodeBlock("CARIAN", 0x102a0, 0x102df),
            COPTIC_EPACT_NUMBERS = new UnicodeBlock("COPTIC_EPACT_NUMBERS", 0x102e0, 0x102ff),
            OLD_ITALIC = new UnicodeBlock("OLD_ITALIC", 0x10300, 0x1032f),
            GOTHIC = new UnicodeBlock("GOTHIC", 0x10330, 0x1034f),
            OLD_PERMIC = new UnicodeBlock("OLD_PERMIC", 0x10350, 0x1037f),
            UGARITIC = new UnicodeBlock("UGARITIC", 0x10380, 0x1039f),
            OLD_PERSIAN = new UnicodeBlock("OLD_PERSIAN", 0x103a0, 0x103df),
            DESERET = new UnicodeBlock("DESERET", 0x10400, 0x1044f),
            SHAVIAN = new UnicodeBlock("SHAVIAN", 0x10450, 0x1047f),
            OSMANYA = new UnicodeBlock("OSMANYA", 0x10480, 0x104af),
            OSAGE = new UnicodeBlock("OSAGE", 0x104b0, 0x104ff),
            ELBASAN = new UnicodeBlock("ELBASAN", 0x10500, 0x1052f),
            CAUCASIAN_ALBANIAN = new UnicodeBlock("CAUCASIAN_ALBANIAN", 0x10530, 0x1056f),
            LINEAR_A = new UnicodeBlock("LINEAR_A", 0x10600, 0x1077f),
            CYPRIOT_SYLLABARY = new UnicodeBlock("CYPRIOT_SYLLABARY", 0x10800, 0x1083f),
            IMPERIAL_ARAMAIC = new UnicodeBlock("IMPERIAL_ARAMAIC", 0x10840, 0x1085f),
            PALMYRENE = new UnicodeBlock("PALMYRENE", 0x10860, 0x1087f),
            NABATAEAN = new UnicodeBlock("NABATAEAN", 0x10880, 0x108af),
            HATRAN = new UnicodeBlock("HATRAN", 0x108e0, 0x108ff),
            PHOENICIAN = new UnicodeBlock("PHOENICIAN", 0x10900, 0x1091f),
            LYDIAN = new UnicodeBlock("LYDIAN", 0x10920, 0x1093f),
            MEROITIC_HIEROGLYPHS = new UnicodeBlock("MEROITIC_HIEROGLYPHS", 0x10980, 0x1099f),
            MEROITIC_CURSIVE = new UnicodeBlock("MEROITIC_CURSIVE", 0x109a0, 0x109ff),
            KHAROSHTHI = new UnicodeBlock("KHAROSHTHI", 0x10a00, 0x10a5f),
            OLD_SOUTH_ARABIAN = new UnicodeBlock("OLD_SOUTH_ARABIAN", 0x10a60, 0x10a7f),
            OLD_NORTH_ARABIAN = new UnicodeBlock("OLD_NORTH_ARABIAN", 0x10a80, 0x10a9f),
            MANICHAEAN = new UnicodeBlock("MANICHAEAN", 0x10ac0, 0x10aff),
            AVESTAN = new UnicodeBlock("AVESTAN", 0x10b00, 0x10b3f),
            INSCRIPTIONAL_PARTHIAN = new UnicodeBlock("INSCRIPTIONAL_PARTHIAN", 0x10b40, 0x10b5f),
            INSCRIPTIONAL_PAHLAVI = new UnicodeBlock("INSCRIPTIONAL_PAHLAVI", 0x10b60, 0x10b7f),
            PSALTER_PAHLAVI = new UnicodeBlock("PSALTER_PAHLAVI", 0x10b80, 0x10baf),
            OLD_TURKIC = new UnicodeBlock("OLD_TURKIC", 0x10c00, 0x10c4f),
            OLD_HUNGARIAN = new UnicodeBlock("OLD_HUNGARIAN", 0x10c80, 0x10cff),
            HANIFI_ROHINGYA = new UnicodeBlock("HANIFI_ROHINGYA", 0x10d00, 0x10d3f),
            RUMI_NUMERAL_SYMBOLS = new UnicodeBlock("RUMI_NUMERAL_SYMBOLS", 0x10e60, 0x10e7f),
            YEZIDI = new UnicodeBlock("YEZIDI", 0x10e80, 0x10ebf),
            OLD_SOGDIAN = new UnicodeBlock("OLD_SOGDIAN", 0x10f00, 0x10f2f),
            SOGDIAN = new UnicodeBlock("SOGDIAN", 0x10f30, 0x10f6f),
            CHORASMIAN = new UnicodeBlock("CHORASMIAN", 0x10fb0, 0x10fdf),
            ELYMAIC = new UnicodeBlock("ELYMAIC", 0x10fe0, 0x10fff),
            BRAHMI = new UnicodeBlock("BRAHMI", 0x11000, 0x1107f),
            KAITHI = new UnicodeBlock("KAITHI", 0x11080, 0x110cf),
            SORA_SOMPENG = new UnicodeBlock("SORA_SOMPENG", 0x110d0, 0x110ff),
            CHAKMA = new UnicodeBlock("CHAKMA", 0x11100, 0x1114f),
            MAHAJANI = new UnicodeBlock("MAHAJANI", 0x11150, 0x1117f),
            SHARADA = new UnicodeBlock("SHARADA", 0x11180, 0x111df),
            SINHALA_ARCHAIC_NUMBERS = new UnicodeBlock("SINHALA_ARCHAIC_NUMBERS", 0x111e0, 0x111ff),
            KHOJKI = new UnicodeBlock("KHOJKI", 0x11200, 0x1124f),
            MULTANI = new UnicodeBlock("MULTANI", 0x11280, 0x112af),
            KHUDAWADI = new UnicodeBlock("KHUDAWADI", 0x112b0, 0x112ff),
            GRANTHA = new UnicodeBlock("GRANTHA", 0x11300, 0x1137f),
            NEWA = new UnicodeBlock("NEWA", 0x11400, 0x1147f),
            TIRHUTA = new UnicodeBlock("TIRHUTA", 0x11480, 0x114df),
            SIDDHAM = new UnicodeBlock("SIDDHAM", 0x11580, 0x115ff),
            MODI = new UnicodeBlock("MODI", 0x11600, 0x1165f),
            MONGOLIAN_SUPPLEMENT = new UnicodeBlock("MONGOLIAN_SUPPLEMENT", 0x11660, 0x1167f),
            TAKRI = new UnicodeBlock("TAKRI", 0x11680, 0x116cf),
            AHOM = new UnicodeBlock("AHOM", 0x11700, 0x1174f),
            DOGRA = new UnicodeBlock("DOGRA", 0x11800, 0x1184f),
            WARANG_CITI = new UnicodeBlock("WARANG_CITI", 0x118a0, 0x118ff),
            DIVES_AKURU = new UnicodeBlock("DIVES_AKURU", 0x11900, 0x1195f),
            NANDINAGARI = new UnicodeBlock("NANDINAGARI", 0x119a0, 0x119ff),
            ZANABAZAR_SQUARE = new UnicodeBlock("ZANABAZAR_SQUARE", 0x11a00, 0x11a4f),
            SOYOMBO = new UnicodeBlock("SOYOMBO", 0x11a50, 0x11aaf),
            PAU_CIN_HAU = new UnicodeBlock("PAU_CIN_HAU", 0x11ac0, 0x11aff),
            BHAIKSUKI = new UnicodeBlock("BHAIKSUKI", 0x11c00, 0x11c6f),
            MARCHEN = new UnicodeBlock("MARCHEN", 0x11c70, 0x11cbf),
            MASARAM_GONDI = new UnicodeBlock("MASARAM_GONDI", 0x11d00, 0x11d5f),
            GUNJALA_GONDI = new UnicodeBlock("GUNJALA_GONDI", 0x11d60, 0x11daf),
            MAKASAR = new UnicodeBlock("MAKASAR", 0x11ee0, 0x11eff),
            LISU_SUPPLEMENT = new UnicodeBlock("LISU_SUPPLEMENT", 0x11fb0, 0x11fbf),
            TAMIL_SUPPLEMENT = new UnicodeBlock("TAMIL_SUPPLEMENT", 0x11fc0, 0x11fff),
            CUNEIFORM = new UnicodeBlock("CUNEIFORM", 0x12000, 0x123ff),
            CUNEIFORM_NUMBERS_AND_PUNCTUATION = new UnicodeBlock("CUNEIFORM_NUMBERS_AND_PUNCTUATION", 0x12400, 0x1247f),
            EARLY_DYNASTIC_CUNEIFORM = new UnicodeBlock("EARLY_DYNASTIC_CUNEIFORM", 0x12480, 0x1254f),
            EGYPTIAN_HIEROGLYPHS = new UnicodeBlock("EGYPTIAN_HIEROGLYPHS", 0x13000, 0x1342f),
            EGYPTIAN_HIEROGLYPH_FORMAT_CONTROLS = new UnicodeBlock("EGYPTIAN_HIEROGLYPH_FORMAT_CONTROLS", 0x13430,
            0x1345f),
            ANATOLIAN_HIEROGLYPHS = new UnicodeBlock("ANATOLIAN_HIEROGLYPHS", 0x14400, 0x1467f),
            BAMUM_SUPPLEMENT = new UnicodeBlock("BAMUM_SUPPLEMENT", 0x16800, 0x16a3f),
            MRO = new UnicodeBlock("MRO", 0x16a40, 0x16a6f),
            BASSA_VAH = new UnicodeBlock("BASSA_VAH", 0x16ad0, 0x16aff),
            PAHAWH_HMONG = new UnicodeBlock("PAHAWH_HMONG", 0x16b00, 0x16b8f),
            MEDEFAIDRIN = new UnicodeBlock("MEDEFAIDRIN", 0x16e40, 0x16e9f),
            MIAO = new UnicodeBlock("MIAO", 0x16f00, 0x16f9f),
            IDEOGRAPHIC_SYMBOLS_AND_PUNCTUATION = new UnicodeBlock("IDEOGRAPHIC_SYMBOLS_AND_PUNCTUATION", 0x16fe0,
            0x16fff),
            TANGUT = new UnicodeBlock("TANGUT", 0x17000, 0x187ff),
            TANGUT_COMPONENTS = new UnicodeBlock("TANGUT_COMPONENTS", 0x18800, 0x18aff),
            KHITAN_SMALL_SCRIPT = new UnicodeBlock("KHITAN_SMALL_SCRIPT", 0x18b00, 0x18cff),
            TANGUT_SUPPLEMENT = new UnicodeBlock("TANGUT_SUPPLEMENT", 0x18d00, 0x18d7f),
            KANA_SUPPLEMENT = new UnicodeBlock("KANA_SUPPLEMENT", 0x1b000, 0x1b0ff),
            KANA_EXTENDED_A = new UnicodeBlock("KANA_EXTENDED_A", 0x1b100, 0x1b12f),
            SMALL_KANA_EXTENSION = new UnicodeBlock("SMALL_KANA_EXTENSION", 0x1b130, 0x1b16f),
            NUSHU = new UnicodeBlock("NUSHU", 0x1b170, 0x1b2ff),
            DUPLOYAN = new UnicodeBlock("DUPLOYAN", 0x1bc00, 0x1bc9f),
            SHORTHAND_FORMAT_CONTROLS = new UnicodeBlock("SHORTHAND_FORMAT_CONTROLS", 0x1bca0, 0x1bcaf),
            BYZANTINE_MUSICAL_SYMBOLS = new UnicodeBlock("BYZANTINE_MUSICAL_SYMBOLS", 0x1d000, 0x1d0ff),
            MUSICAL_SYMBOLS = new UnicodeBlock("MUSICAL_SYMBOLS", 0x1d100, 0x1d1ff),
            ANCIENT_GREEK_MUSICAL_NOTATION = new UnicodeBlock("ANCIENT_GREEK_MUSICAL_NOTATION", 0x1d200, 0x1d24f),
            MAYAN_NUMERALS = new UnicodeBlock("MAYAN_NUMERALS", 0x1d2e0, 0x1d2ff),
            TAI_XUAN_JING_SYMBOLS = new UnicodeBlock("TAI_XUAN_JING_SYMBOLS", 0x1d300, 0x1d35f),
            COUNTING_ROD_NUMERALS = new UnicodeBlock("COUNTING_ROD_NUMERALS", 0x1d360, 0x1d37f),
            MATHEMATICAL_ALPHANUMERIC_SYMBOLS = new UnicodeBlock("MATHEMATICAL_ALPHANUMERIC_SYMBOLS", 0x1d400, 0x1d7ff),
            SUTTON_SIGNWRITING = new UnicodeBlock("SUTTON_SIGNWRITING", 0x1d800, 0x1daaf),
            GLAGOLITIC_SUPPLEMENT = new UnicodeBlock("GLAGOLITIC_SUPPLEMENT", 0x1e000, 0x1e02f),
            NYIAKENG_PUACHUE_HMONG = new UnicodeBlock("NYIAKENG_PUACHUE_HMONG", 0x1e100, 0x1e14f),
            WANCHO = new UnicodeBlock("WANCHO", 0x1e2c0, 0x1e2ff),
            MENDE_KIKAKUI = new UnicodeBlock("MENDE_KIKAKUI", 0x1e800, 0x1e8df),
            ADLAM = new UnicodeBlock("ADLAM", 0x1e900, 0x1e95f),
            INDIC_SIYAQ_NUMBERS = new UnicodeBlock("INDIC_SIYAQ_NUMBERS", 0x1ec70, 0x1ecbf),
            OTTOMAN_SIYAQ_NUMBERS = new UnicodeBlock("OTTOMAN_SIYAQ_NUMBERS", 0x1ed00, 0x1ed4f),
            ARABIC_MATHEMATICAL_ALPHABETIC_SYMBOLS = new UnicodeBlock("ARABIC_MATHEMATICAL_ALPHABETIC_SYMBOLS", 0x1ee00,
            0x1eeff),
            MAHJONG_TILES = new UnicodeBlock("MAHJONG_TILES", 0x1f000, 0x1f02f),
            DOMINO_TILES = new UnicodeBlock("DOMINO_TILES", 0x1f030, 0x1f09f),
            PLAYING_CARDS = new UnicodeBlock("PLAYING_CARDS", 0x1f0a0, 0x1f0ff),
            ENCLOSED_ALPHANUMERIC_SUPPLEMENT = new UnicodeBlock("ENCLOSED_ALPHANUMERIC_SUPPLEMENT", 0x1f100, 0x1f1ff),
            ENCLOSED_IDEOGRAPHIC_SUPPLEMENT = new UnicodeBlock("ENCLOSED_IDEOGRAPHIC_SUPPLEMENT", 0x1f200, 0x1f2ff),
            MISCELLANEOUS_SYMBOLS_AND_PICTOGRAPHS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS_AND_PICTOGRAPHS", 0x1f300,
            0x1f5ff),
            EMOTICONS = new UnicodeBlock("EMOTICONS", 0x1f600, 0x1f64f),
            ORNAMENTAL_DINGBATS = new UnicodeBlock("ORNAMENTAL_DINGBATS", 0x1f650, 0x1f67f),
            TRANSPORT_AND_MAP_SYMBOLS = new UnicodeBlock("TRANSPORT_AND_MAP_SYMBOLS", 0x1f680, 0x1f6ff),
            ALCHEMICAL_SYMBOLS = new UnicodeBlock("ALCHEMICAL_SYMBOLS", 0x1f700, 0x1f77f),
            GEOMETRIC_SHAPES_EXTENDED = new UnicodeBlock("GEOMETRIC_SHAPES_EXTENDED", 0x1f780, 0x1f7ff),
            SUPPLEMENTAL_ARROWS_C = new UnicodeBlock("SUPPLEMENTAL_ARROWS_C", 0x1f800, 0x1f8ff),
            SUPPLEMENTAL_SYMBOLS_AND_PICTOGRAPHS = new UnicodeBlock("SUPPLEMENTAL_SYMBOLS_AND_PICTOGRAPHS", 0x1f900,
            0x1f9ff),
            CHESS_SYMBOLS = new UnicodeBlock("CHESS_SYMBOLS", 0x1fa00, 0x1fa6f),
            SYMBOLS_AND_PICTOGRAPHS_EXTENDED_A = new UnicodeBlock("SYMBOLS_AND_PICTOGRAPHS_EXTENDED_A", 0x1fa70,
            0x1faff),
            SYMBOLS_FOR_LEGACY_COMPUTING = new UnicodeBlock("SYMBOLS_FOR_LEGACY_COMPUTING", 0x1fb00, 0x1fbff),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_B = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_B", 0x20000,
            0x2a6df),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_C = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_C", 0x2a700,
            0x2b73f),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_D = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_D", 0x2b740,
            0x2b81f),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_E = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_E", 0x2b820,
            0x2ceaf),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_F = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_F", 0x2ceb0,
            0x2ebef),
            CJK_COMPATIBILITY_IDEOGRAPHS_SUPPLEMENT = new UnicodeBlock("CJK_COMPATIBILITY_IDEOGRAPHS_SUPPLEMENT",
            0x2f800, 0x2fa1f),
            CJK_UNIFIED_IDEOGRAPHS_EXTENSION_G = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_G", 0x30000,
            0x3134f),
            TAGS = new UnicodeBlock("TAGS", 0xe0000, 0xe007f),
            VARIATION_SELECTORS_SUPPLEMENT = new UnicodeBlock("VARIATION_SELECTORS_SUPPLEMENT", 0xe0100, 0xe01ef),
            SUPPLEMENTARY_PRIVATE_USE_AREA_A = new UnicodeBlock("SUPPLEMENTARY_PRIVATE_USE_AREA_A", 0xf0000, 0xfffff),
            SUPPLEMENTARY_PRIVATE_USE_AREA_B = new UnicodeBlock("SUPPLEMENTARY_PRIVATE_USE_AREA_B", 0x100000, 0x10ffff);

        private final int first;
        private final int last;

        private UnicodeBlock(String name, int first, int last) {
            super(name);
            this.first = first;
            this.last = last;
            ALL.add(this);
        }

        public static UnicodeBlock of(char c) { return of((int) c); }

        public static UnicodeBlock of(int codePoint) {
            if (!isValidCodePoint(codePoint)) throw new IllegalArgumentException();
            for (UnicodeBlock block : ALL) {
                if (codePoint <= block.last) return codePoint >= block.first ? block : null;
            }
            return null;
        }

        public static UnicodeBlock forName(String name) {
            String letters = name.replace(" ", "").replace("-", "").replace("_", "");
            for (UnicodeBlock block : ALL) {
                if (block.toString().replace("_", "").equalsIgnoreCase(letters)) return block;
            }
            throw new IllegalArgumentException("Not a valid block name: " + name);
        }
    }

    /** The writing systems, each with its ISO 15924 code. */
    public enum UnicodeScript {
        COMMON("Zyyy"), LATIN("Latn"), GREEK("Grek"), CYRILLIC("Cyrl"), ARMENIAN("Armn"), HEBREW("Hebr"),
        ARABIC("Arab"), SYRIAC("Syrc"), THAANA("Thaa"), DEVANAGARI("Deva"), BENGALI("Beng"), GURMUKHI("Guru"),
        GUJARATI("Gujr"), ORIYA("Orya"), TAMIL("Taml"), TELUGU("Telu"), KANNADA("Knda"), MALAYALAM("Mlym"),
        SINHALA("Sinh"), THAI("Thai"), LAO("Laoo"), TIBETAN("Tibt"), MYANMAR("Mymr"), GEORGIAN("Geor"), HANGUL("Hang"),
        ETHIOPIC("Ethi"), CHEROKEE("Cher"), CANADIAN_ABORIGINAL("Cans"), OGHAM("Ogam"), RUNIC("Runr"), KHMER("Khmr"),
        MONGOLIAN("Mong"), HIRAGANA("Hira"), KATAKANA("Kana"), BOPOMOFO("Bopo"), HAN("Hani"), YI("Yiii"),
        OLD_ITALIC("Ital"), GOTHIC("Goth"), DESERET("Dsrt"), INHERITED("Zinh"), TAGALOG("Tglg"), HANUNOO("Hano"),
        BUHID("Buhd"), TAGBANWA("Tagb"), LIMBU("Limb"), TAI_LE("Tale"), LINEAR_B("Linb"), UGARITIC("Ugar"),
        SHAVIAN("Shaw"), OSMANYA("Osma"), CYPRIOT("Cprt"), BRAILLE("Brai"), BUGINESE("Bugi"), COPTIC("Copt"),
        NEW_TAI_LUE("Talu"), GLAGOLITIC("Glag"), TIFINAGH("Tfng"), SYLOTI_NAGRI("Sylo"), OLD_PERSIAN("Xpeo"),
        KHAROSHTHI("Khar"), BALINESE("Bali"), CUNEIFORM("Xsux"), PHOENICIAN("Phnx"), PHAGS_PA("Phag"), NKO("Nkoo"),
        SUNDANESE("Sund"), BATAK("Batk"), LEPCHA("Lepc"), OL_CHIKI("Olck"), VAI("Vaii"), SAURASHTRA("Saur"),
        KAYAH_LI("Kali"), REJANG("Rjng"), LYCIAN("Lyci"), CARIAN("Cari"), LYDIAN("Lydi"), CHAM("Cham"),
        TAI_THAM("Lana"), TAI_VIET("Tavt"), AVESTAN("Avst"), EGYPTIAN_HIEROGLYPHS("Egyp"), SAMARITAN("Samr"),
        MANDAIC("Mand"), LISU("Lisu"), BAMUM("Bamu"), JAVANESE("Java"), MEETEI_MAYEK("Mtei"), IMPERIAL_ARAMAIC("Armi"),
        OLD_SOUTH_ARABIAN("Sarb"), INSCRIPTIONAL_PARTHIAN("Prti"), INSCRIPTIONAL_PAHLAVI("Phli"), OLD_TURKIC("Orkh"),
        BRAHMI("Brah"), KAITHI("Kthi"), MEROITIC_HIEROGLYPHS("Mero"), MEROITIC_CURSIVE("Merc"), SORA_SOMPENG("Sora"),
        CHAKMA("Cakm"), SHARADA("Shrd"), TAKRI("Takr"), MIAO("Plrd"), CAUCASIAN_ALBANIAN("Aghb"), BASSA_VAH("Bass"),
        DUPLOYAN("Dupl"), ELBASAN("Elba"), GRANTHA("Gran"), PAHAWH_HMONG("Hmng"), KHOJKI("Khoj"), LINEAR_A("Lina"),
        MAHAJANI("Mahj"), MANICHAEAN("Mani"), MENDE_KIKAKUI("Mend"), MODI("Modi"), MRO("Mroo"),
        OLD_NORTH_ARABIAN("Narb"), NABATAEAN("Nbat"), PALMYRENE("Palm"), PAU_CIN_HAU("Pauc"), OLD_PERMIC("Perm"),
        PSALTER_PAHLAVI("Phlp"), SIDDHAM("Sidd"), KHUDAWADI("Sind"), TIRHUTA("Tirh"), WARANG_CITI("Wara"), AHOM("Ahom"),
        ANATOLIAN_HIEROGLYPHS("Hluw"), HATRAN("Hatr"), MULTANI("Mult"), OLD_HUNGARIAN("Hung"), SIGNWRITING("Sgnw"),
        ADLAM("Adlm"), BHAIKSUKI("Bhks"), MARCHEN("Marc"), NEWA("Newa"), OSAGE("Osge"), TANGUT("Tang"),
        MASARAM_GONDI("Gonm"), NUSHU("Nshu"), SOYOMBO("Soyo"), ZANABAZAR_SQUARE("Zanb"), HANIFI_ROHINGYA("Rohg"),
        OLD_SOGDIAN("Sogo"), SOGDIAN("Sogd"), DOGRA("Dogr"), GUNJALA_GONDI("Gong"), MAKASAR("Maka"),
        MEDEFAIDRIN("Medf"), ELYMAIC("Elym"), NANDINAGARI("Nand"), NYIAKENG_PUACHUE_HMONG("Hmnp"), WANCHO("Wcho"),
        YEZIDI("Yezi"), CHORASMIAN("Chrs"), DIVES_AKURU("Diak"), KHITAN_SMALL_SCRIPT("Kits"), UNKNOWN("Zzzz");

        private final String code;

        UnicodeScript(String code) { this.code = code; }

        public static UnicodeScript of(int codePoint) {
            if (!isValidCodePoint(codePoint)) throw new IllegalArgumentException();
            int packed = Unicode.script(codePoint);
            String code = new String(new byte[] {(byte) (packed >> 24), (byte) (packed >> 16), (byte) (packed >> 8),
                    (byte) packed}, 0);
            for (UnicodeScript script : values()) {
                if (script.code.equals(code)) return script;
            }
            return UNKNOWN;
        }

        public static UnicodeScript forName(String name) {
            for (UnicodeScript script : values()) {
                if (script.code.equalsIgnoreCase(name)) return script;
            }
            return valueOf(name.toUpperCase(Locale.ROOT));
        }
    }
}
