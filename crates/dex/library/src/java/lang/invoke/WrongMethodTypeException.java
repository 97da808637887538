package java.lang.invoke;

/** A handle was called with, or converted to, a type that does not fit it. */
public class WrongMethodTypeException extends RuntimeException {
    public WrongMethodTypeException() {}
    public WrongMethodTypeException(String message) { super(message); }
}
