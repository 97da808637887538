package java.nio.charset;

/** A string cannot be the name of a charset. */
public class IllegalCharsetNameException extends IllegalArgumentException {
    public IllegalCharsetNameException(String name) { super(String.valueOf(name)); }

    public String getCharsetName() { return getMessage(); }
}
