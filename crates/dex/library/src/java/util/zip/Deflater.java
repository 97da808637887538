package java.util.zip;

import java.nio.ByteBuffer;
import java.util.Objects;
import seaglass.Crypto;

/**
 * Compresses to DEFLATE, bare or in zlib's wrapper. Programs compare, sign and measure what it writes, so it makes the
 * choices that zlib makes, which the compressors in Rust do not. The bytes can differ at level zero and after a flush.
 */
public class Deflater {
    public static final int DEFLATED = 8;
    public static final int NO_COMPRESSION = 0, BEST_SPEED = 1, BEST_COMPRESSION = 9, DEFAULT_COMPRESSION = -1;
    public static final int DEFAULT_STRATEGY = 0, FILTERED = 1, HUFFMAN_ONLY = 2;
    public static final int NO_FLUSH = 0, SYNC_FLUSH = 2, FULL_FLUSH = 3;

    private final boolean bare;
    private final Adler32 adler = new Adler32();
    private BlockWriter out;
    private RepeatFinder finder;
    private int level, strategy;
    private byte[] input = new byte[0];
    private int next, end;
    private long read, written;
    private boolean preset, started, flushed, finishing, ended;

    public Deflater() { this(DEFAULT_COMPRESSION); }
    public Deflater(int level) { this(level, false); }

    public Deflater(int level, boolean nowrap) {
        bare = nowrap;
        this.level = effort(level);
        restart();
    }

    public void reset() { restart(); }

    private void restart() {
        finder = new RepeatFinder(out = new BlockWriter());
        adler.reset();
        read = written = next = end = 0;
        preset = started = flushed = finishing = ended = false;
    }

    public void setLevel(int wanted) { level = effort(wanted); }

    private static int effort(int wanted) {
        if (wanted < DEFAULT_COMPRESSION || wanted > BEST_COMPRESSION) {
            throw new IllegalArgumentException("invalid compression level");
        }
        return wanted == DEFAULT_COMPRESSION ? 6 : wanted;
    }

    public void setStrategy(int wanted) {
        if (wanted < DEFAULT_STRATEGY || wanted > HUFFMAN_ONLY) throw new IllegalArgumentException();
        strategy = wanted;
    }

    public void setInput(byte[] bytes, int offset, int length) {
        Deflate.checkRange(bytes, offset, length);
        next = offset;
        end = offset + length;
        input = bytes;
    }

    public void setDictionary(byte[] bytes, int offset, int length) {
        if (started) throw new IllegalArgumentException("a dictionary must come before the data");
        adler.update(bytes, offset, length);
        finder.preset(bytes, offset, length);
        preset = true;
    }

    public void setInput(byte[] bytes) { setInput(bytes, 0, bytes.length); }
    public void setInput(ByteBuffer buffer) { setInput(Crypto.drain(buffer)); }
    public void setDictionary(byte[] bytes) { setDictionary(bytes, 0, bytes.length); }
    public void setDictionary(ByteBuffer buffer) { setDictionary(Crypto.drain(buffer)); }
    public boolean needsInput() { return next == end; }
    public void finish() { finishing = true; }
    public boolean finished() { return ended && !out.hasOutput(); }
    public int getAdler() { return (int) adler.getValue(); }
    public long getBytesRead() { return read; }
    public long getBytesWritten() { return written; }
    public int getTotalIn() { return (int) read; }
    public int getTotalOut() { return (int) written; }
    public void end() { finder = null; }
    public int deflate(byte[] bytes) { return deflate(bytes, 0, bytes.length); }
    public int deflate(byte[] bytes, int offset, int length) { return deflate(bytes, offset, length, NO_FLUSH); }
    public int deflate(ByteBuffer buffer) { return deflate(buffer, NO_FLUSH); }

    public int deflate(ByteBuffer buffer, int flush) {
        byte[] bytes = new byte[buffer.remaining()];
        int count = deflate(bytes, 0, bytes.length, flush);
        buffer.put(bytes, 0, count);
        return count;
    }

    public int deflate(byte[] bytes, int offset, int length, int flush) {
        Deflate.checkRange(bytes, offset, length);
        Objects.requireNonNull(finder, "Deflater has been closed");
        if (flush != NO_FLUSH && flush != SYNC_FLUSH && flush != FULL_FLUSH) throw new IllegalArgumentException();
        int done = 0;
        while (done < length && (out.hasOutput() || advance(flush))) {
            done += out.drain(bytes, offset + done, length - done);
        }
        written += done;
        return done;
    }

    /** Does the next piece of work, if there is any. */
    private boolean advance(int flush) {
        if (ended) return false;
        if (!started || finder.level != level || finder.strategy != strategy) {
            if (started) endBlock(false);
            else if (!bare) writeHeader();
            started = true;
            finder.level = level;
            finder.strategy = strategy;
        } else if (next < end) {
            int count = finder.accept(input, next, end - next);
            if (!bare) adler.update(input, next, count);
            next += count;
            read += count;
            flushed = false;
            finder.run(false);
        } else if (finishing) {
            endBlock(ended = true);
            out.align();
            if (!bare) out.put(Integer.reverseBytes(getAdler()), 32);
        } else if (flush != NO_FLUSH && !flushed) {
            endBlock(false);
            out.writeStored(input, 0, 0, false);
            if (flush == FULL_FLUSH) finder.forget();
            flushed = true;
        } else {
            return false;
        }
        return true;
    }

    private void endBlock(boolean last) {
        finder.run(true);
        finder.endBlock(last);
    }

    private void writeHeader() {
        int effort = level < 2 || strategy == HUFFMAN_ONLY ? 0 : level < 6 ? 1 : level == 6 ? 2 : 3;
        int header = 0x7800 | effort << 6 | (preset ? 0x20 : 0);
        out.put(Character.reverseBytes((char) (header + 31 - header % 31)), 16);
        if (preset) out.put(Integer.reverseBytes(getAdler()), 32);
        adler.reset();
    }
}
