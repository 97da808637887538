package java.lang;

/** Code names a class that is missing or failed to initialize. */
public class NoClassDefFoundError extends LinkageError {
    public NoClassDefFoundError() {}
    public NoClassDefFoundError(String message) { super(message); }
}
