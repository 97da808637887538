package java.lang;

import java.io.Serializable;
import java.nio.CharBuffer;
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
