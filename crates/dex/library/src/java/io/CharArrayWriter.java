package java.io;

import java.util.Arrays;

/** Collects characters in a growing array. */
public class CharArrayWriter extends Writer {
    protected char[] buf;
    protected int count;

    public CharArrayWriter() { this(32); }

    public CharArrayWriter(int size) {
        if (size < 0) throw new IllegalArgumentException("Negative initial size: " + size);
        buf = new char[size];
    }

    private char[] reserve(int extra) {
        if (extra > buf.length - count) buf = Arrays.copyOf(buf, Math.max(2 * buf.length, count + extra));
        return buf;
    }

    @Override public synchronized void write(int c) { reserve(1)[count++] = (char) c; }

    @Override public synchronized void write(char[] chars, int offset, int length) {
        System.arraycopy(chars, offset, reserve(length), count, length);
        count += length;
    }

    @Override public synchronized void write(String text, int offset, int length) {
        text.getChars(offset, offset + length, reserve(length), count);
        count += length;
    }

    @Override public CharArrayWriter append(CharSequence text) {
        String string = String.valueOf(text);
        write(string, 0, string.length());
        return this;
    }

    @Override public CharArrayWriter append(CharSequence text, int start, int end) {
        return append(part(text, start, end));
    }

    @Override public CharArrayWriter append(char c) { write(c); return this; }
    public synchronized void writeTo(Writer out) throws IOException { out.write(buf, 0, count); }
    public synchronized char[] toCharArray() { return Arrays.copyOf(buf, count); }
    @Override public synchronized String toString() { return new String(buf, 0, count); }
    public void reset() { count = 0; }
    public int size() { return count; }
    @Override public void flush() {}
    @Override public void close() {}
}
