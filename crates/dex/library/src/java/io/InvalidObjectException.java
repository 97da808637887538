package java.io;

/** A deserialized object failed its checks. */
public class InvalidObjectException extends ObjectStreamException {
    public InvalidObjectException(String message) { super(message); }
}
