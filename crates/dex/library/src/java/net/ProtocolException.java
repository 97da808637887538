package java.net;

import java.io.IOException;

/** A peer broke a protocol. */
public class ProtocolException extends IOException {
    public ProtocolException() {}
    public ProtocolException(String message) { super(message); }
}
