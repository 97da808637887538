package java.util;

public final class StringJoiner {
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    /** Null until something is added. */
    private StringBuilder joined;
    private String ifEmpty;

    public StringJoiner(CharSequence delimiter) {
        this(delimiter, "", "");
    }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        this.delimiter = delimiter.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        ifEmpty = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence element) {
        joined = (joined == null ? new StringBuilder() : joined.append(delimiter)).append(element);
        return this;
    }

    public StringJoiner merge(StringJoiner other) {
        return other.joined == null ? this : add(other.joined.toString());
    }

    public int length() {
        return joined == null ? toString().length() : prefix.length() + joined.length() + suffix.length();
    }

    public String toString() {
        if (joined != null) return prefix + joined + suffix;
        return ifEmpty == null ? prefix + suffix : ifEmpty;
    }
}
