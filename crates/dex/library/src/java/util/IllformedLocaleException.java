package java.util;

public class IllformedLocaleException extends RuntimeException {
    public IllformedLocaleException() {}

    public IllformedLocaleException(String message) {
        super(message);
    }
}
