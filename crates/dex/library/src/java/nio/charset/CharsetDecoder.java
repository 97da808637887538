package java.nio.charset;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Turns bytes into characters, a buffer at a time. */
public abstract class CharsetDecoder {
    private final Charset charset;
    private final float average;
    private final float most;
    private String replacement = "\ufffd";
    private CodingErrorAction onMalformed = CodingErrorAction.REPORT;
    private CodingErrorAction onUnmappable = CodingErrorAction.REPORT;

    protected CharsetDecoder(Charset charset, float averageCharsPerByte, float maxCharsPerByte) {
        this.charset = charset;
        average = averageCharsPerByte;
        most = maxCharsPerByte;
    }

    protected abstract CoderResult decodeLoop(ByteBuffer in, CharBuffer out);
    protected CoderResult implFlush(CharBuffer out) { return CoderResult.UNDERFLOW; }
    protected void implReset() {}
    protected void implReplaceWith(String text) {}
    protected void implOnMalformedInput(CodingErrorAction action) {}
    protected void implOnUnmappableCharacter(CodingErrorAction action) {}

    public final Charset charset() { return charset; }
    public final float averageCharsPerByte() { return average; }
    public final float maxCharsPerByte() { return most; }
    public final String replacement() { return replacement; }
    public CodingErrorAction malformedInputAction() { return onMalformed; }
    public CodingErrorAction unmappableCharacterAction() { return onUnmappable; }

    public final CharsetDecoder onMalformedInput(CodingErrorAction action) {
        onMalformed = CodingErrorAction.check(action);
        implOnMalformedInput(action);
        return this;
    }

    public final CharsetDecoder onUnmappableCharacter(CodingErrorAction action) {
        onUnmappable = CodingErrorAction.check(action);
        implOnUnmappableCharacter(action);
        return this;
    }

    public boolean isAutoDetecting() { return false; }
    public boolean isCharsetDetected() { throw new UnsupportedOperationException(); }
    public Charset detectedCharset() { throw new UnsupportedOperationException(); }
    public final CoderResult flush(CharBuffer out) { return implFlush(out); }
    public final CharsetDecoder reset() { implReset(); return this; }

    public final CharsetDecoder replaceWith(String text) {
        if (text == null || text.isEmpty() || text.length() > most) {
            throw new IllegalArgumentException("Illegal replacement");
        }
        implReplaceWith(replacement = text);
        return this;
    }

    public final CoderResult decode(ByteBuffer in, CharBuffer out, boolean last) {
        while (true) {
            CoderResult result = decodeLoop(in, out);
            if (result.isUnderflow() && last && in.hasRemaining()) {
                result = CoderResult.malformedForLength(in.remaining());
            }
            CodingErrorAction action = result.isMalformed() ? onMalformed : onUnmappable;
            if (!result.isError() || action == CodingErrorAction.REPORT) return result;
            if (action == CodingErrorAction.REPLACE) {
                if (out.remaining() < replacement.length()) return CoderResult.OVERFLOW;
                out.put(replacement);
            }
            in.position(in.position() + result.length());
        }
    }

    public final CharBuffer decode(ByteBuffer in) throws CharacterCodingException {
        reset();
        CharBuffer out = CharBuffer.allocate((int) (in.remaining() * average));
        while (true) {
            CoderResult result = decode(in, out, true);
            if (result.isUnderflow() && flush(out).isUnderflow()) return out.flip();
            if (result.isError()) result.throwException();
            out = CharBuffer.allocate(2 * out.capacity() + 1).put(out.flip());
        }
    }
}
