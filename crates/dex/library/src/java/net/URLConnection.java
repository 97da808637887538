package java.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Access to what a URL names. */
public abstract class URLConnection {
    protected URL url;
    protected boolean connected;
    protected boolean useCaches = true;
    protected boolean doInput = true;
    protected boolean doOutput;
    private int connectTimeout, readTimeout;
    private final Map<String, List<String>> request = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    protected URLConnection(URL url) { this.url = url; }

    public abstract void connect() throws IOException;

    public URL getURL() { return url; }
    public boolean getUseCaches() { return useCaches; }
    public void setUseCaches(boolean flag) { useCaches = flag; }
    public boolean getDoInput() { return doInput; }
    public void setDoInput(boolean flag) { doInput = flag; }
    public boolean getDoOutput() { return doOutput; }
    public void setDoOutput(boolean flag) { doOutput = flag; }
    public int getConnectTimeout() { return connectTimeout; }
    public void setConnectTimeout(int millis) { connectTimeout = millis; }
    public int getReadTimeout() { return readTimeout; }
    public void setReadTimeout(int millis) { readTimeout = millis; }
    public void setRequestProperty(String name, String value) { request.remove(name); addRequestProperty(name, value); }

    public void addRequestProperty(String name, String value) {
        request.computeIfAbsent(name, unused -> new ArrayList<>()).add(0, value);
    }

    public String getRequestProperty(String name) {
        return request.containsKey(name) ? request.get(name).get(0) : null;
    }

    public Map<String, List<String>> getRequestProperties() { return Collections.unmodifiableMap(request); }
    public Map<String, List<String>> getHeaderFields() { return Map.of(); }
    public long getLastModified() { return 0; }
    public String getHeaderField(String name) { return null; }
    public String getContentType() { return getHeaderField("content-type"); }
    public String getContentEncoding() { return getHeaderField("content-encoding"); }
    public int getContentLength() { return (int) getContentLengthLong(); }

    public long getContentLengthLong() {
        return Long.parseLong(Objects.toString(getHeaderField("content-length"), "-1"));
    }

    public InputStream getInputStream() throws IOException {
        throw new UnknownServiceException("protocol doesn't support input");
    }

    public OutputStream getOutputStream() throws IOException {
        throw new UnknownServiceException("protocol doesn't support output");
    }
}
