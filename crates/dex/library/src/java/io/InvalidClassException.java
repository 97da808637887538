package java.io;

/** A class does not suit its serial form. */
public class InvalidClassException extends ObjectStreamException {
    public String classname;

    public InvalidClassException(String reason) { super(reason); }

    public InvalidClassException(String className, String reason) {
        super(className + "; " + reason);
        classname = className;
    }
}
