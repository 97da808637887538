package java.util;

public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private final boolean returnDelimiters;
    private String delimiters;
    private int position;

    public StringTokenizer(String text) {
        this(text, " \t\n\r\f");
    }

    public StringTokenizer(String text, String delimiters) {
        this(text, delimiters, false);
    }

    public StringTokenizer(String text, String delimiters, boolean returnDelimiters) {
        this.text = Objects.requireNonNull(text);
        this.delimiters = delimiters;
        this.returnDelimiters = returnDelimiters;
    }

    private int skip(int index, boolean overDelimiters) {
        while (index < text.length()) {
            int point = text.codePointAt(index);
            if (delimiters.indexOf(point) >= 0 != overDelimiters) break;
            index += Character.charCount(point);
        }
        return index;
    }

    private int tokenStart(int index) {
        return returnDelimiters ? index : skip(index, true);
    }

    private int tokenEnd(int start) {
        int end = skip(start, false);
        return end > start ? end : text.offsetByCodePoints(start, 1);
    }

    public boolean hasMoreTokens() {
        return tokenStart(position) < text.length();
    }

    public String nextToken() {
        int start = position = tokenStart(position);
        if (start == text.length()) throw new NoSuchElementException();
        position = tokenEnd(start);
        return text.substring(start, position);
    }

    public String nextToken(String newDelimiters) {
        delimiters = newDelimiters;
        return nextToken();
    }

    public boolean hasMoreElements() {
        return hasMoreTokens();
    }

    public Object nextElement() {
        return nextToken();
    }

    public int countTokens() {
        int count = 0;
        for (int i = tokenStart(position); i < text.length(); i = tokenStart(tokenEnd(i))) count++;
        return count;
    }
}
