package java.io;

import java.util.Objects;

/** Reads an array of characters. */
public class CharArrayReader extends Reader {
    protected char[] buf;
    protected int pos;
    protected int markedPos;
    protected int count;

    public CharArrayReader(char[] chars) { this(chars, 0, chars.length); }

    public CharArrayReader(char[] chars, int offset, int length) {
        if ((offset | length | offset + length) < 0 || offset > chars.length) throw new IllegalArgumentException();
        buf = chars;
        pos = markedPos = offset;
        count = Math.min(offset + length, chars.length);
    }

    private int left() throws IOException {
        open(buf);
        return count - pos;
    }

    @Override public int read() throws IOException { return left() > 0 ? buf[pos++] : -1; }
    @Override public boolean ready() throws IOException { return left() > 0; }
    @Override public boolean markSupported() { return true; }
    @Override public void mark(int limit) throws IOException { markedPos = count - left(); }
    @Override public void close() { buf = null; }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        int step = Math.min(length, left());
        System.arraycopy(buf, pos, chars, offset, step);
        pos += step;
        return step == 0 && length > 0 ? -1 : step;
    }

    @Override public void reset() throws IOException {
        open(buf);
        pos = markedPos;
    }
}
