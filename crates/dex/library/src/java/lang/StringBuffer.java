package java.lang;

import java.io.Serializable;

/** A growing string that threads may share. */
public final class StringBuffer extends AbstractStringBuilder implements Serializable, Comparable<StringBuffer> {
    public StringBuffer() { super(16); }
    public StringBuffer(int capacity) { super(capacity); }
    public StringBuffer(CharSequence text) { this(text.toString()); }

    public StringBuffer(String text) {
        super(text.length() + 16);
        add(text);
    }

    public synchronized StringBuffer append(Object object) { add(String.valueOf(object)); return this; }
    public synchronized StringBuffer append(String text) { add(text); return this; }
    public synchronized StringBuffer append(StringBuffer text) { add(String.valueOf(text)); return this; }
    @Override public synchronized StringBuffer append(CharSequence text) { add(text); return this; }

    @Override public synchronized StringBuffer append(CharSequence text, int start, int end) {
        add(text, start, end);
        return this;
    }

    public synchronized StringBuffer append(char[] chars) { add(chars, 0, chars.length); return this; }

    public synchronized StringBuffer append(char[] chars, int offset, int length) {
        add(chars, offset, length);
        return this;
    }

    public synchronized StringBuffer append(boolean truth) { add(String.valueOf(truth)); return this; }
    @Override public synchronized StringBuffer append(char c) { add(c); return this; }
    public synchronized StringBuffer append(int number) { add(number); return this; }
    public synchronized StringBuffer append(long number) { add(number); return this; }
    public synchronized StringBuffer append(float number) { add(Float.toString(number)); return this; }
    public synchronized StringBuffer append(double number) { add(Double.toString(number)); return this; }
    public synchronized StringBuffer appendCodePoint(int codePoint) { addCodePoint(codePoint); return this; }
    public synchronized StringBuffer delete(int start, int end) { splice(start, end, ""); return this; }
    public synchronized StringBuffer deleteCharAt(int index) { removeAt(index); return this; }
    public synchronized StringBuffer replace(int start, int end, String text) { splice(start, end, text); return this; }
    public synchronized StringBuffer reverse() { reverseCodePoints(); return this; }
    public synchronized StringBuffer insert(int at, String text) { insertAt(at, text); return this; }

    public synchronized StringBuffer insert(int at, CharSequence text, int start, int end) {
        insertAt(at, text, start, end);
        return this;
    }

    public StringBuffer insert(int at, Object object) { return insert(at, String.valueOf(object)); }
    public StringBuffer insert(int at, CharSequence text) { return insert(at, String.valueOf(text)); }
    public StringBuffer insert(int at, char[] chars) { return insert(at, String.valueOf(chars)); }
    public StringBuffer insert(int at, boolean truth) { return insert(at, String.valueOf(truth)); }
    public StringBuffer insert(int at, char c) { return insert(at, String.valueOf(c)); }
    public StringBuffer insert(int at, int number) { return insert(at, String.valueOf(number)); }
    public StringBuffer insert(int at, long number) { return insert(at, String.valueOf(number)); }
    public StringBuffer insert(int at, float number) { return insert(at, String.valueOf(number)); }
    public StringBuffer insert(int at, double number) { return insert(at, String.valueOf(number)); }

    public StringBuffer insert(int at, char[] chars, int offset, int length) {
        return insert(at, new String(chars, offset, length));
    }

    @Override public synchronized int compareTo(StringBuffer other) { return compare(other); }
    @Override public synchronized String toString() { return super.toString(); }
    @Override public synchronized int length() { return super.length(); }
    @Override public synchronized int capacity() { return super.capacity(); }
    @Override public synchronized void ensureCapacity(int minimum) { super.ensureCapacity(minimum); }
    @Override public synchronized void trimToSize() { super.trimToSize(); }
    @Override public synchronized void setLength(int length) { super.setLength(length); }
    @Override public synchronized char charAt(int index) { return super.charAt(index); }
    @Override public synchronized void setCharAt(int index, char c) { super.setCharAt(index, c); }

    @Override public synchronized void getChars(int start, int end, char[] target, int at) {
        super.getChars(start, end, target, at);
    }

    @Override public synchronized String substring(int start) { return super.substring(start); }
    @Override public synchronized String substring(int start, int end) { return super.substring(start, end); }
    @Override public synchronized int indexOf(String part, int from) { return super.indexOf(part, from); }
    @Override public synchronized int lastIndexOf(String part, int from) { return super.lastIndexOf(part, from); }
}
