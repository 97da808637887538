package javax.crypto;

import java.security.GeneralSecurityException;

/** Data is not a whole number of blocks. */
public class IllegalBlockSizeException extends GeneralSecurityException {
    public IllegalBlockSizeException() {}
    public IllegalBlockSizeException(String message) { super(message); }
}
