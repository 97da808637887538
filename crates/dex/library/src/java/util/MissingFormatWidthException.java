package java.util;

public class MissingFormatWidthException extends IllegalFormatException {
    private final String formatSpecifier;

    public MissingFormatWidthException(String formatSpecifier) {
        this.formatSpecifier = Objects.requireNonNull(formatSpecifier);
    }

    public String getFormatSpecifier() {
        return formatSpecifier;
    }

    public String getMessage() {
        return formatSpecifier;
    }
}
