package java.util.zip;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import seaglass.ByteStreams;

/** Decompresses what is read through it. */
public class InflaterInputStream extends FilterInputStream {
    protected Inflater inf;
    protected byte[] buf;
    protected int len;
    boolean ownsInflater;
    private boolean closed;

    public InflaterInputStream(InputStream in) { this(in, new Inflater()); ownsInflater = true; }
    public InflaterInputStream(InputStream in, Inflater inflater) { this(in, inflater, 512); }

    public InflaterInputStream(InputStream in, Inflater inflater, int size) {
        super(Objects.requireNonNull(in));
        if (size <= 0) throw new IllegalArgumentException("buffer size <= 0");
        inf = Objects.requireNonNull(inflater);
        buf = new byte[size];
    }

    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public long skip(long count) throws IOException { return ByteStreams.discard(this, count); }
    @Override public int available() throws IOException { checkOpen(); return inf.finished() ? 0 : 1; }
    @Override public boolean markSupported() { return false; }
    @Override public void mark(int limit) {}
    @Override public void reset() throws IOException { throw new IOException("mark/reset not supported"); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        checkOpen();
        try {
            int count = 0;
            while (length != 0 && (count = inf.inflate(bytes, offset, length)) == 0) {
                if (inf.finished() || inf.needsDictionary()) return -1;
                if (inf.needsInput()) fill();
            }
            return count;
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
    }

    final void checkOpen() throws IOException {
        if (closed) throw new IOException("Stream closed");
    }

    protected void fill() throws IOException {
        len = in.read(buf, 0, buf.length);
        if (len < 0) throw new EOFException("Unexpected end of ZLIB input stream");
        inf.setInput(buf, 0, len);
    }

    /** Returns what followed the compressed data to the source, which must be able to take a buffer back. */
    final void unreadRest() throws IOException {
        ((PushbackInputStream) in).unread(buf, len - inf.getRemaining(), inf.getRemaining());
        inf.reset();
    }

    final ByteBuffer readFields(int size) throws IOException {
        byte[] bytes = in.readNBytes(size);
        if (bytes.length < size) throw new EOFException();
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override public void close() throws IOException {
        if (closed) return;
        closed = true;
        if (ownsInflater) inf.end();
        in.close();
    }
}
