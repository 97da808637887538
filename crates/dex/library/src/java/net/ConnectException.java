package java.net;

/** A connection could not be made. */
public class ConnectException extends SocketException {
    public ConnectException() {}
    public ConnectException(String message) { super(message); }
}
