package java.lang.reflect;

/** A parameterized type has the wrong arguments. */
public class MalformedParameterizedTypeException extends RuntimeException {
    public MalformedParameterizedTypeException() {}
    public MalformedParameterizedTypeException(String message) { super(message); }
}
