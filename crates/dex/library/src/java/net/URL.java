package java.net;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A uniform resource locator. Only those of granted files, and those with a handler of their own, can be opened. */
public final class URL implements Serializable {
    private static final Map<String, Integer> PORTS = Map.of("http", 80, "https", 443, "ftp", 21, "file", -1, "jar", -1,
            "mailto", -1);

    private final Locator parts;
    private final transient URLStreamHandler handler;

    public URL(String text) throws MalformedURLException { this((URL) null, text); }

    public URL(URL base, String text) throws MalformedURLException {
        this(base, text, base == null ? null : base.handler);
    }

    public URL(String protocol, String host, String file) throws MalformedURLException {
        this(protocol, host, -1, file);
    }

    public URL(String protocol, String host, int port, String file) throws MalformedURLException {
        this(protocol, host, port, file, null);
    }

    public URL(String protocol, String host, int port, String file, URLStreamHandler handler)
            throws MalformedURLException {
        this(null, Locator.join(protocol, Locator.authority(null, host, port), file, null, null), handler);
    }

    public URL(URL base, String text, URLStreamHandler handler) throws MalformedURLException {
        if (text == null) throw new MalformedURLException();
        Locator given = new Locator(text.trim());
        if (given.scheme == null && base == null) throw new MalformedURLException("no protocol: " + text);
        parts = given.scheme != null ? given : text.isEmpty() ? base.parts : new Locator(base.parts.resolve(given));
        parts.scheme = parts.scheme.toLowerCase(Locale.ROOT);
        this.handler = handler;
        if (handler == null && !PORTS.containsKey(parts.scheme)) {
            throw new MalformedURLException("unknown protocol: " + parts.scheme);
        }
        if (parts.authority != null && parts.host == null) {
            throw new MalformedURLException("Invalid port in " + parts.authority);
        }
    }

    public String getProtocol() { return parts.scheme; }
    public String getAuthority() { return parts.authority; }
    public String getUserInfo() { return parts.user; }
    public String getHost() { return Locator.after("", parts.host); }
    public int getPort() { return parts.port; }
    public int getDefaultPort() { return PORTS.getOrDefault(parts.scheme, -1); }
    public String getPath() { return parts.path; }
    public String getQuery() { return parts.query; }
    public String getFile() { return parts.path + Locator.after("?", parts.query); }
    public String getRef() { return parts.fragment; }
    public URI toURI() throws URISyntaxException { return new URI(toString()); }

    public String toExternalForm() {
        return Locator.join(parts.scheme, parts.authority, parts.path, parts.query, parts.fragment);
    }

    public InputStream openStream() throws IOException { return openConnection().getInputStream(); }

    public URLConnection openConnection() throws IOException {
        if (handler != null) return handler.openConnection(this);
        if (!parts.scheme.equals("file")) {
            throw new UnknownServiceException("cannot open " + this + ": a guest has no network");
        }
        return new URLConnection(this) {
            @Override public void connect() throws IOException { getInputStream().close(); }

            @Override public InputStream getInputStream() throws IOException {
                return new FileInputStream(Escapes.decode(getPath(), Charset.defaultCharset()));
            }
        };
    }

    private List<Object> file() {
        return List.of(parts.scheme, getHost().toLowerCase(Locale.ROOT), parts.port < 0 ? getDefaultPort()
                : parts.port, getFile());
    }

    public boolean sameFile(URL other) { return file().equals(other.file()); }
    @Override public String toString() { return toExternalForm(); }

    @Override public boolean equals(Object other) {
        return other instanceof URL that && sameFile(that) && Objects.equals(getRef(), that.getRef());
    }

    @Override public int hashCode() { return file().hashCode(); }
}
