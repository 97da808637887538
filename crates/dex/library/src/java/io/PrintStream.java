package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Formatter;
import java.util.Locale;
import java.util.Objects;
import seaglass.Charsets;

/** Writes values as text to a byte stream, and notes failures instead of throwing them. */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    private final boolean autoFlush;
    /** Null for the default, so that plain printing loads no charset. */
    private final Charset charset;
    /** The first half of a surrogate pair, until the second is printed; else zero. */
    private char pending;
    private boolean started;
    private boolean failed;

    private PrintStream(Charset charset, OutputStream out, boolean autoFlush) {
        super(out);
        if (out == null) throw new NullPointerException("Null output stream");
        this.charset = charset;
        this.autoFlush = autoFlush;
    }

    public PrintStream(OutputStream out) { this(null, out, false); }
    public PrintStream(OutputStream out, boolean autoFlush) { this(null, out, autoFlush); }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        this(Objects.requireNonNull(charset), out, autoFlush);
    }

    public PrintStream(OutputStream out, boolean autoFlush, String charset) throws UnsupportedEncodingException {
        this(Charsets.named(charset), out, autoFlush);
    }

    public PrintStream(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }

    public PrintStream(File file, Charset charset) throws IOException {
        this(new FileOutputStream(file), false, charset);
    }

    public PrintStream(File file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(Charsets.named(charset), new FileOutputStream(file), false);
    }

    public PrintStream(String path) throws FileNotFoundException { this(new File(path)); }
    public PrintStream(String path, Charset charset) throws IOException { this(new File(path), charset); }

    public PrintStream(String path, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new File(path), charset);
    }

    protected void setError() { failed = true; }
    protected void clearError() { failed = false; }

    public boolean checkError() {
        if (out != null) flush();
        return out instanceof PrintStream inner ? inner.checkError() : failed;
    }

    private OutputStream target() throws IOException {
        if (out == null) throw new IOException("Stream closed");
        return out;
    }

    @Override public synchronized void flush() {
        try {
            target().flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public synchronized void close() {
        try (OutputStream closing = out) {
            if (closing != null) closing.flush();
        } catch (IOException e) {
            failed = true;
        }
        out = null;
    }

    @Override public synchronized void write(int b) {
        try {
            target().write(b);
            if (autoFlush && b == '\n') out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public synchronized void write(byte[] bytes, int offset, int length) {
        try {
            target().write(bytes, offset, length);
            if (autoFlush) out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }

    private synchronized void emit(String text) {
        byte[] bytes = text.getBytes();
        // As many bytes as characters, with no replacement at the end: no surrogate waits for its partner.
        boolean plain = charset == null && pending == 0 && bytes.length > 0 && bytes[bytes.length - 1] != '?';
        if (!plain) bytes = encode(text);
        write(bytes, 0, bytes.length);
    }

    private byte[] encode(String text) {
        if (pending != 0) text = pending + text;
        pending = 0;
        if (!text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1))) {
            pending = text.charAt(text.length() - 1);
            text = text.substring(0, text.length() - 1);
        }
        if (charset == null) return text.getBytes();
        boolean marked = started && charset == StandardCharsets.UTF_16;
        started |= !text.isEmpty();
        return text.getBytes(marked ? StandardCharsets.UTF_16BE : charset);
    }

    public void print(String text) { emit(text == null ? "null" : text); }
    public void print(Object value) { print(String.valueOf(value)); }
    public void print(boolean value) { emit(String.valueOf(value)); }
    public void print(char value) { emit(String.valueOf(value)); }
    public void print(int value) { emit(String.valueOf(value)); }
    public void print(long value) { emit(String.valueOf(value)); }
    public void print(float value) { emit(String.valueOf(value)); }
    public void print(double value) { emit(String.valueOf(value)); }
    public void print(char[] value) { emit(String.valueOf(value)); }

    private void emitLine(String text) {
        if (getClass() == PrintStream.class && text != null) {
            emit(text.concat("\n"));
            return;
        }
        // A subclass that overrides print expects to see the text there.
        synchronized (this) {
            print(text);
            emit("\n");
        }
    }

    public void println() { emit("\n"); }
    public void println(String text) { emitLine(text); }
    public void println(Object value) { emitLine(String.valueOf(value)); }
    public void println(boolean value) { emitLine(String.valueOf(value)); }
    public void println(char value) { emitLine(String.valueOf(value)); }
    public void println(int value) { emitLine(String.valueOf(value)); }
    public void println(long value) { emitLine(String.valueOf(value)); }
    public void println(float value) { emitLine(String.valueOf(value)); }
    public void println(double value) { emitLine(String.valueOf(value)); }
    public void println(char[] value) { emitLine(String.valueOf(value)); }

    public PrintStream printf(String format, Object... arguments) { return format(format, arguments); }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintStream format(String format, Object... arguments) {
        return format(Locale.getDefault(), format, arguments);
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        StringBuilder text = new StringBuilder();
        try {
            new Formatter(text, locale).format(format, arguments);
        } finally {
            append(text);
        }
        return this;
    }

    @Override public PrintStream append(CharSequence text) { print(String.valueOf(text)); return this; }

    @Override public PrintStream append(CharSequence text, int start, int end) {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    @Override public PrintStream append(char c) { print(c); return this; }
}
