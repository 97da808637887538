package java.lang;

import static java.lang.Text.LATIN1;
import static java.lang.Text.UTF16;

import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Formatter;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seaglass.BuiltInCharset;
import seaglass.Bytes;
import seaglass.Charsets;
import seaglass.Machine;

/**
 * An immutable sequence of UTF-16 code units. A string is in Latin-1 whenever all its characters fit, so equal strings
 * have equal coders and bytes. The machine makes and reads strings through these three fields.
 */
public final class String implements Serializable, Comparable<String>, CharSequence {
    private static final long serialVersionUID = -6849794470754667710L;

    public static final Comparator<String> CASE_INSENSITIVE_ORDER = new CaseInsensitiveOrder();

    final byte[] value;
    final byte coder;
    private int hash;

    /** Takes the array without copying it. */
    String(byte[] value, byte coder) {
        this.value = value;
        this.coder = coder;
    }

    public String() { this(new byte[0], LATIN1); }
    public String(String original) { this(original.value, original.coder); }
    public String(StringBuilder builder) { this(builder.toString()); }
    public String(StringBuffer buffer) { this(buffer.toString()); }
    public String(char[] chars) { this(chars, 0, chars.length); }
    public String(int[] codePoints, int offset, int count) { this(ofCodePoints(codePoints, offset, count)); }
    public String(byte[] bytes) { this(bytes, 0, bytes.length); }
    public String(byte[] bytes, int offset, int count) { this(bytes, offset, count, Charset.defaultCharset()); }
    public String(byte[] bytes, Charset charset) { this(bytes, 0, bytes.length, charset); }
    public String(byte[] bytes, int offset, int count, Charset charset) { this(decode(bytes, offset, count, charset)); }

    public String(byte[] bytes, String charset) throws UnsupportedEncodingException {
        this(bytes, Charsets.named(charset));
    }

    @Deprecated public String(byte[] low, int high) { this(low, high, 0, low.length); }
    @Deprecated public String(byte[] low, int high, int offset, int count) { this(widen(low, high, offset, count)); }

    public String(byte[] bytes, int offset, int count, String charset) throws UnsupportedEncodingException {
        this(bytes, offset, count, Charsets.named(charset));
    }

    public String(char[] chars, int offset, int count) {
        Text.checkSlice(offset, count, chars.length);
        byte narrowest = Text.coderOf(chars, offset, count);
        byte[] bytes = Text.allocate(count, narrowest);
        Text.copy(chars, offset, bytes, narrowest, 0, count);
        value = bytes;
        coder = narrowest;
    }

    private static String ofCodePoints(int[] codePoints, int offset, int count) {
        Text.checkSlice(offset, count, codePoints.length);
        StringBuilder text = new StringBuilder(count);
        for (int i = offset; i < offset + count; i++) {
            if (!Character.isValidCodePoint(codePoints[i])) throw new IllegalArgumentException(valueOf(codePoints[i]));
            text.appendCodePoint(codePoints[i]);
        }
        return text.toString();
    }

    private static String widen(byte[] low, int high, int offset, int count) {
        Text.checkSlice(offset, count, low.length);
        if ((high & 0xff) == 0) return Text.slice(low, LATIN1, offset, count);
        char[] chars = new char[count];
        for (int i = 0; i < count; i++) chars[i] = (char) (high << 8 | low[offset + i] & 0xff);
        return new String(chars);
    }

    private static String decode(byte[] bytes, int offset, int count, Charset charset) {
        Objects.requireNonNull(charset);
        Text.checkSlice(offset, count, bytes.length);
        if (!(charset instanceof BuiltInCharset known)) {
            return charset.decode(ByteBuffer.wrap(bytes, offset, count)).toString();
        }
        if (known.isLatin1() || known.extendsAscii() && Text.isAscii(bytes, offset, offset + count)) {
            return Text.slice(bytes, LATIN1, offset, count);
        }
        return known.decodeAll(bytes, offset, offset + count);
    }

    public byte[] getBytes() { return isAscii() ? value.clone() : getBytes(Charset.defaultCharset()); }

