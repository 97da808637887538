package java.lang;

/** Code names a field that is missing. */
public class NoSuchFieldError extends IncompatibleClassChangeError {
    public NoSuchFieldError() {}
    public NoSuchFieldError(String message) { super(message); }
}
