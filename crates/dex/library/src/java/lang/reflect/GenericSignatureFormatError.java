package java.lang.reflect;

/** A generic signature cannot be parsed. */
public class GenericSignatureFormatError extends ClassFormatError {
    public GenericSignatureFormatError() {}
    public GenericSignatureFormatError(String message) { super(message); }
}
