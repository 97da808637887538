package java.io;

/** No object is being read or written. */
public class NotActiveException extends ObjectStreamException {
    public NotActiveException() {}
    public NotActiveException(String message) { super(message); }
}
