package java.net;

import java.io.IOException;

/** A string is not a URL. */
public class MalformedURLException extends IOException {
    public MalformedURLException() {}
    public MalformedURLException(String message) { super(message); }
}
