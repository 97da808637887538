package java.nio.charset;

import seaglass.SingleByteCharset;
import seaglass.Utf8Charset;
import seaglass.WideCharset;

/** The charsets that every platform has. */
public final class StandardCharsets {
    public static final Charset UTF_8 = Utf8Charset.INSTANCE;
    public static final Charset US_ASCII = new SingleByteCharset("US-ASCII", 0x80, "", "ASCII", "646", "us",
            "ISO646-US", "ANSI_X3.4-1968");
    public static final Charset ISO_8859_1 = new SingleByteCharset("ISO-8859-1", 0x100, "", "ISO8859_1", "8859_1",
            "latin1", "l1", "cp819");
    public static final Charset UTF_16BE = new WideCharset("UTF-16BE", 2, true, false, "UnicodeBigUnmarked",
            "ISO-10646-UCS-2");
    public static final Charset UTF_16LE = new WideCharset("UTF-16LE", 2, false, false, "UnicodeLittleUnmarked");
    public static final Charset UTF_16 = new WideCharset("UTF-16", 2, true, true, "UTF-16", "unicode", "UnicodeBig");

    private StandardCharsets() {}
}