    public byte[] getBytes(String charset) throws UnsupportedEncodingException {
        return getBytes(Charsets.named(charset));
    }

    public byte[] getBytes(Charset charset) {
        if (charset instanceof BuiltInCharset known) {
            boolean same = coder == LATIN1 && known.isLatin1() || known.extendsAscii() && isAscii();
            return same ? value.clone() : known.encodeAll(this);
        }
        ByteBuffer encoded = charset.encode(this);
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return bytes;
    }

    @Deprecated public void getBytes(int begin, int end, byte[] target, int at) {
        Text.checkRange(begin, end, length());
        Text.checkSlice(at, end - begin, target.length);
        Text.copy(value, coder, begin, target, LATIN1, at, end - begin);
    }

    boolean isAscii() { return coder == LATIN1 && Text.isAscii(value, 0, value.length); }

    @Override public int length() { return value.length >> coder; }
    @Override public boolean isEmpty() { return value.length == 0; }
    @Override public String toString() { return this; }
    public String intern() { return Machine.intern(this); }

    @Override public char charAt(int index) {
        byte[] bytes = value;
        if (coder == LATIN1 && index >= 0 && index < bytes.length) return (char) (bytes[index] & 0xff);
        return wideCharAt(index);
    }

    private char wideCharAt(int index) {
        if (coder == LATIN1) throw new StringIndexOutOfBoundsException(index);
        if (index < 0 || index >= length()) throw Text.badIndex("index", index, length());
        return Bytes.getChar(value, index << 1);
    }

    public int codePointAt(int index) {
        if (index < 0 || index >= length()) throw Text.badIndex("index", index, length());
        return coder == LATIN1 ? value[index] & 0xff : Character.codePointAt(this, index);
    }

    public int codePointBefore(int index) {
        if (index < 1 || index > length()) throw new StringIndexOutOfBoundsException(index);
        return Character.codePointBefore(this, index);
    }

    public int codePointCount(int begin, int end) { return Character.codePointCount(this, begin, end); }
    public int offsetByCodePoints(int index, int offset) { return Character.offsetByCodePoints(this, index, offset); }

    public void getChars(int begin, int end, char[] target, int at) {
        Text.checkRange(begin, end, length());
        Text.checkSlice(at, end - begin, target.length);
        Text.copy(value, coder, begin, target, at, end - begin);
    }

    public char[] toCharArray() {
        char[] chars = new char[length()];
        Text.copy(value, coder, 0, chars, 0, chars.length);
        return chars;
    }

    @Override public int hashCode() { return hash != 0 ? hash : computeHash(); }

    private int computeHash() {
        byte[] bytes = value;
        int sum = 0;
        if (coder == LATIN1) {
            for (byte b : bytes) sum = 31 * sum + (b & 0xff);
        } else {
            for (int i = 0; i < bytes.length; i += 2) sum = 31 * sum + Bytes.getChar(bytes, i);
        }
        hash = sum;
        return sum;
    }

    @Override public boolean equals(Object other) {
        if (this == other) return true;
        return other instanceof String that && value.length == that.value.length && coder == that.coder
            && Text.sharedBytes(value, 0, that.value, 0, value.length) == value.length;
    }

    public boolean contentEquals(StringBuffer other) { return equals(other.toString()); }

    public boolean contentEquals(CharSequence other) {
        return length() == other.length() && CharSequence.compare(this, other) == 0;
    }

    public boolean equalsIgnoreCase(String other) {
        return other != null && length() == other.length() && Casing.compare(this, 0, other, 0, length()) == 0;
    }

    @Override public int compareTo(String other) {
        int order = Text.compare(value, coder, 0, other.value, other.coder, 0, Math.min(length(), other.length()));
        return order != 0 ? order : length() - other.length();
    }

    public int compareToIgnoreCase(String other) {
        int order = Casing.compare(this, 0, other, 0, Math.min(length(), other.length()));
        return order != 0 ? order : length() - other.length();
    }

    public boolean regionMatches(int at, String other, int otherAt, int count) {
        return regionMatches(false, at, other, otherAt, count);
    }

