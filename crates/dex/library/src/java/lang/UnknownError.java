package java.lang;

/** The machine failed for no known reason. */
public class UnknownError extends VirtualMachineError {
    public UnknownError() {}
    public UnknownError(String message) { super(message); }
}
