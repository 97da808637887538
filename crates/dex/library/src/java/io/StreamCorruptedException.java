package java.io;

/** A stream breaks the serialization protocol. */
public class StreamCorruptedException extends ObjectStreamException {
    public StreamCorruptedException() {}
    public StreamCorruptedException(String message) { super(message); }
}
