package java.net;

import java.io.Serializable;

/** The five parts of a URI or URL, split without checking them. Absent parts are null, but for the path. */
final class Locator implements Serializable {
    String scheme, authority, path, query, fragment;
    /** The parts of the authority, if it has the form of a server's. */
    String user, host;
    int port = -1;

    Locator(String text) {
        int end = text.length();
        int colon = find(text, ":/?#", 0, end);
        int at = text.startsWith(":", colon) ? colon + 1 : 0;
        if (at > 0) scheme = text.substring(0, colon);
        if (text.contains("#")) fragment = text.substring((end = text.indexOf('#')) + 1);
        if (text.startsWith("//", at)) authority = text.substring(at + 2, at = find(text, "/?", at + 2, end));
        path = text.substring(at, at = find(text, "?", at, end));
        if (at < end) query = text.substring(at + 1, end);
        if (authority != null) splitAuthority();
    }

    private static int find(String text, String wanted, int at, int end) {
        while (at < end && wanted.indexOf(text.charAt(at)) < 0) at++;
        return at;
    }

    private void splitAuthority() {
        int start = authority.indexOf('@') + 1;
        int colon = find(authority, ":", Math.max(start, authority.indexOf(']')), authority.length());
        String digits = authority.substring(Math.min(colon + 1, authority.length()));
        for (char c : digits.toCharArray()) {
            if (c < '0' || c > '9' || digits.length() > 9) return;
        }
        if (start > 0) user = authority.substring(0, start - 1);
        host = authority.substring(start, colon);
        if (!digits.isEmpty()) port = Integer.parseInt(digits);
    }

    static String before(String part, String mark) { return part == null ? "" : part + mark; }
    static String after(String mark, String part) { return part == null ? "" : mark + part; }

    static String join(String scheme, String authority, String path, String query, String fragment) {
        return before(scheme, ":") + after("//", authority == null || authority.isEmpty() ? null : authority)
            + after("", path) + after("?", query) + after("#", fragment);
    }

    static String authority(String user, String host, int port) {
        if (host == null) return null;
        return before(user, "@") + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
                + (port == -1 ? "" : ":" + port);
    }

    /** The text of a reference without a scheme, taken relative to this. */
    String resolve(Locator other) {
        if (other.authority != null) return join(scheme, other.authority, other.path, other.query, other.fragment);
        if (other.path.isEmpty() && other.query == null && other.fragment != null) {
            return join(scheme, authority, path, query, other.fragment);
        }
        String base = path.isEmpty() && authority != null ? "/" : path.substring(0, path.lastIndexOf('/') + 1);
        return join(scheme, authority, other.path.startsWith("/") ? other.path : Escapes.withoutDots(base + other.path),
                other.query, other.fragment);
    }
}
