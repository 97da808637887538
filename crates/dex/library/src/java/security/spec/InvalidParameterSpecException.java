package java.security.spec;

import java.security.GeneralSecurityException;

/** A parameter specification does not suit the algorithm. */
public class InvalidParameterSpecException extends GeneralSecurityException {
    public InvalidParameterSpecException() {}
    public InvalidParameterSpecException(String message) { super(message); }
}
