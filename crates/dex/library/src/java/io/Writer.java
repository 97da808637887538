package java.io;

import java.util.Objects;

/** A destination of characters. */
public abstract class Writer implements Appendable, Closeable, Flushable {
    protected Object lock;

    protected Writer() { lock = this; }
    protected Writer(Object lock) { this.lock = Objects.requireNonNull(lock); }

    public abstract void write(char[] chars, int offset, int length) throws IOException;
    @Override public abstract void flush() throws IOException;
    @Override public abstract void close() throws IOException;

    public void write(int c) throws IOException { write(new char[] {(char) c}, 0, 1); }
    public void write(char[] chars) throws IOException { write(chars, 0, chars.length); }
    public void write(String text) throws IOException { write(text, 0, text.length()); }
    public static Writer nullWriter() { return new OutputStreamWriter(OutputStream.nullOutputStream()); }

    public void write(String text, int offset, int length) throws IOException {
        char[] chars = new char[Math.max(length, 0)];
        text.getChars(offset, offset + length, chars, 0);
        write(chars, 0, length);
    }

    @Override public Writer append(CharSequence text) throws IOException { write(String.valueOf(text)); return this; }
    @Override public Writer append(char c) throws IOException { write(c); return this; }

    @Override public Writer append(CharSequence text, int start, int end) throws IOException {
        return append(part(text, start, end));
    }

    static CharSequence part(CharSequence text, int start, int end) {
        return (text == null ? "null" : text).subSequence(start, end);
    }
}
