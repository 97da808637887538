package java.util;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormatSymbols;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

public final class Scanner implements Iterator<String>, Closeable {
    private static final Pattern WHITESPACE = Pattern.compile("\\p{javaWhitespace}+");
    private static final Pattern LINE_END = Pattern.compile("\r\n|[\n\r\u2028\u2029\u0085]");
    private static final Pattern ANYTHING = Pattern.compile("(?s).*");
    private static final int CHUNK = 4096;

    private final Readable source;
    private final StringBuilder buffer = new StringBuilder();
    private final Matcher separators = WHITESPACE.matcher(buffer).useTransparentBounds(true).useAnchoringBounds(false);
    private final Matcher lineEnds = LINE_END.matcher(buffer);
    private int position;
    /** Where the token that {@link #peek} returned ends. */
    private int tokenEnd;
    private String lastToken;
    private MatchResult lastMatch;
    private int radix = 10;
    private Locale locale = Locale.getDefault();
    private boolean exhausted;
    private boolean closed;
    private IOException failure;

    public Scanner(Readable source) {
        this.source = Objects.requireNonNull(source, "source");
    }

    public Scanner(String text) {
        this(new StringReader(text));
    }

    public Scanner(ReadableByteChannel channel) {
        this(Channels.newInputStream(channel));
    }

    public Scanner(ReadableByteChannel channel, String charset) {
        this(Channels.newInputStream(channel), charset);
    }

    public Scanner(ReadableByteChannel channel, Charset charset) {
        this(Channels.newInputStream(channel), charset);
    }

    public Scanner(InputStream in) {
        this(new InputStreamReader(in));
    }

    public Scanner(InputStream in, Charset charset) {
        this(new InputStreamReader(in, charset));
    }

    public Scanner(InputStream in, String charset) {
        this(in, Charset.forName(charset));
    }

    public Scanner(File file) throws FileNotFoundException {
        this(new FileInputStream(file));
    }

    public Scanner(File file, String charset) throws FileNotFoundException {
        this(new FileInputStream(file), charset);
    }

    public Scanner(File file, Charset charset) throws IOException {
        this(new FileInputStream(file), charset);
    }

    public Scanner(Path file) throws IOException {
        this(Files.newInputStream(file));
    }

    public Scanner(Path file, String charset) throws IOException {
        this(Files.newInputStream(file), charset);
    }

    public Scanner(Path file, Charset charset) throws IOException {
        this(Files.newInputStream(file), charset);
    }

    /** Starts an operation, which is the only time when the buffer may shift. */
    private void begin() {
        if (closed) throw new IllegalStateException("Scanner closed");
        if (position < CHUNK || position < buffer.length() / 2) return;
        buffer.delete(0, position - 1);
        position = 1;
    }

    /** Asks for as much as is waiting already, so that searching again after each read stays linear. */
    private boolean readMore() {
        if (exhausted) return false;
        CharBuffer chunk = CharBuffer.allocate(Math.max(CHUNK, buffer.length() - position));
        try {
            exhausted = source.read(chunk) < 0;
        } catch (IOException thrown) {
            failure = thrown;
            exhausted = true;
        }
        buffer.append(chunk.array(), 0, chunk.position());
        return !exhausted;
    }

    /** The next token, without consuming it, or null. */
    private String peek() {
        begin();
        int start;
        do {
            start = separators.region(position, buffer.length()).lookingAt() ? separators.end() : position;
        } while ((start == buffer.length() || separators.hitEnd()) && readMore());
        if (start == buffer.length()) return null;
        boolean found;
        do {
            found = separators.region(start, buffer.length()).find() && (separators.end() > start || separators.find());
        } while ((!found || separators.requireEnd()) && readMore());
        tokenEnd = found ? separators.start() : buffer.length();
        return buffer.substring(start, tokenEnd);
    }

    private void consume(String text, int end) {
        lastToken = text;
        lastMatch = null;
        position = end;
    }

    /** A parser throws IllegalArgumentException for a token that it cannot read. */
    private boolean hasParsed(Function<String, ?> parser) {
        String token = peek();
        try {
            return token != null && parser.apply(token) != null;
        } catch (IllegalArgumentException unreadable) {
            return false;
        }
    }

    private <T> T nextParsed(Function<String, T> parser) {
        String token = AbstractQueue.present(peek());
        try {
            T value = parser.apply(token);
            consume(token, tokenEnd);
            return value;
        } catch (IllegalArgumentException unreadable) {
            throw new InputMismatchException(
                    unreadable instanceof NumberFormatException ? unreadable.getMessage() : null);
        }
    }

