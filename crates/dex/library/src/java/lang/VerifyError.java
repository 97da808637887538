package java.lang;

/** A method's code breaks the rules of the bytecode. */
public class VerifyError extends LinkageError {
    public VerifyError() {}
    public VerifyError(String message) { super(message); }
}
