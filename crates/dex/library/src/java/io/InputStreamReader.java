package java.io;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Objects;
import seaglass.Charsets;

/** Decodes a byte stream. */
public class InputStreamReader extends Reader {
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(8192).limit(0);
    private final CharBuffer decoded = CharBuffer.allocate(2048).limit(0);
    private InputStream in;
    private boolean ended;

    public InputStreamReader(InputStream in) { this(in, Charset.defaultCharset()); }

    public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
        this(in, Charsets.named(charset));
    }

    public InputStreamReader(InputStream in, Charset charset) { this(in, Charsets.lenientDecoder(charset)); }

    public InputStreamReader(InputStream in, CharsetDecoder decoder) {
        super(in);
        this.in = in;
        this.decoder = Objects.requireNonNull(decoder, "charset decoder");
    }

    public String getEncoding() { return in == null ? null : Charsets.historicalName(decoder.charset()); }

    @Override public boolean ready() throws IOException {
        return open(in).available() > 0 || decoded.hasRemaining() || bytes.hasRemaining();
    }

    /** Sees that there are decoded characters, unless the input has ended. */
    private boolean fill() throws IOException {
        open(in);
        while (!decoded.hasRemaining()) {
            CoderResult result = decoder.decode(bytes, decoded.clear(), ended);
            if (decoded.flip().hasRemaining()) break;
            if (result.isError()) result.throwException();
            if (ended) return false;
            bytes.compact().flip();
            int count = in.read(bytes.array(), bytes.limit(), bytes.capacity() - bytes.limit());
            if (count < 0) ended = true;
            else bytes.limit(bytes.limit() + count);
        }
        return true;
    }

    @Override public int read() throws IOException {
        synchronized (lock) {
            return fill() ? decoded.get() : -1;
        }
    }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, chars.length);
        synchronized (lock) {
            int total = 0;
            while (total < length && (total == 0 || bytes.remaining() >= 4 || in.available() > 0) && fill()) {
                int step = Math.min(length - total, decoded.remaining());
                decoded.get(chars, offset + total, step);
                total += step;
            }
            return total == 0 && length > 0 ? -1 : total;
        }
    }

    @Override public void close() throws IOException {
        try (InputStream closing = in) {
            in = null;
        }
    }
}