    private static String require(boolean wellFormed, String token) {
        if (!wellFormed) throw new IllegalArgumentException();
        return token;
    }

    /** A number without its group separators, and with a plain decimal point. */
    private String delocalized(String token) {
        if (locale != Locale.US && DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',') {
            token = token.replace('.', '\0').replace(',', '.').replace('\0', ',');
        }
        return token.indexOf(',') < 0
                ? token
                : require(token.matches("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\..*)?"), token.replace(",", ""));
    }

    private String integer(String token, int base) {
        String plain = delocalized(token);
        int i = plain.length() > 1 && (plain.charAt(0) == '-' || plain.charAt(0) == '+') ? 1 : 0;
        while (i < plain.length() && Character.digit(plain.charAt(i), base) >= 0) i++;
        return require(i > 0 && i == plain.length(), plain);
    }

    private String real(String token) {
        String plain = delocalized(token);
        return require(plain.matches("[-+]?(NaN|Infinity|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|0[xX].*[pP][-+]?\\d+)"),
                plain);
    }

    private static Boolean truth(String token) {
        return Boolean.valueOf(require(token.equalsIgnoreCase("true") || token.equalsIgnoreCase("false"), token));
    }

    public boolean hasNext() {
        return peek() != null;
    }

    public String next() {
        return nextParsed(token -> token);
    }

    public void remove() {
        throw new UnsupportedOperationException();
    }

    public boolean hasNext(String pattern) {
        return hasNext(Pattern.compile(pattern));
    }

    public boolean hasNext(Pattern pattern) {
        String token = peek();
        if (token == null) return false;
        Matcher matcher = pattern.matcher(token);
        lastMatch = matcher;
        return matcher.matches();
    }

    public String next(String pattern) {
        return next(Pattern.compile(pattern));
    }

    public String next(Pattern pattern) {
        if (!hasNext(pattern) && hasNext()) throw new InputMismatchException();
        MatchResult match = lastMatch;
        String token = next();
        lastMatch = match;
        return token;
    }

    public boolean hasNextBoolean() {
        return hasParsed(Scanner::truth);
    }

    public boolean nextBoolean() {
        return nextParsed(Scanner::truth);
    }

    public boolean hasNextByte() {
        return hasNextByte(radix);
    }

    public boolean hasNextByte(int base) {
        return hasParsed(token -> Byte.valueOf(integer(token, base), base));
    }

    public byte nextByte() {
        return nextByte(radix);
    }

    public byte nextByte(int base) {
        return nextParsed(token -> Byte.valueOf(integer(token, base), base));
    }

    public boolean hasNextShort() {
        return hasNextShort(radix);
    }

    public boolean hasNextShort(int base) {
        return hasParsed(token -> Short.valueOf(integer(token, base), base));
    }

    public short nextShort() {
        return nextShort(radix);
    }

    public short nextShort(int base) {
        return nextParsed(token -> Short.valueOf(integer(token, base), base));
    }

    public boolean hasNextInt() {
        return hasNextInt(radix);
    }

    public boolean hasNextInt(int base) {
        return hasParsed(token -> Integer.valueOf(integer(token, base), base));
    }

    public int nextInt() {
        return nextInt(radix);
    }

    public int nextInt(int base) {
        return nextParsed(token -> Integer.valueOf(integer(token, base), base));
    }

    public boolean hasNextLong() {
        return hasNextLong(radix);
    }

    public boolean hasNextLong(int base) {
        return hasParsed(token -> Long.valueOf(integer(token, base), base));
    }

    public long nextLong() {
        return nextLong(radix);
    }

    public long nextLong(int base) {
        return nextParsed(token -> Long.valueOf(integer(token, base), base));
    }

    public boolean hasNextFloat() {
        return hasParsed(token -> Float.valueOf(real(token)));
    }

    public float nextFloat() {
        return nextParsed(token -> Float.valueOf(real(token)));
    }

    public boolean hasNextDouble() {
        return hasParsed(token -> Double.valueOf(real(token)));
    }

    public double nextDouble() {
        return nextParsed(token -> Double.valueOf(real(token)));
    }

    public boolean hasNextBigInteger() {
        return hasNextBigInteger(radix);
    }

    public boolean hasNextBigInteger(int base) {
        return hasParsed(token -> new BigInteger(integer(token, base), base));
    }

