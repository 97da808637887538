package java.lang;

/** A resource that a {@code try} statement closes. */
public interface AutoCloseable {
    void close() throws Exception;
}
