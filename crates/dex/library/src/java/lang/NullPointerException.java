package java.lang;

/** Null was used where an object is needed. */
public class NullPointerException extends RuntimeException {
    public NullPointerException() {}
    public NullPointerException(String message) { super(message); }

    @Override public String getMessage() {
        String message = super.getMessage();
        return message != null ? message : seaglass.Traces.nullMessage(this);
    }
}
