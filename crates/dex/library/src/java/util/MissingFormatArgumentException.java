package java.util;

public class MissingFormatArgumentException extends IllegalFormatException {
    private final String formatSpecifier;

    public MissingFormatArgumentException(String formatSpecifier) {
        this.formatSpecifier = Objects.requireNonNull(formatSpecifier);
    }

    public String getFormatSpecifier() {
        return formatSpecifier;
    }

    public String getMessage() {
        return "Format specifier '" + formatSpecifier + "'";
    }
}
