package java.io;

/** An object's class is not serializable. */
public class NotSerializableException extends ObjectStreamException {
    public NotSerializableException() {}
    public NotSerializableException(String message) { super(message); }
}
