package java.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

/** Access to what a URL names. */
public abstract class URLConnection {
    protected URL url;
    protected boolean connected;
    protected boolean useCaches = true;

    protected URLConnection(URL url) { this.url = url; }

    public abstract void connect() throws IOException;

    public URL getURL() { return url; }
    public boolean getUseCaches() { return useCaches; }
    public void setUseCaches(boolean flag) { useCaches = flag; }
    public String getHeaderField(String name) { return null; }
    public String getContentType() { return getHeaderField("content-type"); }
    public String getContentEncoding() { return getHeaderField("content-encoding"); }
    public int getContentLength() { return (int) getContentLengthLong(); }
    public long getContentLengthLong() { return Long.parseLong(Objects.toString(getHeaderField("content-length"), "-1")); }
    public InputStream getInputStream() throws IOException { throw new UnknownServiceException("protocol doesn't support input"); }
    public OutputStream getOutputStream() throws IOException { throw new UnknownServiceException("protocol doesn't support output"); }
}
