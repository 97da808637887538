package java.nio;

/** A read-only buffer was asked to change. */
public class ReadOnlyBufferException extends UnsupportedOperationException {
    public ReadOnlyBufferException() {}
}
