package java.lang;

/** The thread's stack has no room for a call. */
public class StackOverflowError extends VirtualMachineError {
    public StackOverflowError() {}
    public StackOverflowError(String message) { super(message); }
}
