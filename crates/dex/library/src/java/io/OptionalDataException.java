package java.io;

/** An object was asked for where the stream has primitive data, or the end of an object's data. */
public class OptionalDataException extends ObjectStreamException {
    public int length;
    public boolean eof;

    OptionalDataException(int length) {
        this.length = length;
        eof = length == 0;
    }
}
