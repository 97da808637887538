package java.security;

/** Access was denied. */
public class AccessControlException extends SecurityException {
    public AccessControlException(String message) { super(message); }
}
