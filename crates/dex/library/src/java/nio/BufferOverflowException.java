package java.nio;

/** A relative put passed the limit. */
public class BufferOverflowException extends RuntimeException {
    public BufferOverflowException() {}
}
