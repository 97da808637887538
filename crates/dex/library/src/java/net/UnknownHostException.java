package java.net;

import java.io.IOException;

/** A host's name could not be resolved. */
public class UnknownHostException extends IOException {
    public UnknownHostException() {}
    public UnknownHostException(String message) { super(message); }
}
