package java.io;

import java.util.Objects;

/** Reads a string. */
public class StringReader extends Reader {
    private String text;
    private int position;
    private int mark;

    public StringReader(String text) { this.text = Objects.requireNonNull(text); }

    @Override public int read() throws IOException {
        return position < open(text).length() ? text.charAt(position++) : -1;
    }

    @Override public boolean ready() throws IOException { return open(text) != null; }
    @Override public boolean markSupported() { return true; }
    @Override public void close() { text = null; }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        int count = Math.min(length, open(text).length() - position);
        Objects.checkFromIndexSize(offset, length, chars.length);
        text.getChars(position, position += count, chars, offset);
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override public long skip(long count) throws IOException {
        int left = open(text).length() - position;
        int step = left == 0 ? 0 : (int) Math.max(-position, Math.min(count, left));
        position += step;
        return step;
    }

    @Override public void mark(int limit) throws IOException {
        if (limit < 0) throw new IllegalArgumentException("Read-ahead limit < 0");
        open(text);
        mark = position;
    }

    @Override public void reset() throws IOException {
        open(text);
        position = mark;
    }
}
