package android.text;

import java.util.Arrays;
import java.util.Iterator;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Android's operations on plain text; those on styled text are missing. */
public class TextUtils {
    public static final int CAP_MODE_CHARACTERS = 0x1000, CAP_MODE_WORDS = 0x2000, CAP_MODE_SENTENCES = 0x4000;

    private TextUtils() {}

    public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }

    public static boolean equals(CharSequence a, CharSequence b) {
        return a == b || a != null && b != null && CharSequence.compare(a, b) == 0;
    }

    public static boolean isDigitsOnly(CharSequence text) { return text.codePoints().allMatch(Character::isDigit); }
    public static CharSequence concat(CharSequence... parts) { return parts.length == 1 ? parts[0] : join("", parts); }
    public static String join(CharSequence separator, Object[] parts) { return join(separator, Arrays.asList(parts)); }

    public static String[] split(String text, String regex) {
        return text.isEmpty() ? new String[0] : text.split(regex, -1);
    }

    public static String[] split(String text, Pattern pattern) {
        return text.isEmpty() ? new String[0] : pattern.split(text, -1);
    }

    public static String substring(CharSequence text, int start, int end) {
        return text.subSequence(start, end).toString();
    }

    public static void getChars(CharSequence text, int start, int end, char[] target, int at) {
        text.toString().getChars(start, end, target, at);
    }

    public static int getTrimmedLength(CharSequence text) { return text.toString().trim().length(); }

    public static CharSequence getReverse(CharSequence text, int start, int end) {
        return new StringBuilder(text.subSequence(start, end)).reverse().toString();
    }

    public static CharSequence stringOrSpannedString(CharSequence text) {
        return text == null ? null : text.toString();
    }

    public static int indexOf(CharSequence text, char c) { return indexOf(text, c, 0); }
    public static int indexOf(CharSequence text, char c, int start) { return text.toString().indexOf(c, start); }

    public static int indexOf(CharSequence text, char c, int start, int end) {
        return indexOf(text.subSequence(0, end), c, start);
    }

    public static int indexOf(CharSequence text, CharSequence part) { return indexOf(text, part, 0); }

    public static int indexOf(CharSequence text, CharSequence part, int start) {
        return text.toString().indexOf(part.toString(), start);
    }

    public static int indexOf(CharSequence text, CharSequence part, int start, int end) {
        return indexOf(text.subSequence(0, end), part, start);
    }

    public static int lastIndexOf(CharSequence text, char c) { return text.toString().lastIndexOf(c); }
    public static int lastIndexOf(CharSequence text, char c, int last) { return text.toString().lastIndexOf(c, last); }

    public static boolean regionMatches(CharSequence a, int aStart, CharSequence b, int bStart, int length) {
        return a.toString().regionMatches(aStart, b.toString(), bStart, length);
    }

    public static String join(CharSequence separator, Iterable parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (Object part : parts) joiner.add(String.valueOf(part));
        return joiner.toString();
    }

    public static String htmlEncode(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("'", "&#39;")
                .replace("\"", "&quot;");
    }

    public static int lastIndexOf(CharSequence text, char c, int start, int last) {
        int found = lastIndexOf(text, c, last);
        return found >= start ? found : -1;
    }

    public static int getOffsetBefore(CharSequence text, int offset) {
        return offset <= 1 ? 0 : Character.offsetByCodePoints(text, offset, -1);
    }

    public static int getOffsetAfter(CharSequence text, int offset) {
        return offset == text.length() ? offset : Character.offsetByCodePoints(text, offset, 1);
    }

    public static boolean isGraphic(CharSequence text) {
        return !Pattern.matches("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Cn}\\p{Z}]*", text);
    }

    public static boolean isGraphic(char c) { return isGraphic(String.valueOf(c)); }

    /** Which of the wanted modes ask for a capital at this offset. */
    public static int getCapsMode(CharSequence text, int offset, int wanted) {
        if (offset < 0) return 0;
        String before = substring(text, 0, offset).replaceFirst("[\"'\\p{Ps}]+\\z", "");
        boolean startsLine = before.matches("(?s)(.*\n)?[ \t]*");
        boolean startsSentence = before.matches("(?s).*([?!]|(?<!\\.\\p{L}{0,64})\\.)[\"'\\p{Pe}]*[ \t]+");
        if ((wanted & (CAP_MODE_WORDS | CAP_MODE_SENTENCES)) == 0) return wanted & CAP_MODE_CHARACTERS;
        boolean startsWord = startsLine || (wanted & CAP_MODE_SENTENCES) == 0 && before.matches("(?s).*[ \t]");
        return wanted & CAP_MODE_CHARACTERS
                | (startsWord ? CAP_MODE_WORDS : startsSentence ? wanted & CAP_MODE_SENTENCES : 0);
    }

    /** Replaces {@code ^1} to {@code ^9} by the values, and {@code ^^} by one caret. */
    public static CharSequence expandTemplate(CharSequence template, CharSequence... values) {
        if (values.length > 9) throw new IllegalArgumentException("max of 9 values are supported");
        return Pattern.compile("\\^([\\^\\d])").matcher(template).replaceAll(match -> {
            int index = match.group(1).charAt(0) - '1';
            if (match.group(1).equals("^")) return "^";
            if (index < 0 || index >= values.length) {
                throw new IllegalArgumentException("template requests value " + match.group());
            }
            return Matcher.quoteReplacement(values[index].toString());
        });
    }

    public interface StringSplitter extends Iterable<String> {
        void setString(String text);
    }

    /** Gives the pieces between delimiters, but no empty piece at the end. */
    public static class SimpleStringSplitter implements StringSplitter, Iterator<String> {
        private final char delimiter;
        private String text = "";
        private int position;

        public SimpleStringSplitter(char delimiter) { this.delimiter = delimiter; }

        @Override public void setString(String given) { text = given; position = 0; }
        @Override public Iterator<String> iterator() { return this; }
        @Override public boolean hasNext() { return position < text.length(); }

        @Override public String next() {
            int end = text.indexOf(delimiter, position);
            String piece = text.substring(position, end < 0 ? text.length() : end);
            position += piece.length() + 1;
            return piece;
        }
    }
}
