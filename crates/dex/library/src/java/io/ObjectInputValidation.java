package java.io;

/** A check of a graph of objects, once all of it has been read. */
public interface ObjectInputValidation {
    void validateObject() throws InvalidObjectException;
}
