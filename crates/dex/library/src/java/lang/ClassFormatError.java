package java.lang;

/** A class definition is malformed. */
public class ClassFormatError extends LinkageError {
    public ClassFormatError() {}
    public ClassFormatError(String message) { super(message); }
}
