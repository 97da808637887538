package javax.crypto;

/** An authentication tag does not match. */
public class AEADBadTagException extends BadPaddingException {
    public AEADBadTagException() {}
    public AEADBadTagException(String message) { super(message); }
}
