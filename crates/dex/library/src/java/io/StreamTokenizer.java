package java.io;

import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Splits characters into words, numbers, quoted strings and single characters, by a table of syntax. */
public class StreamTokenizer {
    public static final int TT_EOF = -1, TT_EOL = '\n', TT_NUMBER = -2, TT_WORD = -3;

    private static final int NOTHING = -4;
    private static final byte SPACE = 1, DIGIT = 2, LETTER = 4, QUOTE = 8, COMMENT = 16;

    public int ttype = NOTHING;
    public String sval;
    public double nval;

    private final Reader in;
    private final byte[] syntax = new byte[256];
    private int ahead = NOTHING;
    private int line = 1;
    private boolean afterReturn;
    private boolean pushedBack;
    private boolean reportLines;
    private boolean lineComments;
    private boolean blockComments;
    private boolean lowerCase;

    @Deprecated public StreamTokenizer(InputStream in) { this(new InputStreamReader(in, StandardCharsets.ISO_8859_1)); }

    public StreamTokenizer(Reader in) {
        this.in = Objects.requireNonNull(in);
        wordChars('a', 'z');
        wordChars('A', 'Z');
        wordChars(160, 255);
        whitespaceChars(0, ' ');
        commentChar('/');
        quoteChar('"');
        quoteChar('\'');
        parseNumbers();
    }

    private void classify(int low, int high, int kept, int added) {
        for (int c = Math.max(low, 0); c <= Math.min(high, 255); c++) syntax[c] = (byte) (syntax[c] & kept | added);
    }

    public void resetSyntax() { ordinaryChars(0, 255); }
    public void wordChars(int low, int high) { classify(low, high, -1, LETTER); }
    public void whitespaceChars(int low, int high) { classify(low, high, 0, SPACE); }
    public void ordinaryChars(int low, int high) { classify(low, high, 0, 0); }
    public void ordinaryChar(int c) { ordinaryChars(c, c); }
    public void commentChar(int c) { classify(c, c, 0, COMMENT); }
    public void quoteChar(int c) { classify(c, c, 0, QUOTE); }
    public void eolIsSignificant(boolean flag) { reportLines = flag; }
    public void slashStarComments(boolean flag) { blockComments = flag; }
    public void slashSlashComments(boolean flag) { lineComments = flag; }
    public void lowerCaseMode(boolean flag) { lowerCase = flag; }
    public void pushBack() { pushedBack = ttype != NOTHING; }
    public int lineno() { return line; }

    public void parseNumbers() {
        classify('0', '9', -1, DIGIT);
        classify('-', '.', -1, DIGIT);
    }

    private int peek() throws IOException { return ahead == NOTHING ? ahead = in.read() : ahead; }
    private boolean is(int kinds, int c) { return c >= 0 && ((c > 255 ? LETTER : syntax[c]) & kinds) != 0; }
    private static boolean endsLine(int c) { return c < 0 || c == '\n' || c == '\r'; }

    private int take() throws IOException {
        int c = peek();
        ahead = NOTHING;
        return c;
    }

    /** Counts the line that a character ends, if it does. */
    private boolean countLine(int c) {
        boolean ends = c == '\r' || c == '\n' && !afterReturn;
        afterReturn = c == '\r';
        if (ends) line++;
        return ends;
    }

    public int nextToken() throws IOException {
        if (!pushedBack) {
            sval = null;
            do {
                ttype = scan(take());
            } while (ttype == NOTHING);
        }
        pushedBack = false;
        return ttype;
    }

    private int scan(int c) throws IOException {
        if (is(SPACE, c)) return countLine(c) && reportLines ? TT_EOL : NOTHING;
        afterReturn = false;
        if (is(DIGIT, c)) return number(c);
        if (is(LETTER, c)) return word(c);
        if (is(QUOTE, c)) return quoted(c);
        if (c == '/' && blockComments && peek() == '*') {
            take();
            for (int last = 0; (c = take()) >= 0 && !(last == '*' && c == '/'); last = c) countLine(c);
            return NOTHING;
        }
        if (!is(COMMENT, c) && !(c == '/' && lineComments && peek() == '/')) return c;
        while (!endsLine(peek())) take();
        return NOTHING;
    }

    private int number(int first) throws IOException {
        if (first != '-') ahead = first;
        else if (peek() != '.' && (peek() < '0' || peek() > '9')) return '-';
        double digits = 0;
        double scale = 1;
        for (boolean fraction = false; peek() >= '0' && peek() <= '9' || peek() == '.' && !fraction; ) {
            int c = take();
            if (c != '.') digits = digits * 10 + (c - '0');
            if (fraction) scale *= 10;
            fraction |= c == '.';
        }
        nval = first == '-' ? -(digits / scale) : digits / scale;
        return TT_NUMBER;
    }

    private int word(int first) throws IOException {
        StringBuilder word = new StringBuilder().append((char) first);
        while (is(LETTER | DIGIT, peek())) word.append((char) take());
        sval = lowerCase ? word.toString().toLowerCase() : word.toString();
        return TT_WORD;
    }

    private int quoted(int quote) throws IOException {
        StringBuilder text = new StringBuilder();
        while (!endsLine(peek()) && peek() != quote) {
            int c = take();
            text.append((char) (c == '\\' ? escape(take()) : c));
        }
        if (peek() == quote) take();
        sval = text.toString();
        return quote;
    }

    private int escape(int c) throws IOException {
        int simple = "abfnrtv".indexOf(c);
        if (simple >= 0) return "\7\b\f\n\r\t\13".charAt(simple);
        if (c < '0' || c > '7') return c;
        int code = c - '0';
        for (int more = c <= '3' ? 2 : 1; more > 0 && peek() >= '0' && peek() <= '7'; more--) {
            code = code * 8 + take() - '0';
        }
        return code;
    }

    @Override public String toString() {
        String token = switch (ttype) {
            case TT_EOF -> "EOF";
            case TT_EOL -> "EOL";
            case TT_NUMBER -> "n=" + nval;
            case NOTHING -> "NOTHING";
            default -> sval != null ? sval : "'" + (char) ttype + "'";
        };
        return "Token[" + token + "], line " + line;
    }
}
