package java.lang;

/** A string does not spell a number of the type asked for. */
public class NumberFormatException extends IllegalArgumentException {
    public NumberFormatException() {}
    public NumberFormatException(String message) { super(message); }
}
