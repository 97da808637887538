package java.lang.invoke;

/** A recipe does not fit its arguments. */
public class StringConcatException extends Exception {
    public StringConcatException(String message) { super(message); }
    public StringConcatException(String message, Throwable cause) { super(message, cause); }
}
