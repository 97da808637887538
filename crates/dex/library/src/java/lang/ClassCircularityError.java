package java.lang;

/** A class is among its own supertypes. */
public class ClassCircularityError extends LinkageError {
    public ClassCircularityError() {}
    public ClassCircularityError(String message) { super(message); }
}
