package android.util;

import java.io.IOException;

/** A stream is not base 64. */
public class Base64DataException extends IOException {
    public Base64DataException(String message) { super(message); }
}
