package java.nio.charset;

/** No charset has that name. */
public class UnsupportedCharsetException extends IllegalArgumentException {
    public UnsupportedCharsetException(String name) { super(String.valueOf(name)); }

    public String getCharsetName() { return getMessage(); }
}
