package java.io;

import java.nio.CharBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;

/** A source of characters. */
public abstract class Reader implements Readable, Closeable {
    protected Object lock;

    protected Reader() { lock = this; }
    protected Reader(Object lock) { this.lock = Objects.requireNonNull(lock); }

    public abstract int read(char[] chars, int offset, int length) throws IOException;
    @Override public abstract void close() throws IOException;

    public int read(char[] chars) throws IOException { return read(chars, 0, chars.length); }
    public boolean ready() throws IOException { return false; }
    public boolean markSupported() { return false; }
    public void mark(int limit) throws IOException { throw new IOException("mark() not supported"); }
    public void reset() throws IOException { throw new IOException("reset() not supported"); }
    public static Reader nullReader() { return new StringReader(""); }

    public int read() throws IOException {
        char[] one = new char[1];
        return read(one, 0, 1) < 0 ? -1 : one[0];
    }

    @Override public int read(CharBuffer target) throws IOException {
        if (target.isReadOnly()) throw new ReadOnlyBufferException();
        char[] chars = new char[target.remaining()];
        int count = read(chars, 0, chars.length);
        if (count > 0) target.put(chars, 0, count);
        return count;
    }

    public long skip(long count) throws IOException {
        if (count < 0) throw new IllegalArgumentException("skip value is negative");
        char[] scratch = new char[(int) Math.min(count, 4096)];
        long left = count;
        for (int step; left > 0 && (step = read(scratch, 0, (int) Math.min(left, scratch.length))) >= 0; ) left -= step;
        return count - left;
    }

    public long transferTo(Writer out) throws IOException {
        Objects.requireNonNull(out, "out");
        char[] chunk = new char[4096];
        long total = 0;
        for (int count; (count = read(chunk, 0, chunk.length)) >= 0; total += count) out.write(chunk, 0, count);
        return total;
    }

    static <T> T open(T source) throws IOException {
        if (source == null) throw new IOException("Stream closed");
        return source;
    }
}
