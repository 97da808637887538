package java.util;

/** A part of a locale has the wrong form. */
public class IllformedLocaleException extends RuntimeException {
    private int index = -1;

    public IllformedLocaleException() {}
    public IllformedLocaleException(String message) { super(message); }

    public IllformedLocaleException(String message, int index) {
        super(index < 0 ? message : message + " [at index " + index + "]");
        this.index = index;
    }

    public int getErrorIndex() { return index; }
}
