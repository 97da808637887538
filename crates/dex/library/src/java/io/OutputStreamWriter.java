package java.io;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Objects;
import seaglass.Charsets;

/** Encodes characters to a byte stream. */
public class OutputStreamWriter extends Writer {
    private final CharsetEncoder encoder;
    private final CharBuffer waiting = CharBuffer.allocate(1024);
    private final ByteBuffer bytes = ByteBuffer.allocate(8192);
    private OutputStream out;

    public OutputStreamWriter(OutputStream out) { this(out, Charset.defaultCharset()); }

    public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(out, Charsets.named(charset));
    }

    public OutputStreamWriter(OutputStream out, Charset charset) { this(out, Charsets.lenientEncoder(charset)); }

    public OutputStreamWriter(OutputStream out, CharsetEncoder encoder) {
        super(out);
        this.out = out;
        this.encoder = Objects.requireNonNull(encoder, "charset encoder");
    }

    public String getEncoding() { return out == null ? null : Charsets.historicalName(encoder.charset()); }

    @Override public void write(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        synchronized (lock) {
            Reader.open(out);
            for (int step; length > 0; offset += step, length -= step) {
                waiting.put(chars, offset, step = Math.min(length, waiting.remaining()));
                encode(false);
            }
        }
    }

    /** Leaves at most half a surrogate pair waiting. */
    private void encode(boolean last) throws IOException {
        waiting.flip();
        CoderResult result;
        while ((result = encoder.encode(waiting, bytes, last)).isOverflow()) drain();
        if (result.isError()) {
            waiting.clear();
            result.throwException();
        }
        waiting.compact();
    }

    private void drain() throws IOException {
        if (bytes.position() > 0) out.write(bytes.array(), 0, bytes.position());
        bytes.clear();
    }

    @Override public void flush() throws IOException {
        synchronized (lock) {
            Reader.open(out);
            drain();
            out.flush();
        }
    }

    @Override public void close() throws IOException {
        synchronized (lock) {
            if (out == null) return;
            try (OutputStream closing = out) {
                encode(true);
                while (encoder.flush(bytes).isOverflow()) drain();
                drain();
                out.flush();
            } finally {
                out = null;
            }
        }
    }
}
