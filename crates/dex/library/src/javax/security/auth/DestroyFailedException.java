package javax.security.auth;

/** A secret could not be wiped. */
public class DestroyFailedException extends Exception {
    public DestroyFailedException() {}
    public DestroyFailedException(String message) { super(message); }
}
