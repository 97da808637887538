package java.lang;

/** A native method or library is missing. */
public class UnsatisfiedLinkError extends LinkageError {
    public UnsatisfiedLinkError() {}
    public UnsatisfiedLinkError(String message) { super(message); }
}
