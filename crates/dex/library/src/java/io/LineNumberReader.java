package java.io;

/** Counts lines, and gives every line ending as a line feed. */
public class LineNumberReader extends BufferedReader {
    private int line;
    private int markedLine;
    /** The last character read, or a line feed at the start. */
    private int previous = '\n';
    private int markedPrevious;

    public LineNumberReader(Reader in) { super(in); }
    public LineNumberReader(Reader in, int size) { super(in, size); }

    public int getLineNumber() { return line; }
    public void setLineNumber(int number) { line = number; }

    /** Counts a character or the end, and says whether it only completes a line ending. */
    private boolean note(int c) {
        boolean second = c == '\n' && previous == '\r';
        boolean ends = c < 0 ? previous >= 0 && previous != '\n' && previous != '\r' : c == '\n' || c == '\r';
        if (ends && !second) line++;
        previous = c;
        return second;
    }

    @Override public int read() throws IOException {
        int c = super.read();
        if (note(c)) note(c = super.read());
        return c == '\r' ? '\n' : c;
    }

    @Override public int read(char[] chars, int offset, int length) throws IOException {
        int count = super.read(chars, offset, length);
        if (count < 0) note(-1);
        for (int i = 0; i < count; i++) note(chars[offset + i]);
        return count;
    }

    @Override public String readLine() throws IOException {
        if (previous == '\r') {
            super.mark(1);
            if (super.read() != '\n') super.reset();
        }
        String text = super.readLine();
        if (text != null) line++;
        else note(-1);
        previous = '\n';
        return text;
    }

    @Override public void mark(int limit) throws IOException {
        super.mark(limit);
        markedLine = line;
        markedPrevious = previous;
    }

    @Override public void reset() throws IOException {
        super.reset();
        line = markedLine;
        previous = markedPrevious;
    }
}
