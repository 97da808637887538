package java.security;

/** Carries the checked exception of a privileged action. */
public class PrivilegedActionException extends Exception {
    public PrivilegedActionException(Exception cause) { super(null, cause); }

    public Exception getException() { return (Exception) getCause(); }
}
