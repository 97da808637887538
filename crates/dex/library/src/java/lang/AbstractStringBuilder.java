package java.lang;

import static java.lang.Text.LATIN1;
import static java.lang.Text.UTF16;

import java.io.Serializable;
import java.util.Arrays;

/** What the two string builders share. The text stays in Latin-1 until a character does not fit. */
abstract class AbstractStringBuilder implements Appendable, CharSequence, Serializable {
    byte[] value;
    byte coder;
    int count;

    AbstractStringBuilder(int capacity) { value = new byte[capacity]; }

    @Override public int length() { return count; }
    public int capacity() { return value.length >> coder; }
    public void ensureCapacity(int minimum) { if (minimum > capacity()) grow(minimum - count, coder); }
    public void trimToSize() { value = Arrays.copyOf(value, count << coder); }
    @Override public String toString() { return Text.slice(value, coder, 0, count); }

    /** Makes room for more characters, which need the given coder. */
    private void reserve(int extra, int needed) {
        if (needed > coder || extra > (value.length >> coder) - count) grow(extra, needed);
    }

    private void grow(int extra, int needed) {
        int wider = coder | needed;
        long capacity = value.length >> coder;
        if (extra > capacity - count) {
            capacity = Math.max((long) count + extra, Math.min(2 * capacity + 2, Text.MAX_BYTES >> wider));
        }
        byte[] larger = Text.allocate(capacity, wider);
        Text.copy(value, coder, 0, larger, wider, 0, count);
        value = larger;
        coder = (byte) wider;
    }

    final void add(char c) {
        byte[] bytes = value;
        int at = count;
        if ((c >> 8 | coder) == 0 && at < bytes.length) {
            bytes[at] = (byte) c;
        } else {
            reserve(1, c > 0xff ? UTF16 : LATIN1);
            Text.put(value, coder, at, c);
        }
        count = at + 1;
    }

    final void add(String text) {
        if (text == null) text = "null";
        add(text.value, text.coder, 0, text.length());
    }

    private void add(byte[] from, int fromCoder, int start, int length) {
        reserve(length, fromCoder);
        Text.copy(from, fromCoder, start, value, coder, count, length);
        count += length;
    }

    final void add(CharSequence text) {
        if (text == null) text = "null";
        add(text, 0, text.length());
    }

    final void add(CharSequence text, int start, int end) {
        if (text == null) text = "null";
        checkSource(start, end, text.length());
        if (text instanceof String string) {
            add(string.value, string.coder, start, end - start);
        } else if (text instanceof StringBuilder builder) {
            add(builder.value, builder.coder, start, end - start);
        } else {
            for (int i = start; i < end; i++) add(text.charAt(i));
        }
    }

    final void add(char[] chars, int offset, int length) {
        checkSource(offset, offset + length, chars.length);
        reserve(length, Text.coderOf(chars, offset, length));
        Text.copy(chars, offset, value, coder, count, length);
        count += length;
    }

    final void add(long number) {
        if (coder == UTF16) {
            add(Long.toString(number));
            return;
        }
        int length = Digits.length(number);
        reserve(length, LATIN1);
        count += length;
        Digits.write(number, value, count);
    }

    final void addCodePoint(int codePoint) {
        if (Character.isBmpCodePoint(codePoint)) add((char) codePoint);
        else add(Character.toChars(codePoint), 0, 2);
    }

    final void splice(int start, int end, String text) {
        end = Math.min(end, count);
        checkRange(start, end);
        int growth = text.length() - (end - start);
        reserve(growth, text.coder);
        Text.copy(value, coder, end, value, coder, end + growth, count - end);
        Text.copy(text.value, text.coder, 0, value, coder, start, text.length());
        count += growth;
    }

    final void removeAt(int index) {
        checkIndex(index);
        splice(index, index + 1, "");
    }

    final void insertAt(int offset, String text) {
        if (offset < 0 || offset > count) throw Text.badIndex("offset", offset, count);
        splice(offset, offset, text == null ? "null" : text);
    }

    final void insertAt(int offset, CharSequence text, int start, int end) {
        insertAt(offset, new StringBuilder().append(text, start, end).toString());
    }

    final void reverseCodePoints() {
        for (int i = 0, j = count - 1; i < j; i++, j--) swap(i, j);
        for (int i = 0; coder == UTF16 && i < count - 1; i++) {
            if (Character.isSurrogatePair(charAt(i + 1), charAt(i))) swap(i, ++i);
        }
    }

    private void swap(int i, int j) {
        char c = Text.get(value, coder, i);
        Text.put(value, coder, i, Text.get(value, coder, j));
        Text.put(value, coder, j, c);
    }

    final int compare(AbstractStringBuilder other) {
        int order = Text.compare(value, coder, 0, other.value, other.coder, 0, Math.min(count, other.count));
        return order != 0 ? order : count - other.count;
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        if (length > count) {
            reserve(length - count, LATIN1);
            Arrays.fill(value, count << coder, length << coder, (byte) 0);
        }
        count = length;
    }

    @Override public char charAt(int index) {
        checkIndex(index);
        return Text.get(value, coder, index);
    }

    public void setCharAt(int index, char c) {
        checkIndex(index);
        if (c > 0xff) reserve(0, UTF16);
        Text.put(value, coder, index, c);
    }

    public void getChars(int start, int end, char[] target, int at) {
        checkRange(start, end);
        checkSource(at, at + end - start, target.length);
        Text.copy(value, coder, start, target, at, end - start);
    }

    public String substring(int start, int end) {
        checkRange(start, end);
        return Text.slice(value, coder, start, end - start);
    }

    public String substring(int start) { return substring(start, count); }
    @Override public CharSequence subSequence(int start, int end) { return substring(start, end); }
    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int start, int end) { return Character.codePointCount(this, start, end); }
    public int offsetByCodePoints(int index, int offset) { return Character.offsetByCodePoints(this, index, offset); }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int indexOf(String part, int from) { return Text.indexOf(value, coder, count, part, from); }
    public int lastIndexOf(String part) { return lastIndexOf(part, count); }
    public int lastIndexOf(String part, int from) { return Text.lastIndexOf(value, coder, count, part, from); }

    private void checkIndex(int index) {
        if (index < 0 || index >= count) throw Text.badIndex("index", index, count);
    }

    private void checkRange(int start, int end) {
        if (start < 0 || start > end || end > count) throw Text.badRange("start", start, "end", end, count);
    }

    private static void checkSource(int start, int end, int length) {
        if (start < 0 || start > end || end > length) {
            throw new IndexOutOfBoundsException("start " + start + ", end " + end + ", length " + length);
        }
    }
}
