package java.nio.charset;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;

/** Why a coder stopped. */
public class CoderResult {
    public static final CoderResult UNDERFLOW = new CoderResult(false, 0);
    public static final CoderResult OVERFLOW = new CoderResult(false, 0);

    private final boolean malformed;
    private final int length;

    private CoderResult(boolean malformed, int length) {
        this.malformed = malformed;
        this.length = length;
    }

    private static CoderResult error(boolean malformed, int length) {
        if (length <= 0) throw new IllegalArgumentException("Non-positive length");
        return new CoderResult(malformed, length);
    }

    public static CoderResult malformedForLength(int length) { return error(true, length); }
    public static CoderResult unmappableForLength(int length) { return error(false, length); }
    public boolean isUnderflow() { return this == UNDERFLOW; }
    public boolean isOverflow() { return this == OVERFLOW; }
    public boolean isError() { return length > 0; }
    public boolean isMalformed() { return malformed; }
    public boolean isUnmappable() { return isError() && !malformed; }

    public int length() {
        if (!isError()) throw new UnsupportedOperationException();
        return length;
    }

    public void throwException() throws CharacterCodingException {
        if (isError()) throw malformed ? new MalformedInputException(length) : new UnmappableCharacterException(length);
        throw isUnderflow() ? new BufferUnderflowException() : new BufferOverflowException();
    }

    @Override public String toString() {
        return isError() ? (malformed ? "MALFORMED[" : "UNMAPPABLE[") + length + "]" : isUnderflow() ? "UNDERFLOW"
                : "OVERFLOW";
    }
}
