package java.io;

import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Objects;
import seaglass.ByteStreams;

/** Reads several streams in turn, closing each at its end. */
public class SequenceInputStream extends InputStream {
    private final Enumeration<? extends InputStream> rest;
    private InputStream current;

    public SequenceInputStream(InputStream first, InputStream second) {
        this(Collections.enumeration(Arrays.asList(first, second)));
    }

    public SequenceInputStream(Enumeration<? extends InputStream> streams) {
        rest = streams;
        current = following();
    }

    private InputStream following() {
        return rest.hasMoreElements() ? Objects.requireNonNull(rest.nextElement()) : null;
    }

    private void advance() throws IOException {
        current.close();
        current = following();
    }

    @Override public int available() throws IOException { return current == null ? 0 : current.available(); }
    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public void close() throws IOException { while (current != null) advance(); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        for (; current != null; advance()) {
            int count = length == 0 ? 0 : current.read(bytes, offset, length);
            if (count > 0 || length == 0) return count;
        }
        return -1;
    }
}
