package java.io;

import java.util.Objects;

/** Writes to another writer in large pieces. */
public class BufferedWriter extends Writer {
    private final char[] buffer;
    private Writer out;
    private int count;

    public BufferedWriter(Writer out) { this(out, 8192); }

    public BufferedWriter(Writer out, int size) {
        super(out);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.out = out;
        buffer = new char[size];
    }

    private void drain() throws IOException {
        Reader.open(out);
        if (count > 0) out.write(buffer, 0, count);
        count = 0;
    }

    /** How many of the wanted characters fit now, which is at least one. */
    private int room(int wanted) throws IOException {
        if (count == buffer.length || out == null) drain();
        return Math.min(wanted, buffer.length - count);
    }

    @Override public void write(int c) throws IOException {
        synchronized (lock) {
            room(1);
            buffer[count++] = (char) c;
        }
    }

    @Override public void write(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        synchronized (lock) {
            for (int step; length > 0; offset += step, length -= step, count += step) {
                step = room(length);
                System.arraycopy(chars, offset, buffer, count, step);
            }
        }
    }

    @Override public void write(String text, int offset, int length) throws IOException {
        synchronized (lock) {
            for (int step; length > 0; offset += step, length -= step, count += step) {
                step = room(length);
                text.getChars(offset, offset + step, buffer, count);
            }
        }
    }

    public void newLine() throws IOException { write("\n"); }

    @Override public void flush() throws IOException {
        synchronized (lock) {
            drain();
            out.flush();
        }
    }

    @Override public void close() throws IOException {
        synchronized (lock) {
            try (Writer closing = out) {
                if (closing != null) drain();
            } finally {
                out = null;
            }
        }
    }
}
