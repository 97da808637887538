package java.io;

import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads another reader in large pieces, by lines if wanted. */
public class BufferedReader extends Reader {
    private static final int UNMARKED = -1;
    private static final int LOST = -2;

    private Reader in;
    private char[] buffer;
    private int position;
    private int count;
    private int mark = UNMARKED;
    private int markLimit;
    /** A line ended at a carriage return, so a line feed that follows belongs to it. */
    private boolean afterReturn;
    private boolean markedAfterReturn;

    public BufferedReader(Reader in) { this(in, 8192); }

    public BufferedReader(Reader in, int size) {
        super(in);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.in = in;
        buffer = new char[size];
    }

    /** Sees that the buffer has unread characters, unless the input has ended. */
    private boolean fill() throws IOException {
        open(in);
        while (position == count || afterReturn) {
            if (position == count && !refill()) return false;
            if (afterReturn && buffer[position] == '\n') position++;
            afterReturn = false;
        }
        return true;
    }

    private boolean refill() throws IOException {
        if (mark >= 0 && position - mark >= markLimit) mark = LOST;
        int kept = mark < 0 ? 0 : position - mark;
        char[] old = buffer;
        if (kept == old.length) buffer = new char[2 * kept];
        System.arraycopy(old, position - kept, buffer, 0, kept);
        mark = Math.min(mark, 0);
        position = count = kept;
        int read;
        do {
            read = in.read(buffer, kept, buffer.length - kept);
        } while (read == 0);
        count += Math.max(read, 0);
        return read > 0;
    }

    @Override public int read() throws IOException {
        synchronized (lock) {
            return fill() ? buffer[position++] : -1;
        }
    }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        synchronized (lock) {
            Objects.checkFromIndexSize(offset, length, chars.length);
            int total = 0;
            while (total < length && (total == 0 || in.ready()) && fill()) {
                int step = Math.min(length - total, count - position);
                System.arraycopy(buffer, position, chars, offset + total, step);
                position += step;
                total += step;
            }
            return total == 0 && length > 0 ? -1 : total;
        }
    }

    public String readLine() throws IOException {
        synchronized (lock) {
            StringBuilder head = null;
            while (fill()) {
                int start = position;
                int end = start;
                while (end < count && buffer[end] != '\n' && buffer[end] != '\r') end++;
                position = end;
                if (end < count) {
                    afterReturn = buffer[position++] == '\r';
                    return head == null ? new String(buffer, start, end - start)
                            : head.append(buffer, start, end - start).toString();
                }
                if (head == null) head = new StringBuilder();
                head.append(buffer, start, end - start);
            }
            return head == null ? null : head.toString();
        }
    }

    public Stream<String> lines() {
        return StreamSupport.stream(new Spliterators.AbstractSpliterator<String>(Long.MAX_VALUE,
                Spliterator.ORDERED | Spliterator.NONNULL) {
            @Override public boolean tryAdvance(Consumer<? super String> action) {
                try {
                    String line = readLine();
                    if (line != null) action.accept(line);
                    return line != null;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }, false);
    }

    @Override public boolean ready() throws IOException {
        synchronized (lock) {
            if (afterReturn && (position < count || open(in).ready() && refill())) {
                if (buffer[position] == '\n') position++;
                afterReturn = false;
            }
            return open(in).ready() || position < count;
        }
    }

    @Override public boolean markSupported() { return true; }

    @Override public void mark(int limit) throws IOException {
        if (limit < 0) throw new IllegalArgumentException("Read-ahead limit < 0");
        synchronized (lock) {
            open(in);
            markLimit = limit;
            mark = position;
            markedAfterReturn = afterReturn;
        }
    }

    @Override public void reset() throws IOException {
        synchronized (lock) {
            open(in);
            if (mark < 0) throw new IOException(mark == LOST ? "Mark invalid" : "Stream not marked");
            position = mark;
            afterReturn = markedAfterReturn;
        }
    }

    @Override public void close() throws IOException {
        synchronized (lock) {
            try (Reader closing = in) {
                in = null;
            }
        }
    }
}
