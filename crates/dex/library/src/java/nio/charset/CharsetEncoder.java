package java.nio.charset;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Turns characters into bytes, a buffer at a time. */
public abstract class CharsetEncoder {
    private final Charset charset;
    private final float average;
    private final float most;
    private byte[] replacement;
    private CodingErrorAction onMalformed = CodingErrorAction.REPORT;
    private CodingErrorAction onUnmappable = CodingErrorAction.REPORT;

    protected CharsetEncoder(Charset charset, float averageBytesPerChar, float maxBytesPerChar) {
        this(charset, averageBytesPerChar, maxBytesPerChar, new byte[] {'?'});
    }

    protected CharsetEncoder(Charset charset, float averageBytesPerChar, float maxBytesPerChar, byte[] replacement) {
        this.charset = charset;
        average = averageBytesPerChar;
        most = maxBytesPerChar;
        this.replacement = replacement.clone();
    }

    protected abstract CoderResult encodeLoop(CharBuffer in, ByteBuffer out);
    protected CoderResult implFlush(ByteBuffer out) { return CoderResult.UNDERFLOW; }
    protected void implReset() {}
    protected void implOnMalformedInput(CodingErrorAction action) {}
    protected void implOnUnmappableCharacter(CodingErrorAction action) {}

    public final Charset charset() { return charset; }
    public final float averageBytesPerChar() { return average; }
    public final float maxBytesPerChar() { return most; }
    public final byte[] replacement() { return replacement.clone(); }
    public CodingErrorAction malformedInputAction() { return onMalformed; }
    public CodingErrorAction unmappableCharacterAction() { return onUnmappable; }

    public final CharsetEncoder onMalformedInput(CodingErrorAction action) {
        onMalformed = CodingErrorAction.check(action);
        implOnMalformedInput(action);
        return this;
    }

    public final CharsetEncoder onUnmappableCharacter(CodingErrorAction action) {
        onUnmappable = CodingErrorAction.check(action);
        implOnUnmappableCharacter(action);
        return this;
    }

    public final CoderResult flush(ByteBuffer out) { return implFlush(out); }
    public final CharsetEncoder reset() { implReset(); return this; }
    public boolean canEncode(char c) { return canEncode(String.valueOf(c)); }

    public boolean canEncode(CharSequence text) {
        CharBuffer in = CharBuffer.wrap(text);
        encodeLoop(in, ByteBuffer.allocate((int) (most * (text.length() + 1))));
        reset();
        return !in.hasRemaining();
    }

    public boolean isLegalReplacement(byte[] bytes) {
        return !charset.newDecoder().decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(2 * bytes.length), true)
                .isError();
    }

    public final CharsetEncoder replaceWith(byte[] bytes) {
        if (bytes == null || bytes.length == 0 || bytes.length > most || !isLegalReplacement(bytes)) {
            throw new IllegalArgumentException("Illegal replacement");
        }
        replacement = bytes.clone();
        return this;
    }

    public final CoderResult encode(CharBuffer in, ByteBuffer out, boolean last) {
        while (true) {
            CoderResult result = encodeLoop(in, out);
            if (result.isUnderflow() && last && in.hasRemaining()) {
                result = CoderResult.malformedForLength(in.remaining());
            }
            CodingErrorAction action = result.isMalformed() ? onMalformed : onUnmappable;
            if (!result.isError() || action == CodingErrorAction.REPORT) return result;
            if (action == CodingErrorAction.REPLACE) {
                if (out.remaining() < replacement.length) return CoderResult.OVERFLOW;
                out.put(replacement);
            }
            in.position(in.position() + result.length());
        }
    }

    public final ByteBuffer encode(CharBuffer in) throws CharacterCodingException {
        reset();
        ByteBuffer out = ByteBuffer.allocate((int) (in.remaining() * average));
        while (true) {
            CoderResult result = encode(in, out, true);
            if (result.isUnderflow() && flush(out).isUnderflow()) return out.flip();
            if (result.isError()) result.throwException();
            out = ByteBuffer.allocate(2 * out.capacity() + 1).put(out.flip());
        }
    }
}
