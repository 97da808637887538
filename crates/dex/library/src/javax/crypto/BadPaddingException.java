package javax.crypto;

import java.security.GeneralSecurityException;

/** Decrypted data does not end in its padding. */
public class BadPaddingException extends GeneralSecurityException {
    public BadPaddingException() {}
    public BadPaddingException(String message) { super(message); }
}
