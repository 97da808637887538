package java.beans;

/** A class does not follow the conventions of beans. */
public class IntrospectionException extends Exception {
    public IntrospectionException(String message) { super(message); }
}
