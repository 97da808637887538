package java.nio;

/** A relative get passed the limit. */
public class BufferUnderflowException extends RuntimeException {
    public BufferUnderflowException() {}
}
