package android.text;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Android's operations on plain text; those on styled text are missing. */
public class TextUtils {
    private TextUtils() {}

    public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }
    public static boolean equals(CharSequence a, CharSequence b) { return a == b || a != null && b != null && CharSequence.compare(a, b) == 0; }
    public static boolean isDigitsOnly(CharSequence text) { return text.codePoints().allMatch(Character::isDigit); }
    public static CharSequence concat(CharSequence... parts) { return parts.length == 1 ? parts[0] : join("", parts); }
    public static String join(CharSequence separator, Object[] parts) { return join(separator, Arrays.asList(parts)); }
    public static String[] split(String text, String regex) { return text.isEmpty() ? new String[0] : text.split(regex, -1); }
    public static String[] split(String text, Pattern pattern) { return text.isEmpty() ? new String[0] : pattern.split(text, -1); }
    public static String substring(CharSequence text, int start, int end) { return text.subSequence(start, end).toString(); }
    public static void getChars(CharSequence text, int start, int end, char[] target, int at) { text.toString().getChars(start, end, target, at); }
    public static int getTrimmedLength(CharSequence text) { return text.toString().trim().length(); }
    public static CharSequence getReverse(CharSequence text, int start, int end) { return new StringBuilder(text.subSequence(start, end)).reverse().toString(); }
    public static CharSequence stringOrSpannedString(CharSequence text) { return text == null ? null : text.toString(); }
    public static int indexOf(CharSequence text, char c) { return indexOf(text, c, 0); }
    public static int indexOf(CharSequence text, char c, int start) { return text.toString().indexOf(c, start); }
    public static int indexOf(CharSequence text, char c, int start, int end) { return indexOf(text.subSequence(0, end), c, start); }
    public static int indexOf(CharSequence text, CharSequence part) { return indexOf(text, part, 0); }
    public static int indexOf(CharSequence text, CharSequence part, int start) { return text.toString().indexOf(part.toString(), start); }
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
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("'", "&#39;").replace("\"", "&quot;");
    }
}
