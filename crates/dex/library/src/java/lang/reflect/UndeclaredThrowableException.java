package java.lang.reflect;

/** A proxy's handler threw a checked exception that the method does not declare. */
public class UndeclaredThrowableException extends RuntimeException {
    public UndeclaredThrowableException(Throwable thrown) { super(null, thrown); }
    public UndeclaredThrowableException(Throwable thrown, String message) { super(message, thrown); }
    public Throwable getUndeclaredThrowable() { return getCause(); }
}
