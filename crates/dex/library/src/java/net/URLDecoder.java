package java.net;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import seaglass.Charsets;

/** Decodes text that was encoded as HTML forms do. */
public class URLDecoder {
    private URLDecoder() {}

    @Deprecated public static String decode(String text) { return decode(text, Charset.defaultCharset()); }

    public static String decode(String text, String charset) throws UnsupportedEncodingException {
        return decode(text, Charsets.named(charset));
    }

    public static String decode(String text, Charset charset) {
        for (int i = -1; (i = text.indexOf('%', i + 1)) >= 0; ) {
            if (i + 2 >= text.length()) {
                throw new IllegalArgumentException("URLDecoder: Incomplete trailing escape (%) pattern");
            }
            if (!Escapes.isEscape(text, i)) {
                throw new IllegalArgumentException("URLDecoder: Illegal hex characters in escape (%) pattern");
            }
        }
        return Escapes.decode(text.replace('+', ' '), charset);
    }
}
