package java.io;

/** Lets characters be put back, to be read again. */
public class PushbackReader extends FilterReader {
    /** A stack: the next character to read is the last. */
    private char[] held;
    private int count;

    public PushbackReader(Reader in) { this(in, 1); }

    public PushbackReader(Reader in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("size <= 0");
        held = new char[size];
    }

    @Override public int read() throws IOException { return count > 0 ? open(held)[--count] : in.read(); }
    @Override public boolean ready() throws IOException { return count > 0 || in.ready(); }
    @Override public boolean markSupported() { return false; }
    @Override public void mark(int limit) throws IOException { reset(); }
    @Override public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
    public void unread(int c) throws IOException { unread(new char[] {(char) c}, 0, 1); }
    public void unread(char[] chars) throws IOException { unread(chars, 0, chars.length); }

    public void unread(char[] chars, int offset, int length) throws IOException {
        if (length > open(held).length - count) throw new IOException("Pushback buffer overflow");
        while (length > 0) held[count++] = chars[offset + --length];
    }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && count > 0) chars[offset + done++] = open(held)[--count];
        int rest = done == length ? 0 : in.read(chars, offset + done, length - done);
        return rest < 0 && done > 0 ? done : done + rest;
    }

    @Override public long skip(long length) throws IOException {
        if (length < 0) throw new IllegalArgumentException("skip value is negative");
        int dropped = (int) Math.min(length, count);
        count -= dropped;
        return dropped + in.skip(length - dropped);
    }

    @Override public void close() throws IOException {
        in.close();
        held = null;
    }
}
