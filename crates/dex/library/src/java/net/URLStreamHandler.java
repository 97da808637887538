package java.net;

import java.io.IOException;

/** Opens the URLs of one protocol. */
public abstract class URLStreamHandler {
    protected abstract URLConnection openConnection(URL url) throws IOException;
}
