package java.util.zip;

import java.nio.ByteBuffer;
import seaglass.Crypto;

/**
 * Decompresses DEFLATE, bare or in zlib's wrapper. The wrapper is read here, and its contents by {@link Decompression}.
 */
public class Inflater {
    private static final int HEADER = 0, DICTIONARY_ID = 1, DICTIONARY = 2, DATA = 3, TRAILER = 4, DONE = 5, CLOSED = 6;

    private final boolean bare;
    private final Adler32 adler = new Adler32();
    private Decompression stream;
    private int state;
    private byte[] input = {};
    private int next, end;
    /** Where the input was copied from, if that was a buffer, whose position follows what is used. */
    private ByteBuffer source;
    /** The field of the wrapper that is being read, and the bytes of it so far. */
    private int field, fieldLength;
    private long read, written;
    /** The host reads ahead, so it may hold output for input that is gone. */
    private boolean mayHoldOutput;

    public Inflater() { this(false); }

    public Inflater(boolean nowrap) {
        bare = nowrap;
        state = bare ? DATA : HEADER;
    }

    public void setInput(byte[] bytes) { setInput(bytes, 0, bytes.length); }
    public void setDictionary(byte[] bytes) { setDictionary(bytes, 0, bytes.length); }
    public void setDictionary(ByteBuffer buffer) { setDictionary(Crypto.drain(buffer)); }
    public int inflate(byte[] out) throws DataFormatException { return inflate(out, 0, out.length); }
    public int getRemaining() { return end - next; }
    public boolean needsInput() { return next == end && !mayHoldOutput; }
    public boolean needsDictionary() { return state == DICTIONARY; }
    public boolean finished() { return state == DONE; }
    public int getAdler() { return needsDictionary() ? field : (int) adler.getValue(); }
    public long getBytesRead() { return read; }
    public long getBytesWritten() { return written; }
    public int getTotalIn() { return (int) read; }
    public int getTotalOut() { return (int) written; }
    public synchronized void end() { enter(CLOSED); }

    public synchronized void setInput(byte[] bytes, int offset, int length) {
        Deflate.checkRange(bytes, offset, length);
        input = bytes;
        next = offset;
        end = offset + length;
        source = null;
    }

    public synchronized void setInput(ByteBuffer buffer) {
        setInput(Crypto.drain(buffer.duplicate()));
        source = buffer;
    }

    public synchronized void setDictionary(byte[] bytes, int offset, int length) {
        checkOpen();
        Adler32 id = new Adler32();
        id.update(bytes, offset, length);
        if (bare ? read > 0 : !needsDictionary() || (int) id.getValue() != field) throw new IllegalArgumentException();
        enter(DATA);
        (stream = Decompression.start(this)).preset(bytes, offset, length);
    }

    public synchronized void reset() {
        checkOpen();
        enter(bare ? DATA : HEADER);
        read = written = next = end = 0;
        adler.reset();
    }

    public int inflate(ByteBuffer out) throws DataFormatException {
        byte[] bytes = new byte[out.remaining()];
        int count = inflate(bytes);
        out.put(bytes, 0, count);
        return count;
    }

    public synchronized int inflate(byte[] out, int offset, int length) throws DataFormatException {
        Deflate.checkRange(out, offset, length);
        checkOpen();
        int start = next;
        if (state == HEADER && hasField(2)) checkHeader();
        if (state == DICTIONARY_ID && hasField(4)) state = DICTIONARY;
        int count = state == DATA ? expand(out, offset, length) : 0;
        if (state == TRAILER && hasField(4)) {
            require(field == getAdler(), "incorrect data check");
            enter(DONE);
        }
        if (source != null) source.position(source.position() + next - start);
        read += next - start;
        written += count;
        return count;
    }

    private int expand(byte[] out, int offset, int length) throws DataFormatException {
        if (stream == null) stream = Decompression.start(this);
        int done = 0;
        int status;
        do {
            status = stream.run(input, next, end - next, out, offset + done, length - done);
            next += stream.read();
            done += stream.written();
        } while (status == Decompression.GOING && done < length && stream.read() + stream.written() > 0);
        if (!bare) adler.update(out, offset, done);
        mayHoldOutput = done == length;
        if (status == Decompression.ENDED) enter(bare ? DONE : TRAILER);
        if (status == Decompression.MALFORMED) stream.end();
        require(status != Decompression.MALFORMED, "invalid deflate data");
        return done;
    }

    private boolean hasField(int length) {
        for (; fieldLength < length && next < end; fieldLength++) field = field << 8 | input[next++] & 0xff;
        return fieldLength == length;
    }

    private void checkHeader() throws DataFormatException {
        require(field % 31 == 0, "incorrect header check");
        require((field >> 8 & 15) == Deflater.DEFLATED, "unknown compression method");
        require(field >> 12 <= 7, "invalid window size");
        enter((field & 0x20) != 0 ? DICTIONARY_ID : DATA);
    }

    private void enter(int following) {
        if (stream != null) stream.end();
        stream = null;
        mayHoldOutput = false;
        field = fieldLength = 0;
        state = following;
    }

    private void checkOpen() {
        if (state == CLOSED) throw new NullPointerException("Inflater has been closed");
    }

    private static void require(boolean condition, String complaint) throws DataFormatException {
        if (!condition) throw new DataFormatException(complaint);
    }
}