    public BigInteger nextBigInteger() {
        return nextBigInteger(radix);
    }

    public BigInteger nextBigInteger(int base) {
        return nextParsed(token -> new BigInteger(integer(token, base), base));
    }

    public boolean hasNextBigDecimal() {
        return hasParsed(token -> new BigDecimal(real(token)));
    }

    public BigDecimal nextBigDecimal() {
        return nextParsed(token -> new BigDecimal(real(token)));
    }

    public boolean hasNextLine() {
        begin();
        while (position == buffer.length() && readMore()) continue;
        return position < buffer.length();
    }

    /**
     * Reads until the line's end is certain, and says whether it has a terminator, which {@code lineEnds} then holds.
     */
    private boolean findLineEnd() {
        boolean found;
        do {
            found = lineEnds.region(position, buffer.length()).find();
        } while (lineEnds.hitEnd() && readMore());
        return found;
    }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        boolean terminated = findLineEnd();
        String line = buffer.substring(position, terminated ? lineEnds.start() : buffer.length());
        consume(line, terminated ? lineEnds.end() : buffer.length());
        return line;
    }

    private String search(Pattern pattern, int horizon, boolean here) {
        Matcher matcher = pattern.matcher(buffer).useTransparentBounds(true).useAnchoringBounds(false);
        boolean found;
        do {
            matcher.region(position, position + Math.min(horizon, buffer.length() - position));
            found = here ? matcher.lookingAt() : matcher.find();
        } while (matcher.hitEnd() && buffer.length() - position < horizon && readMore());
        consume(null, found ? matcher.end() : position);
        if (found) lastMatch = matcher;
        return found ? matcher.group() : null;
    }

    public String findInLine(String pattern) {
        return findInLine(Pattern.compile(pattern));
    }

    public String findInLine(Pattern pattern) {
        begin();
        int length = (findLineEnd() ? lineEnds.start() : buffer.length()) - position;
        return length == 0 ? null : search(pattern, length, false);
    }

    public String findWithinHorizon(String pattern, int horizon) {
        return findWithinHorizon(Pattern.compile(pattern), horizon);
    }

    public String findWithinHorizon(Pattern pattern, int horizon) {
        if (horizon < 0) throw new IllegalArgumentException("horizon < 0");
        begin();
        return search(pattern, horizon == 0 ? Integer.MAX_VALUE : horizon, false);
    }

    public Scanner skip(String pattern) {
        return skip(Pattern.compile(pattern));
    }

    public Scanner skip(Pattern pattern) {
        begin();
        AbstractQueue.present(search(pattern, Integer.MAX_VALUE, true));
        return this;
    }

    public MatchResult match() {
        if (lastMatch instanceof Matcher matcher) return matcher.toMatchResult();
        if (lastToken == null) throw new IllegalStateException("No match result available");
        return ANYTHING.matcher(lastToken).results().findFirst().get();
    }

    public Stream<String> tokens() {
        return StreamSupport.stream(Spliterators.<String>spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    public Stream<MatchResult> findAll(String pattern) {
        return findAll(Pattern.compile(pattern));
    }

    public Stream<MatchResult> findAll(Pattern pattern) {
        begin();
        return Stream.of(pattern)
                .flatMap(wanted -> {
                    while (readMore()) continue;
                    return wanted.matcher(buffer.substring(position, position = buffer.length())).results();
                })
                .onClose(this::close);
    }

    public Pattern delimiter() {
        return separators.pattern();
    }

    public Scanner useDelimiter(String pattern) {
        return useDelimiter(Pattern.compile(pattern));
    }

    public Scanner useDelimiter(Pattern pattern) {
        separators.usePattern(pattern);
        return this;
    }

    public Locale locale() {
        return locale;
    }

    public Scanner useLocale(Locale other) {
        locale = Objects.requireNonNull(other);
        return this;
    }

    public int radix() {
        return radix;
    }

    public Scanner useRadix(int base) {
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX)
            throw new IllegalArgumentException("radix:" + base);
        radix = base;
        return this;
    }

    public Scanner reset() {
        return useDelimiter(WHITESPACE).useLocale(Locale.getDefault()).useRadix(10);
    }

    public IOException ioException() {
        return failure;
    }

    public void close() {
        try {
            if (!closed && source instanceof Closeable closeable) closeable.close();
        } catch (IOException thrown) {
            failure = thrown;
        }
        closed = true;
    }
}
