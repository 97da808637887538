package seaglass;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;

/**
 * A charset given by how it reads and writes one code point. Whole strings, decoders and encoders all go through those
 * two methods, and so agree.
 */
public abstract class BuiltInCharset extends Charset {
    /** What {@link #read} gives when the input ends within a character. */
    static final int INCOMPLETE = 0;
    private static final char BYTE_ORDER_MARK = 0xfeff;

    final String[] aliases;
    private final int mostBytes;

    BuiltInCharset(String name, int mostBytes, String[] aliases) {
        super(name, aliases);
        this.mostBytes = mostBytes;
        this.aliases = aliases;
    }

    /** Gives a code point with its length in the top byte; the length of bad input, negated; or INCOMPLETE. */
    abstract int read(byte[] in, int at, int end);

    /** Writes a code point that is no surrogate, and gives its length: zero if the charset lacks it. */
    abstract int write(int codePoint, byte[] out, int at);

    /** For a charset that begins with a byte order mark, the charset with the other order; else null. */
    BuiltInCharset reversed() { return null; }
    boolean writesMark() { return false; }
    int replacement() { return '?'; }
    public boolean extendsAscii() { return true; }
    public boolean isLatin1() { return false; }
    @Override public boolean contains(Charset other) { return other instanceof BuiltInCharset; }
    @Override public CharsetDecoder newDecoder() { return new Decoder(); }
    @Override public CharsetEncoder newEncoder() { return new Encoder(); }

    public String decodeAll(byte[] in, int at, int end) {
        if (reversed() != null) return decode(ByteBuffer.wrap(in, at, end - at)).toString();
        char[] chars = new char[end - at];
        int count = 0;
        while (at < end) {
            int read = read(in, at, end);
            count += Character.toChars(read > 0 ? read & 0xffffff : 0xfffd, chars, count);
            at += read > 0 ? read >> 24 : read < 0 ? -read : end - at;
        }
        return new String(chars, 0, count);
    }

    public byte[] encodeAll(String text) {
        byte[] out = new byte[Math.multiplyExact(text.length() + 1, mostBytes)];
        int at = writesMark() && !text.isEmpty() ? write(BYTE_ORDER_MARK, out, 0) : 0;
        for (int i = 0; i < text.length(); i++) {
            int c = text.charAt(i);
            boolean lone = Character.isSurrogate((char) c);
            if (lone && (c = text.codePointAt(i)) > 0xffff) {
                lone = false;
                i++;
            }
            int length = lone ? 0 : write(c, out, at);
            at += length > 0 ? length : write(replacement(), out, at);
        }
        return Arrays.copyOf(out, at);
    }

    final class Decoder extends CharsetDecoder {
        private final byte[] window = new byte[4];
        /** Null until the start of the input has been searched for a byte order mark. */
        private BuiltInCharset order;

        Decoder() { super(BuiltInCharset.this, extendsAscii() ? 1 : 0.5f, 1); }

        @Override protected void implReset() { order = null; }

        @Override protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
            boolean direct = extendsAscii() && in.hasArray() && out.hasArray();
            while (true) {
                if (direct) copyAscii(in, out);
                int count = Math.min(in.remaining(), window.length);
                if (count == 0) return CoderResult.UNDERFLOW;
                in.get(in.position(), window, 0, count);
                int read = (order == null ? BuiltInCharset.this : order).read(window, 0, count);
                if (read == INCOMPLETE) return CoderResult.UNDERFLOW;
                if (order == null && takeMark(in, count)) continue;
                if (read < 0) return CoderResult.malformedForLength(-read);
                int c = read & 0xffffff;
                if (out.remaining() < Character.charCount(c)) return CoderResult.OVERFLOW;
                if (c <= 0xffff) out.put((char) c);
                else out.put(Character.toChars(c));
                in.position(in.position() + (read >> 24));
            }
        }

        private boolean takeMark(ByteBuffer in, int count) {
            order = BuiltInCharset.this;
            if (reversed() == null) return false;
            if ((reversed().read(window, 0, count) & 0xffffff) == BYTE_ORDER_MARK) order = reversed();
            int read = order.read(window, 0, count);
            if ((read & 0xffffff) != BYTE_ORDER_MARK) return false;
            in.position(in.position() + (read >> 24));
            return true;
        }

        private void copyAscii(ByteBuffer in, CharBuffer out) {
            byte[] bytes = in.array();
            char[] chars = out.array();
            int from = in.arrayOffset() + in.position();
            int to = out.arrayOffset() + out.position();
            int count = 0;
            for (int most = Math.min(in.remaining(), out.remaining()); count < most && bytes[from + count] >= 0;
                    count++) {
                chars[to + count] = (char) bytes[from + count];
            }
            in.position(in.position() + count);
            out.position(out.position() + count);
        }
    }

    final class Encoder extends CharsetEncoder {
        private final byte[] window = new byte[4];
        private boolean started;

        Encoder() {
            super(BuiltInCharset.this, mostBytes == 3 ? 1.1f : Math.min(mostBytes, 2), mostBytes, encodedReplacement());
        }

        @Override protected void implReset() { started = false; }

        @Override protected CoderResult encodeLoop(CharBuffer in, ByteBuffer out) {
            if (!started && writesMark() && in.hasRemaining()) {
                if (out.remaining() < 2) return CoderResult.OVERFLOW;
                out.put(window, 0, write(BYTE_ORDER_MARK, window, 0));
                started = true;
            }
            boolean ascii = extendsAscii();
            while (in.hasRemaining()) {
                char first = in.get(in.position());
                if (ascii && first < 0x80 && out.hasRemaining()) {
                    out.put((byte) in.get());
                    continue;
                }
                if (Character.isHighSurrogate(first) && in.remaining() == 1) break;
                int c = Character.codePointAt(in, 0);
                if (c == first && Character.isSurrogate(first)) return CoderResult.malformedForLength(1);
                int length = write(c, window, 0);
                if (length == 0) return CoderResult.unmappableForLength(Character.charCount(c));
                if (out.remaining() < length) return CoderResult.OVERFLOW;
                out.put(window, 0, length);
                in.position(in.position() + Character.charCount(c));
            }
            return CoderResult.UNDERFLOW;
        }
    }

    byte[] encodedReplacement() {
        byte[] bytes = new byte[4];
        return Arrays.copyOf(bytes, write(replacement(), bytes, 0));
    }
}
