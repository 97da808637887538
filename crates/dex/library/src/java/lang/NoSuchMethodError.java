package java.lang;

/** Code names a method that is missing. */
public class NoSuchMethodError extends IncompatibleClassChangeError {
    public NoSuchMethodError() {}
    public NoSuchMethodError(String message) { super(message); }
}