    public boolean regionMatches(boolean ignoreCase, int at, String other, int otherAt, int count) {
        if ((at | otherAt) < 0 || at > (long) length() - count || otherAt > (long) other.length() - count) return false;
        if (count <= 0) return true;
        if (ignoreCase) return Casing.compare(this, at, other, otherAt, count) == 0;
        return Text.compare(value, coder, at, other.value, other.coder, otherAt, count) == 0;
    }

    public boolean startsWith(String prefix, int at) {
        int count = prefix.length();
        return at >= 0 && at <= length() - count
                && Text.compare(value, coder, at, prefix.value, prefix.coder, 0, count) == 0;
    }

    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }
    public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
    public int indexOf(int codePoint) { return indexOf(codePoint, 0); }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int indexOf(String part, int from) { return Text.indexOf(value, coder, length(), part, from); }
    public int lastIndexOf(int codePoint) { return lastIndexOf(codePoint, length()); }
    public int lastIndexOf(String part) { return lastIndexOf(part, length()); }
    public int lastIndexOf(String part, int from) { return Text.lastIndexOf(value, coder, length(), part, from); }

    public int indexOf(int codePoint, int from) {
        if (codePoint >>> 16 == 0) return Text.indexOf(value, coder, (char) codePoint, Math.max(from, 0), length());
        return Character.isValidCodePoint(codePoint) ? indexOf(Character.toString(codePoint), from) : -1;
    }

    public int lastIndexOf(int codePoint, int from) {
        if (Character.isSupplementaryCodePoint(codePoint)) return lastIndexOf(Character.toString(codePoint), from);
        for (int i = Math.min(from, length() - 1); i >= 0; i--) {
            if (Text.get(value, coder, i) == codePoint) return i;
        }
        return -1;
    }

    public String substring(int begin) { return substring(begin, length()); }
    @Override public CharSequence subSequence(int begin, int end) { return substring(begin, end); }

    public String substring(int begin, int end) {
        Text.checkRange(begin, end, length());
        if (end - begin == length()) return this;
        return begin == end ? "" : Text.slice(value, coder, begin, end - begin);
    }

    public String concat(String other) {
        if (other.isEmpty()) return this;
        byte wider = (byte) (coder | other.coder);
        byte[] joined = Text.allocate((long) length() + other.length(), wider);
        Text.copy(value, coder, 0, joined, wider, 0, length());
        Text.copy(other.value, other.coder, 0, joined, wider, length(), other.length());
        return new String(joined, wider);
    }

    public String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 1) return this;
        if (count == 0 || isEmpty()) return "";
        byte[] bytes = Text.allocate((long) length() * count, coder);
        System.arraycopy(value, 0, bytes, 0, value.length);
        for (int done = value.length, step; done < bytes.length; done += step) {
            step = Math.min(done, bytes.length - done);
            System.arraycopy(bytes, 0, bytes, done, step);
        }
        return new String(bytes, coder);
    }

    public String replace(char old, char replacement) {
        int first = indexOf(old);
        if (first < 0 || old == replacement) return this;
        char[] chars = toCharArray();
        for (int i = first; i < chars.length; i++) {
            if (chars[i] == old) chars[i] = replacement;
        }
        return new String(chars);
    }

    public String replace(CharSequence target, CharSequence replacement) {
        String old = target.toString();
        String substitute = replacement.toString();
        int found = indexOf(old);
        if (found < 0) return this;
        StringBuilder result = new StringBuilder(length());
        int done = 0;
        while (found >= 0) {
            result.append(this, done, found).append(substitute);
            done = found + old.length();
            found = done == length() ? -1 : indexOf(old, Math.max(done, found + 1));
        }
        return result.append(this, done, length()).toString();
    }

    public boolean matches(String regex) { return Pattern.matches(regex, this); }

    public String replaceFirst(String regex, String replacement) {
        return Pattern.compile(regex).matcher(this).replaceFirst(replacement);
    }

    public String replaceAll(String regex, String replacement) {
        return Pattern.compile(regex).matcher(this).replaceAll(replacement);
    }

    public String[] split(String regex) { return split(regex, 0); }

    public String[] split(String regex, int limit) {
        String separator = literalOf(regex);
        if (separator == null) return Pattern.compile(regex).split(this, limit);
        int step = separator.length();
        int count = 1;
        for (int at = 0; count != limit && (at = indexOf(separator, at)) >= 0; at += step) count++;
        if (count == 1) return new String[] {this};
        String[] parts = new String[count];
        for (int i = 0, at = 0; i < count; i++) {
            int end = i == count - 1 ? length() : indexOf(separator, at);
            parts[i] = substring(at, end);
            at = end + step;
        }
        while (limit == 0 && count > 0 && parts[count - 1].isEmpty()) count--;
        return count == parts.length ? parts : Arrays.copyOf(parts, count);
    }

    /** The one string that a regular expression matches, where that is plain to see; else null. */
    private static String literalOf(String regex) {
        String special = "\\.[]{}()*+?^$|";
        if (regex.length() == 2 && regex.charAt(0) == '\\' && special.indexOf(regex.charAt(1)) >= 0) {
            return regex.substring(1);
        }
        for (int i = 0; i < regex.length(); i++) {
            if (special.indexOf(regex.charAt(i)) >= 0 || Character.isSurrogate(regex.charAt(i))) return null;
        }
        return regex.isEmpty() ? null : regex;
    }

    public static String join(CharSequence separator, CharSequence... parts) {
        return join(separator, Arrays.asList(parts));
    }

    public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    public String toLowerCase() { return toLowerCase(Locale.getDefault()); }
    public String toUpperCase() { return toUpperCase(Locale.getDefault()); }
    public String toLowerCase(Locale locale) { return Casing.convert(this, locale, false); }
    public String toUpperCase(Locale locale) { return Casing.convert(this, locale, true); }

    public String trim() {
        int begin = 0;
        int end = length();
        while (begin < end && charAt(begin) <= ' ') begin++;
        while (begin < end && charAt(end - 1) <= ' ') end--;
        return substring(begin, end);
    }

    int leadingWhitespace() {
        int count = 0;
        while (count < length() && Character.isWhitespace(charAt(count))) count++;
        return count;
    }

    public String stripTrailing() {
        int end = length();
        while (end > 0 && Character.isWhitespace(charAt(end - 1))) end--;
        return substring(0, end);
    }

    public String stripLeading() { return substring(leadingWhitespace()); }
    public String strip() { return stripLeading().stripTrailing(); }
    public boolean isBlank() { return leadingWhitespace() == length(); }
    public Stream<String> lines() { return TextBlocks.lines(this).stream(); }
    public String indent(int count) { return TextBlocks.indent(this, count); }
    public String stripIndent() { return TextBlocks.stripIndent(this); }
    public String translateEscapes() { return TextBlocks.translateEscapes(this); }
    public <R> R transform(Function<? super String, ? extends R> function) { return function.apply(this); }
    @Override public IntStream chars() { return CharSequence.super.chars(); }
    @Override public IntStream codePoints() { return CharSequence.super.codePoints(); }

    public String formatted(Object... arguments) { return format(this, arguments); }

    public static String format(String format, Object... arguments) {
        return new Formatter().format(format, arguments).toString();
    }

    public static String format(Locale locale, String format, Object... arguments) {
        return new Formatter(locale).format(format, arguments).toString();
    }

    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(boolean value) { return value ? "true" : "false"; }
    public static String valueOf(int value) { return Integer.toString(value); }
    public static String valueOf(long value) { return Long.toString(value); }
    public static String valueOf(float value) { return Float.toString(value); }
    public static String valueOf(double value) { return Double.toString(value); }
    public static String valueOf(char[] chars) { return new String(chars); }
    public static String valueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    public static String copyValueOf(char[] chars) { return new String(chars); }
    public static String copyValueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }

    public static String valueOf(char c) {
        return c <= 0xff ? new String(new byte[] {(byte) c}, LATIN1)
                : new String(new byte[] {(byte) c, (byte) (c >> 8)}, UTF16);
    }

    static final class CaseInsensitiveOrder implements Comparator<String>, Serializable {
        @Override public int compare(String a, String b) { return a.compareToIgnoreCase(b); }
    }
}
