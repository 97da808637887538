package java.lang.reflect;

/** A member's access checks cannot be turned off. */
public class InaccessibleObjectException extends RuntimeException {
    public InaccessibleObjectException() {}
    public InaccessibleObjectException(String message) { super(message); }
}
