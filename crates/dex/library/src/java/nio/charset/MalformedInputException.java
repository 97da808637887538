package java.nio.charset;

/** Input is not well formed. */
public class MalformedInputException extends CharacterCodingException {
    private final int inputLength;

    public MalformedInputException(int length) { inputLength = length; }

    public int getInputLength() { return inputLength; }
    @Override public String getMessage() { return "Input length = " + inputLength; }
}
