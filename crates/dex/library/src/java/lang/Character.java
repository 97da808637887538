package java.lang;

import java.io.Serializable;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import seaglass.Unicode;

/** A boxed {@code char}, and the properties of code points. ASCII is answered here, and the rest by the host's tables. */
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
    public static boolean isSupplementaryCodePoint(int c) { return c >= MIN_SUPPLEMENTARY_CODE_POINT && c <= MAX_CODE_POINT; }
    public static boolean isHighSurrogate(char c) { return (c & 0xfc00) == MIN_HIGH_SURROGATE; }
    public static boolean isLowSurrogate(char c) { return (c & 0xfc00) == MIN_LOW_SURROGATE; }
    public static boolean isSurrogate(char c) { return (c & 0xf800) == MIN_SURROGATE; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static int charCount(int c) { return c >= MIN_SUPPLEMENTARY_CODE_POINT ? 2 : 1; }
    public static char highSurrogate(int c) { return (char) (MIN_HIGH_SURROGATE + (c - MIN_SUPPLEMENTARY_CODE_POINT >>> 10)); }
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
        if (!isValidCodePoint(c)) throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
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
    public static int codePointCount(char[] chars, int offset, int count) { return codePointCount(CharBuffer.wrap(chars, offset, count), 0, count); }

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
    public static boolean isSpaceChar(int c) { return c < 0x80 ? c == ' ' : isIn(SEPARATORS, c); }
    public static boolean isISOControl(int c) { return within(c, 0, 0x1f) || within(c, 0x7f, 0x9f); }
    public static boolean isUnicodeIdentifierStart(int c) { return isIn(NAME_STARTS, c); }
    public static boolean isUnicodeIdentifierPart(int c) { return isIn(NAME_PARTS, c) || isIdentifierIgnorable(c); }
    public static boolean isIdentifierIgnorable(int c) { return isISOControl(c) ? !isWhitespace(c) : c >= 0x80 && getType(c) == FORMAT; }

    public static boolean isWhitespace(int c) {
        if (c < 0x80) return c <= ' ' && (c >= 0x1c || within(c, '\t', '\r'));
        return c != 0xa0 && c != 0x2007 && c != 0x202f && isIn(SEPARATORS, c);
    }

    public static boolean isJavaIdentifierStart(int c) {
        if (c < 0x80) return isLetter(c) || c == '_' || c == '$';
        return isIn(NAME_STARTS | 1 << CURRENCY_SYMBOL | 1 << CONNECTOR_PUNCTUATION, c);
    }

    public static boolean isJavaIdentifierPart(int c) {
        boolean visible = c < 0x80 ? isJavaIdentifierStart(c) || isDigit(c) : isIn(NAME_PARTS | 1 << CURRENCY_SYMBOL, c);
        return visible || isIdentifierIgnorable(c);
    }

    public static boolean isIdeographic(int c) {
        if (c == 0x3006) return true;
        UnicodeScript script = isValidCodePoint(c) && isIn(1 << OTHER_LETTER | 1 << LETTER_NUMBER, c) ? UnicodeScript.of(c) : null;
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

        public static final UnicodeBlock BASIC_LATIN = new UnicodeBlock("BASIC_LATIN", 0x0000, 0x007f);
        public static final UnicodeBlock LATIN_1_SUPPLEMENT = new UnicodeBlock("LATIN_1_SUPPLEMENT", 0x0080, 0x00ff);
        public static final UnicodeBlock LATIN_EXTENDED_A = new UnicodeBlock("LATIN_EXTENDED_A", 0x0100, 0x017f);
        public static final UnicodeBlock LATIN_EXTENDED_B = new UnicodeBlock("LATIN_EXTENDED_B", 0x0180, 0x024f);
        public static final UnicodeBlock IPA_EXTENSIONS = new UnicodeBlock("IPA_EXTENSIONS", 0x0250, 0x02af);
        public static final UnicodeBlock SPACING_MODIFIER_LETTERS = new UnicodeBlock("SPACING_MODIFIER_LETTERS", 0x02b0, 0x02ff);
        public static final UnicodeBlock COMBINING_DIACRITICAL_MARKS = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS", 0x0300, 0x036f);
        public static final UnicodeBlock GREEK = new UnicodeBlock("GREEK", 0x0370, 0x03ff);
        public static final UnicodeBlock CYRILLIC = new UnicodeBlock("CYRILLIC", 0x0400, 0x04ff);
        public static final UnicodeBlock CYRILLIC_SUPPLEMENTARY = new UnicodeBlock("CYRILLIC_SUPPLEMENTARY", 0x0500, 0x052f);
        public static final UnicodeBlock ARMENIAN = new UnicodeBlock("ARMENIAN", 0x0530, 0x058f);
        public static final UnicodeBlock HEBREW = new UnicodeBlock("HEBREW", 0x0590, 0x05ff);
        public static final UnicodeBlock ARABIC = new UnicodeBlock("ARABIC", 0x0600, 0x06ff);
        public static final UnicodeBlock SYRIAC = new UnicodeBlock("SYRIAC", 0x0700, 0x074f);
        public static final UnicodeBlock ARABIC_SUPPLEMENT = new UnicodeBlock("ARABIC_SUPPLEMENT", 0x0750, 0x077f);
        public static final UnicodeBlock THAANA = new UnicodeBlock("THAANA", 0x0780, 0x07bf);
        public static final UnicodeBlock NKO = new UnicodeBlock("NKO", 0x07c0, 0x07ff);
        public static final UnicodeBlock SAMARITAN = new UnicodeBlock("SAMARITAN", 0x0800, 0x083f);
        public static final UnicodeBlock MANDAIC = new UnicodeBlock("MANDAIC", 0x0840, 0x085f);
        public static final UnicodeBlock SYRIAC_SUPPLEMENT = new UnicodeBlock("SYRIAC_SUPPLEMENT", 0x0860, 0x086f);
        public static final UnicodeBlock ARABIC_EXTENDED_B = new UnicodeBlock("ARABIC_EXTENDED_B", 0x0870, 0x089f);
        public static final UnicodeBlock ARABIC_EXTENDED_A = new UnicodeBlock("ARABIC_EXTENDED_A", 0x08a0, 0x08ff);
        public static final UnicodeBlock DEVANAGARI = new UnicodeBlock("DEVANAGARI", 0x0900, 0x097f);
        public static final UnicodeBlock BENGALI = new UnicodeBlock("BENGALI", 0x0980, 0x09ff);
        public static final UnicodeBlock GURMUKHI = new UnicodeBlock("GURMUKHI", 0x0a00, 0x0a7f);
        public static final UnicodeBlock GUJARATI = new UnicodeBlock("GUJARATI", 0x0a80, 0x0aff);
        public static final UnicodeBlock ORIYA = new UnicodeBlock("ORIYA", 0x0b00, 0x0b7f);
        public static final UnicodeBlock TAMIL = new UnicodeBlock("TAMIL", 0x0b80, 0x0bff);
        public static final UnicodeBlock TELUGU = new UnicodeBlock("TELUGU", 0x0c00, 0x0c7f);
        public static final UnicodeBlock KANNADA = new UnicodeBlock("KANNADA", 0x0c80, 0x0cff);
        public static final UnicodeBlock MALAYALAM = new UnicodeBlock("MALAYALAM", 0x0d00, 0x0d7f);
        public static final UnicodeBlock SINHALA = new UnicodeBlock("SINHALA", 0x0d80, 0x0dff);
        public static final UnicodeBlock THAI = new UnicodeBlock("THAI", 0x0e00, 0x0e7f);
        public static final UnicodeBlock LAO = new UnicodeBlock("LAO", 0x0e80, 0x0eff);
        public static final UnicodeBlock TIBETAN = new UnicodeBlock("TIBETAN", 0x0f00, 0x0fff);
        public static final UnicodeBlock MYANMAR = new UnicodeBlock("MYANMAR", 0x1000, 0x109f);
        public static final UnicodeBlock GEORGIAN = new UnicodeBlock("GEORGIAN", 0x10a0, 0x10ff);
        public static final UnicodeBlock HANGUL_JAMO = new UnicodeBlock("HANGUL_JAMO", 0x1100, 0x11ff);
        public static final UnicodeBlock ETHIOPIC = new UnicodeBlock("ETHIOPIC", 0x1200, 0x137f);
        public static final UnicodeBlock ETHIOPIC_SUPPLEMENT = new UnicodeBlock("ETHIOPIC_SUPPLEMENT", 0x1380, 0x139f);
        public static final UnicodeBlock CHEROKEE = new UnicodeBlock("CHEROKEE", 0x13a0, 0x13ff);
        public static final UnicodeBlock UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS = new UnicodeBlock("UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS", 0x1400, 0x167f);
        public static final UnicodeBlock OGHAM = new UnicodeBlock("OGHAM", 0x1680, 0x169f);
        public static final UnicodeBlock RUNIC = new UnicodeBlock("RUNIC", 0x16a0, 0x16ff);
        public static final UnicodeBlock TAGALOG = new UnicodeBlock("TAGALOG", 0x1700, 0x171f);
        public static final UnicodeBlock HANUNOO = new UnicodeBlock("HANUNOO", 0x1720, 0x173f);
        public static final UnicodeBlock BUHID = new UnicodeBlock("BUHID", 0x1740, 0x175f);
        public static final UnicodeBlock TAGBANWA = new UnicodeBlock("TAGBANWA", 0x1760, 0x177f);
        public static final UnicodeBlock KHMER = new UnicodeBlock("KHMER", 0x1780, 0x17ff);
        public static final UnicodeBlock MONGOLIAN = new UnicodeBlock("MONGOLIAN", 0x1800, 0x18af);
        public static final UnicodeBlock UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS_EXTENDED = new UnicodeBlock("UNIFIED_CANADIAN_ABORIGINAL_SYLLABICS_EXTENDED", 0x18b0, 0x18ff);
        public static final UnicodeBlock LIMBU = new UnicodeBlock("LIMBU", 0x1900, 0x194f);
        public static final UnicodeBlock TAI_LE = new UnicodeBlock("TAI_LE", 0x1950, 0x197f);
        public static final UnicodeBlock NEW_TAI_LUE = new UnicodeBlock("NEW_TAI_LUE", 0x1980, 0x19df);
        public static final UnicodeBlock KHMER_SYMBOLS = new UnicodeBlock("KHMER_SYMBOLS", 0x19e0, 0x19ff);
        public static final UnicodeBlock BUGINESE = new UnicodeBlock("BUGINESE", 0x1a00, 0x1a1f);
        public static final UnicodeBlock TAI_THAM = new UnicodeBlock("TAI_THAM", 0x1a20, 0x1aaf);
        public static final UnicodeBlock COMBINING_DIACRITICAL_MARKS_EXTENDED = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS_EXTENDED", 0x1ab0, 0x1aff);
        public static final UnicodeBlock BALINESE = new UnicodeBlock("BALINESE", 0x1b00, 0x1b7f);
        public static final UnicodeBlock SUNDANESE = new UnicodeBlock("SUNDANESE", 0x1b80, 0x1bbf);
        public static final UnicodeBlock BATAK = new UnicodeBlock("BATAK", 0x1bc0, 0x1bff);
        public static final UnicodeBlock LEPCHA = new UnicodeBlock("LEPCHA", 0x1c00, 0x1c4f);
        public static final UnicodeBlock OL_CHIKI = new UnicodeBlock("OL_CHIKI", 0x1c50, 0x1c7f);
        public static final UnicodeBlock CYRILLIC_EXTENDED_C = new UnicodeBlock("CYRILLIC_EXTENDED_C", 0x1c80, 0x1c8f);
        public static final UnicodeBlock GEORGIAN_EXTENDED = new UnicodeBlock("GEORGIAN_EXTENDED", 0x1c90, 0x1cbf);
        public static final UnicodeBlock SUNDANESE_SUPPLEMENT = new UnicodeBlock("SUNDANESE_SUPPLEMENT", 0x1cc0, 0x1ccf);
        public static final UnicodeBlock VEDIC_EXTENSIONS = new UnicodeBlock("VEDIC_EXTENSIONS", 0x1cd0, 0x1cff);
        public static final UnicodeBlock PHONETIC_EXTENSIONS = new UnicodeBlock("PHONETIC_EXTENSIONS", 0x1d00, 0x1d7f);
        public static final UnicodeBlock PHONETIC_EXTENSIONS_SUPPLEMENT = new UnicodeBlock("PHONETIC_EXTENSIONS_SUPPLEMENT", 0x1d80, 0x1dbf);
        public static final UnicodeBlock COMBINING_DIACRITICAL_MARKS_SUPPLEMENT = new UnicodeBlock("COMBINING_DIACRITICAL_MARKS_SUPPLEMENT", 0x1dc0, 0x1dff);
        public static final UnicodeBlock LATIN_EXTENDED_ADDITIONAL = new UnicodeBlock("LATIN_EXTENDED_ADDITIONAL", 0x1e00, 0x1eff);
        public static final UnicodeBlock GREEK_EXTENDED = new UnicodeBlock("GREEK_EXTENDED", 0x1f00, 0x1fff);
        public static final UnicodeBlock GENERAL_PUNCTUATION = new UnicodeBlock("GENERAL_PUNCTUATION", 0x2000, 0x206f);
        public static final UnicodeBlock SUPERSCRIPTS_AND_SUBSCRIPTS = new UnicodeBlock("SUPERSCRIPTS_AND_SUBSCRIPTS", 0x2070, 0x209f);
        public static final UnicodeBlock CURRENCY_SYMBOLS = new UnicodeBlock("CURRENCY_SYMBOLS", 0x20a0, 0x20cf);
        public static final UnicodeBlock COMBINING_MARKS_FOR_SYMBOLS = new UnicodeBlock("COMBINING_MARKS_FOR_SYMBOLS", 0x20d0, 0x20ff);
        public static final UnicodeBlock LETTERLIKE_SYMBOLS = new UnicodeBlock("LETTERLIKE_SYMBOLS", 0x2100, 0x214f);
        public static final UnicodeBlock NUMBER_FORMS = new UnicodeBlock("NUMBER_FORMS", 0x2150, 0x218f);
        public static final UnicodeBlock ARROWS = new UnicodeBlock("ARROWS", 0x2190, 0x21ff);
        public static final UnicodeBlock MATHEMATICAL_OPERATORS = new UnicodeBlock("MATHEMATICAL_OPERATORS", 0x2200, 0x22ff);
        public static final UnicodeBlock MISCELLANEOUS_TECHNICAL = new UnicodeBlock("MISCELLANEOUS_TECHNICAL", 0x2300, 0x23ff);
        public static final UnicodeBlock CONTROL_PICTURES = new UnicodeBlock("CONTROL_PICTURES", 0x2400, 0x243f);
        public static final UnicodeBlock OPTICAL_CHARACTER_RECOGNITION = new UnicodeBlock("OPTICAL_CHARACTER_RECOGNITION", 0x2440, 0x245f);
        public static final UnicodeBlock ENCLOSED_ALPHANUMERICS = new UnicodeBlock("ENCLOSED_ALPHANUMERICS", 0x2460, 0x24ff);
        public static final UnicodeBlock BOX_DRAWING = new UnicodeBlock("BOX_DRAWING", 0x2500, 0x257f);
        public static final UnicodeBlock BLOCK_ELEMENTS = new UnicodeBlock("BLOCK_ELEMENTS", 0x2580, 0x259f);
        public static final UnicodeBlock GEOMETRIC_SHAPES = new UnicodeBlock("GEOMETRIC_SHAPES", 0x25a0, 0x25ff);
        public static final UnicodeBlock MISCELLANEOUS_SYMBOLS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS", 0x2600, 0x26ff);
        public static final UnicodeBlock DINGBATS = new UnicodeBlock("DINGBATS", 0x2700, 0x27bf);
        public static final UnicodeBlock MISCELLANEOUS_MATHEMATICAL_SYMBOLS_A = new UnicodeBlock("MISCELLANEOUS_MATHEMATICAL_SYMBOLS_A", 0x27c0, 0x27ef);
        public static final UnicodeBlock SUPPLEMENTAL_ARROWS_A = new UnicodeBlock("SUPPLEMENTAL_ARROWS_A", 0x27f0, 0x27ff);
        public static final UnicodeBlock BRAILLE_PATTERNS = new UnicodeBlock("BRAILLE_PATTERNS", 0x2800, 0x28ff);
        public static final UnicodeBlock SUPPLEMENTAL_ARROWS_B = new UnicodeBlock("SUPPLEMENTAL_ARROWS_B", 0x2900, 0x297f);
        public static final UnicodeBlock MISCELLANEOUS_MATHEMATICAL_SYMBOLS_B = new UnicodeBlock("MISCELLANEOUS_MATHEMATICAL_SYMBOLS_B", 0x2980, 0x29ff);
        public static final UnicodeBlock SUPPLEMENTAL_MATHEMATICAL_OPERATORS = new UnicodeBlock("SUPPLEMENTAL_MATHEMATICAL_OPERATORS", 0x2a00, 0x2aff);
        public static final UnicodeBlock MISCELLANEOUS_SYMBOLS_AND_ARROWS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS_AND_ARROWS", 0x2b00, 0x2bff);
        public static final UnicodeBlock GLAGOLITIC = new UnicodeBlock("GLAGOLITIC", 0x2c00, 0x2c5f);
        public static final UnicodeBlock LATIN_EXTENDED_C = new UnicodeBlock("LATIN_EXTENDED_C", 0x2c60, 0x2c7f);
        public static final UnicodeBlock COPTIC = new UnicodeBlock("COPTIC", 0x2c80, 0x2cff);
        public static final UnicodeBlock GEORGIAN_SUPPLEMENT = new UnicodeBlock("GEORGIAN_SUPPLEMENT", 0x2d00, 0x2d2f);
        public static final UnicodeBlock TIFINAGH = new UnicodeBlock("TIFINAGH", 0x2d30, 0x2d7f);
        public static final UnicodeBlock ETHIOPIC_EXTENDED = new UnicodeBlock("ETHIOPIC_EXTENDED", 0x2d80, 0x2ddf);
        public static final UnicodeBlock CYRILLIC_EXTENDED_A = new UnicodeBlock("CYRILLIC_EXTENDED_A", 0x2de0, 0x2dff);
        public static final UnicodeBlock SUPPLEMENTAL_PUNCTUATION = new UnicodeBlock("SUPPLEMENTAL_PUNCTUATION", 0x2e00, 0x2e7f);
        public static final UnicodeBlock CJK_RADICALS_SUPPLEMENT = new UnicodeBlock("CJK_RADICALS_SUPPLEMENT", 0x2e80, 0x2eff);
        public static final UnicodeBlock KANGXI_RADICALS = new UnicodeBlock("KANGXI_RADICALS", 0x2f00, 0x2fdf);
        public static final UnicodeBlock IDEOGRAPHIC_DESCRIPTION_CHARACTERS = new UnicodeBlock("IDEOGRAPHIC_DESCRIPTION_CHARACTERS", 0x2ff0, 0x2fff);
        public static final UnicodeBlock CJK_SYMBOLS_AND_PUNCTUATION = new UnicodeBlock("CJK_SYMBOLS_AND_PUNCTUATION", 0x3000, 0x303f);
        public static final UnicodeBlock HIRAGANA = new UnicodeBlock("HIRAGANA", 0x3040, 0x309f);
        public static final UnicodeBlock KATAKANA = new UnicodeBlock("KATAKANA", 0x30a0, 0x30ff);
        public static final UnicodeBlock BOPOMOFO = new UnicodeBlock("BOPOMOFO", 0x3100, 0x312f);
        public static final UnicodeBlock HANGUL_COMPATIBILITY_JAMO = new UnicodeBlock("HANGUL_COMPATIBILITY_JAMO", 0x3130, 0x318f);
        public static final UnicodeBlock KANBUN = new UnicodeBlock("KANBUN", 0x3190, 0x319f);
        public static final UnicodeBlock BOPOMOFO_EXTENDED = new UnicodeBlock("BOPOMOFO_EXTENDED", 0x31a0, 0x31bf);
        public static final UnicodeBlock CJK_STROKES = new UnicodeBlock("CJK_STROKES", 0x31c0, 0x31ef);
        public static final UnicodeBlock KATAKANA_PHONETIC_EXTENSIONS = new UnicodeBlock("KATAKANA_PHONETIC_EXTENSIONS", 0x31f0, 0x31ff);
        public static final UnicodeBlock ENCLOSED_CJK_LETTERS_AND_MONTHS = new UnicodeBlock("ENCLOSED_CJK_LETTERS_AND_MONTHS", 0x3200, 0x32ff);
        public static final UnicodeBlock CJK_COMPATIBILITY = new UnicodeBlock("CJK_COMPATIBILITY", 0x3300, 0x33ff);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_A = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_A", 0x3400, 0x4dbf);
        public static final UnicodeBlock YIJING_HEXAGRAM_SYMBOLS = new UnicodeBlock("YIJING_HEXAGRAM_SYMBOLS", 0x4dc0, 0x4dff);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS", 0x4e00, 0x9fff);
        public static final UnicodeBlock YI_SYLLABLES = new UnicodeBlock("YI_SYLLABLES", 0xa000, 0xa48f);
        public static final UnicodeBlock YI_RADICALS = new UnicodeBlock("YI_RADICALS", 0xa490, 0xa4cf);
        public static final UnicodeBlock LISU = new UnicodeBlock("LISU", 0xa4d0, 0xa4ff);
        public static final UnicodeBlock VAI = new UnicodeBlock("VAI", 0xa500, 0xa63f);
        public static final UnicodeBlock CYRILLIC_EXTENDED_B = new UnicodeBlock("CYRILLIC_EXTENDED_B", 0xa640, 0xa69f);
        public static final UnicodeBlock BAMUM = new UnicodeBlock("BAMUM", 0xa6a0, 0xa6ff);
        public static final UnicodeBlock MODIFIER_TONE_LETTERS = new UnicodeBlock("MODIFIER_TONE_LETTERS", 0xa700, 0xa71f);
        public static final UnicodeBlock LATIN_EXTENDED_D = new UnicodeBlock("LATIN_EXTENDED_D", 0xa720, 0xa7ff);
        public static final UnicodeBlock SYLOTI_NAGRI = new UnicodeBlock("SYLOTI_NAGRI", 0xa800, 0xa82f);
        public static final UnicodeBlock COMMON_INDIC_NUMBER_FORMS = new UnicodeBlock("COMMON_INDIC_NUMBER_FORMS", 0xa830, 0xa83f);
        public static final UnicodeBlock PHAGS_PA = new UnicodeBlock("PHAGS_PA", 0xa840, 0xa87f);
        public static final UnicodeBlock SAURASHTRA = new UnicodeBlock("SAURASHTRA", 0xa880, 0xa8df);
        public static final UnicodeBlock DEVANAGARI_EXTENDED = new UnicodeBlock("DEVANAGARI_EXTENDED", 0xa8e0, 0xa8ff);
        public static final UnicodeBlock KAYAH_LI = new UnicodeBlock("KAYAH_LI", 0xa900, 0xa92f);
        public static final UnicodeBlock REJANG = new UnicodeBlock("REJANG", 0xa930, 0xa95f);
        public static final UnicodeBlock HANGUL_JAMO_EXTENDED_A = new UnicodeBlock("HANGUL_JAMO_EXTENDED_A", 0xa960, 0xa97f);
        public static final UnicodeBlock JAVANESE = new UnicodeBlock("JAVANESE", 0xa980, 0xa9df);
        public static final UnicodeBlock MYANMAR_EXTENDED_B = new UnicodeBlock("MYANMAR_EXTENDED_B", 0xa9e0, 0xa9ff);
        public static final UnicodeBlock CHAM = new UnicodeBlock("CHAM", 0xaa00, 0xaa5f);
        public static final UnicodeBlock MYANMAR_EXTENDED_A = new UnicodeBlock("MYANMAR_EXTENDED_A", 0xaa60, 0xaa7f);
        public static final UnicodeBlock TAI_VIET = new UnicodeBlock("TAI_VIET", 0xaa80, 0xaadf);
        public static final UnicodeBlock MEETEI_MAYEK_EXTENSIONS = new UnicodeBlock("MEETEI_MAYEK_EXTENSIONS", 0xaae0, 0xaaff);
        public static final UnicodeBlock ETHIOPIC_EXTENDED_A = new UnicodeBlock("ETHIOPIC_EXTENDED_A", 0xab00, 0xab2f);
        public static final UnicodeBlock LATIN_EXTENDED_E = new UnicodeBlock("LATIN_EXTENDED_E", 0xab30, 0xab6f);
        public static final UnicodeBlock CHEROKEE_SUPPLEMENT = new UnicodeBlock("CHEROKEE_SUPPLEMENT", 0xab70, 0xabbf);
        public static final UnicodeBlock MEETEI_MAYEK = new UnicodeBlock("MEETEI_MAYEK", 0xabc0, 0xabff);
        public static final UnicodeBlock HANGUL_SYLLABLES = new UnicodeBlock("HANGUL_SYLLABLES", 0xac00, 0xd7af);
        public static final UnicodeBlock HANGUL_JAMO_EXTENDED_B = new UnicodeBlock("HANGUL_JAMO_EXTENDED_B", 0xd7b0, 0xd7ff);
        public static final UnicodeBlock HIGH_SURROGATES = new UnicodeBlock("HIGH_SURROGATES", 0xd800, 0xdb7f);
        public static final UnicodeBlock HIGH_PRIVATE_USE_SURROGATES = new UnicodeBlock("HIGH_PRIVATE_USE_SURROGATES", 0xdb80, 0xdbff);
        public static final UnicodeBlock LOW_SURROGATES = new UnicodeBlock("LOW_SURROGATES", 0xdc00, 0xdfff);
        public static final UnicodeBlock PRIVATE_USE_AREA = new UnicodeBlock("PRIVATE_USE_AREA", 0xe000, 0xf8ff);
        public static final UnicodeBlock CJK_COMPATIBILITY_IDEOGRAPHS = new UnicodeBlock("CJK_COMPATIBILITY_IDEOGRAPHS", 0xf900, 0xfaff);
        public static final UnicodeBlock ALPHABETIC_PRESENTATION_FORMS = new UnicodeBlock("ALPHABETIC_PRESENTATION_FORMS", 0xfb00, 0xfb4f);
        public static final UnicodeBlock ARABIC_PRESENTATION_FORMS_A = new UnicodeBlock("ARABIC_PRESENTATION_FORMS_A", 0xfb50, 0xfdff);
        public static final UnicodeBlock VARIATION_SELECTORS = new UnicodeBlock("VARIATION_SELECTORS", 0xfe00, 0xfe0f);
        public static final UnicodeBlock VERTICAL_FORMS = new UnicodeBlock("VERTICAL_FORMS", 0xfe10, 0xfe1f);
        public static final UnicodeBlock COMBINING_HALF_MARKS = new UnicodeBlock("COMBINING_HALF_MARKS", 0xfe20, 0xfe2f);
        public static final UnicodeBlock CJK_COMPATIBILITY_FORMS = new UnicodeBlock("CJK_COMPATIBILITY_FORMS", 0xfe30, 0xfe4f);
        public static final UnicodeBlock SMALL_FORM_VARIANTS = new UnicodeBlock("SMALL_FORM_VARIANTS", 0xfe50, 0xfe6f);
        public static final UnicodeBlock ARABIC_PRESENTATION_FORMS_B = new UnicodeBlock("ARABIC_PRESENTATION_FORMS_B", 0xfe70, 0xfeff);
        public static final UnicodeBlock HALFWIDTH_AND_FULLWIDTH_FORMS = new UnicodeBlock("HALFWIDTH_AND_FULLWIDTH_FORMS", 0xff00, 0xffef);
        public static final UnicodeBlock SPECIALS = new UnicodeBlock("SPECIALS", 0xfff0, 0xffff);
        public static final UnicodeBlock MISCELLANEOUS_SYMBOLS_AND_PICTOGRAPHS = new UnicodeBlock("MISCELLANEOUS_SYMBOLS_AND_PICTOGRAPHS", 0x1f300, 0x1f5ff);
        public static final UnicodeBlock EMOTICONS = new UnicodeBlock("EMOTICONS", 0x1f600, 0x1f64f);
        public static final UnicodeBlock ORNAMENTAL_DINGBATS = new UnicodeBlock("ORNAMENTAL_DINGBATS", 0x1f650, 0x1f67f);
        public static final UnicodeBlock TRANSPORT_AND_MAP_SYMBOLS = new UnicodeBlock("TRANSPORT_AND_MAP_SYMBOLS", 0x1f680, 0x1f6ff);
        public static final UnicodeBlock ALCHEMICAL_SYMBOLS = new UnicodeBlock("ALCHEMICAL_SYMBOLS", 0x1f700, 0x1f77f);
        public static final UnicodeBlock GEOMETRIC_SHAPES_EXTENDED = new UnicodeBlock("GEOMETRIC_SHAPES_EXTENDED", 0x1f780, 0x1f7ff);
        public static final UnicodeBlock SUPPLEMENTAL_ARROWS_C = new UnicodeBlock("SUPPLEMENTAL_ARROWS_C", 0x1f800, 0x1f8ff);
        public static final UnicodeBlock SUPPLEMENTAL_SYMBOLS_AND_PICTOGRAPHS = new UnicodeBlock("SUPPLEMENTAL_SYMBOLS_AND_PICTOGRAPHS", 0x1f900, 0x1f9ff);
        public static final UnicodeBlock CHESS_SYMBOLS = new UnicodeBlock("CHESS_SYMBOLS", 0x1fa00, 0x1fa6f);
        public static final UnicodeBlock SYMBOLS_AND_PICTOGRAPHS_EXTENDED_A = new UnicodeBlock("SYMBOLS_AND_PICTOGRAPHS_EXTENDED_A", 0x1fa70, 0x1faff);
        public static final UnicodeBlock SYMBOLS_FOR_LEGACY_COMPUTING = new UnicodeBlock("SYMBOLS_FOR_LEGACY_COMPUTING", 0x1fb00, 0x1fbff);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_B = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_B", 0x20000, 0x2a6df);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_C = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_C", 0x2a700, 0x2b73f);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_D = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_D", 0x2b740, 0x2b81f);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_E = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_E", 0x2b820, 0x2ceaf);
        public static final UnicodeBlock CJK_UNIFIED_IDEOGRAPHS_EXTENSION_F = new UnicodeBlock("CJK_UNIFIED_IDEOGRAPHS_EXTENSION_F", 0x2ceb0, 0x2ebef);
        public static final UnicodeBlock CJK_COMPATIBILITY_IDEOGRAPHS_SUPPLEMENT = new UnicodeBlock("CJK_COMPATIBILITY_IDEOGRAPHS_SUPPLEMENT", 0x2f800, 0x2fa1f);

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
        SINHALA("Sinh"), THAI("Thai"), LAO("Laoo"), TIBETAN("Tibt"), MYANMAR("Mymr"), GEORGIAN("Geor"),
        HANGUL("Hang"), ETHIOPIC("Ethi"), CHEROKEE("Cher"), CANADIAN_ABORIGINAL("Cans"), OGHAM("Ogam"), RUNIC("Runr"),
        KHMER("Khmr"), MONGOLIAN("Mong"), HIRAGANA("Hira"), KATAKANA("Kana"), BOPOMOFO("Bopo"), HAN("Hani"),
        YI("Yiii"), OLD_ITALIC("Ital"), GOTHIC("Goth"), DESERET("Dsrt"), INHERITED("Zinh"), TAGALOG("Tglg"),
        BRAILLE("Brai"), COPTIC("Copt"), GLAGOLITIC("Glag"), TIFINAGH("Tfng"), BALINESE("Bali"), NKO("Nkoo"),
        VAI("Vaii"), JAVANESE("Java"), TANGUT("Tang"), NUSHU("Nshu"), KHITAN_SMALL_SCRIPT("Kits"), UNKNOWN("Zzzz");

        private final String code;

        UnicodeScript(String code) { this.code = code; }

        public static UnicodeScript of(int codePoint) {
            if (!isValidCodePoint(codePoint)) throw new IllegalArgumentException();
            int packed = Unicode.script(codePoint);
            String code = new String(new byte[] {(byte) (packed >> 24), (byte) (packed >> 16), (byte) (packed >> 8), (byte) packed}, 0);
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
