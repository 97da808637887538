package java.net;

import java.io.InterruptedIOException;

/** A socket waited too long. */
public class SocketTimeoutException extends InterruptedIOException {
    public SocketTimeoutException() {}
    public SocketTimeoutException(String message) { super(message); }
}
