package java.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Locale;

/** A uniform resource identifier, as RFC 2396 has it. */
public final class URI implements Comparable<URI>, Serializable {
    private static final String USER = "_-!.~'()*;:&=+$,";
    private static final String AUTHORITY = USER + "@[]";
    private static final String PATH = USER + "@/";
    private static final String ANY = PATH + "?[]";

    private final String text;
    private final Locator parts;

    public URI(String text) throws URISyntaxException {
        this.text = text;
        parts = new Locator(text);
        int at = parts.scheme == null ? 0 : checkScheme() + 1;
        int end = text.length() - Locator.after("#", parts.fragment).length();
        if (at > 0 && at == end) throw new URISyntaxException(text, "Expected scheme-specific part", at);
        if (isOpaque()) {
            check(at, end, ANY, "opaque part");
        } else {
            if (parts.authority != null && at + 2 == text.length()) {
                throw new URISyntaxException(text, "Expected authority", at + 2);
            }
            if (parts.authority != null) check(at + 2, at += 2 + parts.authority.length(), AUTHORITY, "authority");
            check(at, at += parts.path.length(), PATH, "path");
            check(at + 1, end, ANY, "query");
        }
        check(end + 1, text.length(), ANY, "fragment");
        if (parts.host != null && !isHost(parts.host)) {
            parts.user = parts.host = null;
            parts.port = -1;
        }
        if ("".equals(parts.authority)) parts.authority = null;
    }

    public URI(String scheme, String specific, String fragment) throws URISyntaxException {
        this(Locator.join(scheme, null, quote(specific, ANY), null, quote(fragment, ANY)));
    }

    public URI(String scheme, String host, String path, String fragment) throws URISyntaxException {
        this(scheme, null, host, -1, path, null, fragment);
    }

    public URI(String scheme, String user, String host, int port, String path, String query, String fragment)
            throws URISyntaxException {
        this(scheme, Locator.authority(quote(user, USER), host, port), path, query, fragment);
    }

    public URI(String scheme, String authority, String path, String query, String fragment) throws URISyntaxException {
        this(Locator.join(scheme, quote(authority, AUTHORITY), quote(path, PATH), quote(query, ANY),
                quote(fragment, ANY)));
        if (scheme != null && path != null && !path.isEmpty() && !path.startsWith("/")) {
            throw new URISyntaxException(text, "Relative path in absolute URI");
        }
    }

    public static URI create(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static boolean isLegal(char c, String punctuation) {
        return c < 0x80 ? Escapes.isPlain(c, punctuation) : !Character.isSpaceChar(c) && !Character.isISOControl(c);
    }

    private static String quote(String part, String punctuation) {
        if (part == null) return null;
        return Escapes.encode(part, UTF_8, i -> !isLegal(part.charAt(i), punctuation)
                && (punctuation == PATH || !Escapes.isEscape(part, i)));
    }

    private static boolean isHost(String host) {
        for (char c : host.toCharArray()) {
            if (!Escapes.isPlain(c, host.startsWith("[") ? "[]:.%" : "-.")) return false;
        }
        return !host.isEmpty();
    }

    private int checkScheme() throws URISyntaxException {
        if (parts.scheme.isEmpty()) throw new URISyntaxException(text, "Expected scheme name", 0);
        for (int i = 0; i < parts.scheme.length(); i++) {
            char c = text.charAt(i);
            if (!Escapes.isPlain(c, "+-.") || i == 0 && !Character.isLetter(c)) {
                throw new URISyntaxException(text, "Illegal character in scheme name", i);
            }
        }
        return parts.scheme.length();
    }

    private void check(int start, int end, String punctuation, String part) throws URISyntaxException {
        for (int i = start; i < end; i++) {
            if (isLegal(text.charAt(i), punctuation) || Escapes.isEscape(text, i)) continue;
            if (text.charAt(i) == '%') throw new URISyntaxException(text, "Malformed escape pair", i);
            throw new URISyntaxException(text, "Illegal character in " + part, punctuation == AUTHORITY ? start : i);
        }
    }

    public boolean isAbsolute() { return parts.scheme != null; }
    public boolean isOpaque() { return isAbsolute() && !text.startsWith("/", parts.scheme.length() + 1); }
    public String getScheme() { return parts.scheme; }
    public String getHost() { return parts.host; }
    public int getPort() { return parts.port; }
    public String getRawAuthority() { return parts.authority; }
    public String getRawUserInfo() { return parts.user; }
    public String getRawPath() { return isOpaque() ? null : parts.path; }
    public String getRawQuery() { return isOpaque() ? null : parts.query; }
    public String getRawFragment() { return parts.fragment; }
    public String getAuthority() { return Escapes.decode(getRawAuthority(), UTF_8); }
    public String getUserInfo() { return Escapes.decode(getRawUserInfo(), UTF_8); }
    public String getPath() { return Escapes.decode(getRawPath(), UTF_8); }
    public String getQuery() { return Escapes.decode(getRawQuery(), UTF_8); }
    public String getFragment() { return Escapes.decode(getRawFragment(), UTF_8); }
    public String getSchemeSpecificPart() { return Escapes.decode(getRawSchemeSpecificPart(), UTF_8); }

    public String getRawSchemeSpecificPart() {
        return text.substring(Locator.before(parts.scheme, ":").length(),
                text.length() - Locator.after("#", parts.fragment).length());
    }

    public URI normalize() {
        String path = Escapes.withoutDots(parts.path);
        if (isOpaque() || path.equals(parts.path)) return this;
        if (new Locator(path).scheme != null) path = "./" + path;
        return create(Locator.join(parts.scheme, parts.authority, path, parts.query, parts.fragment));
    }

    public URI resolve(String other) { return resolve(create(other)); }

    public URI resolve(URI other) {
        return other.isAbsolute() || isOpaque() ? other : create(parts.resolve(other.parts));
    }

    public URI relativize(URI other) {
        String base = Escapes.withoutDots(parts.path);
        String path = Escapes.withoutDots(other.parts.path);
        if (!base.equals(path) && !base.endsWith("/")) base += "/";
        if (isOpaque() || other.isOpaque() || !origin().equals(other.origin()) || !path.startsWith(base)) return other;
        return create(Locator.join(null, null, path.substring(base.length()), other.parts.query, other.parts.fragment));
    }

    public URL toURL() throws MalformedURLException {
        if (!isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        return new URL(text);
    }

    private String origin() {
        return Locator.join(parts.scheme, parts.authority, null, null, null).toLowerCase(Locale.ROOT);
    }

    private String key() { return origin() + Locator.join(null, null, parts.path, parts.query, parts.fragment); }
    public String toASCIIString() { return Escapes.encode(text, UTF_8, i -> text.charAt(i) >= 0x80); }
    @Override public String toString() { return text; }
    @Override public int compareTo(URI other) { return key().compareTo(other.key()); }
    @Override public boolean equals(Object other) { return other instanceof URI that && compareTo(that) == 0; }
    @Override public int hashCode() { return key().hashCode(); }
}
