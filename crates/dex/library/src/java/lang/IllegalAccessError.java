package java.lang;

/** Code names a member that it may not reach. */
public class IllegalAccessError extends IncompatibleClassChangeError {
    public IllegalAccessError() {}
    public IllegalAccessError(String message) { super(message); }
}
