package java.net;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import seaglass.Charsets;

/** Encodes text as HTML forms do. */
public class URLEncoder {
    private URLEncoder() {}

    @Deprecated public static String encode(String text) { return encode(text, Charset.defaultCharset()); }

    public static String encode(String text, String charset) throws UnsupportedEncodingException {
        return encode(text, Charsets.named(charset));
    }

    public static String encode(String text, Charset charset) {
        return Escapes.encode(text, charset, i -> !Escapes.isPlain(text.charAt(i), "-_.* ")).replace(' ', '+');
    }
}
