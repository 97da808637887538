package java.lang;

import java.io.Serializable;

/** A growing string, for one thread. */
public final class StringBuilder extends AbstractStringBuilder implements Serializable, Comparable<StringBuilder> {
    public StringBuilder() { super(16); }
    public StringBuilder(int capacity) { super(capacity); }
    public StringBuilder(CharSequence text) { this(text.toString()); }

    public StringBuilder(String text) {
        super(text.length() + 16);
        add(text);
    }

    public StringBuilder append(Object object) { add(String.valueOf(object)); return this; }
    public StringBuilder append(String text) { add(text); return this; }
    public StringBuilder append(StringBuffer text) { add(String.valueOf(text)); return this; }
    @Override public StringBuilder append(CharSequence text) { add(text); return this; }
    @Override public StringBuilder append(CharSequence text, int start, int end) { add(text, start, end); return this; }
    public StringBuilder append(char[] chars) { add(chars, 0, chars.length); return this; }
    public StringBuilder append(char[] chars, int offset, int length) { add(chars, offset, length); return this; }
    public StringBuilder append(boolean truth) { add(String.valueOf(truth)); return this; }
    @Override public StringBuilder append(char c) { add(c); return this; }
    public StringBuilder append(int number) { add(number); return this; }
    public StringBuilder append(long number) { add(number); return this; }
    public StringBuilder append(float number) { add(Float.toString(number)); return this; }
    public StringBuilder append(double number) { add(Double.toString(number)); return this; }
    public StringBuilder appendCodePoint(int codePoint) { addCodePoint(codePoint); return this; }
    public StringBuilder delete(int start, int end) { splice(start, end, ""); return this; }
    public StringBuilder deleteCharAt(int index) { removeAt(index); return this; }
    public StringBuilder replace(int start, int end, String text) { splice(start, end, text); return this; }
    public StringBuilder reverse() { reverseCodePoints(); return this; }
    public StringBuilder insert(int at, String text) { insertAt(at, text); return this; }

    public StringBuilder insert(int at, CharSequence text, int start, int end) {
        insertAt(at, text, start, end);
        return this;
    }

    public StringBuilder insert(int at, Object object) { return insert(at, String.valueOf(object)); }
    public StringBuilder insert(int at, CharSequence text) { return insert(at, String.valueOf(text)); }
    public StringBuilder insert(int at, char[] chars) { return insert(at, String.valueOf(chars)); }
    public StringBuilder insert(int at, boolean truth) { return insert(at, String.valueOf(truth)); }
    public StringBuilder insert(int at, char c) { return insert(at, String.valueOf(c)); }
    public StringBuilder insert(int at, int number) { return insert(at, String.valueOf(number)); }
    public StringBuilder insert(int at, long number) { return insert(at, String.valueOf(number)); }
    public StringBuilder insert(int at, float number) { return insert(at, String.valueOf(number)); }
    public StringBuilder insert(int at, double number) { return insert(at, String.valueOf(number)); }

    public StringBuilder insert(int at, char[] chars, int offset, int length) {
        return insert(at, new String(chars, offset, length));
    }

    @Override public int compareTo(StringBuilder other) { return compare(other); }
    @Override public String toString() { return Text.slice(value, coder, 0, count); }
}
