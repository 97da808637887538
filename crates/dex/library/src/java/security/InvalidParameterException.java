package java.security;

/** A parameter is out of range. */
public class InvalidParameterException extends IllegalArgumentException {
    public InvalidParameterException() {}
    public InvalidParameterException(String message) { super(message); }
}
