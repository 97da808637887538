package java.io;

import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;
import seaglass.Charsets;

/** Writes values as text, and notes failures instead of throwing them. */
public class PrintWriter extends Writer {
    protected Writer out;
    private final boolean autoFlush;
    private boolean failed;

    public PrintWriter(Writer out, boolean autoFlush) {
        super(out);
        this.out = out;
        this.autoFlush = autoFlush;
    }

    public PrintWriter(Writer out) { this(out, false); }
    public PrintWriter(OutputStream out) { this(out, false); }
    public PrintWriter(OutputStream out, boolean autoFlush) { this(out, autoFlush, Charset.defaultCharset()); }

    public PrintWriter(OutputStream out, boolean autoFlush, Charset charset) {
        this(new BufferedWriter(new OutputStreamWriter(out, charset)), autoFlush);
    }

    public PrintWriter(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }

    public PrintWriter(File file, Charset charset) throws IOException {
        this(new FileOutputStream(file), false, charset);
    }

    public PrintWriter(File file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new FileOutputStream(file), false, Charsets.named(charset));
    }

    public PrintWriter(String path) throws FileNotFoundException { this(new File(path)); }
    public PrintWriter(String path, Charset charset) throws IOException { this(new File(path), charset); }

    public PrintWriter(String path, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new File(path), charset);
    }

    protected void setError() { failed = true; }
    protected void clearError() { failed = false; }

    public boolean checkError() {
        if (out != null) flush();
        return out instanceof PrintWriter inner ? inner.checkError() : failed;
    }

    @Override public void flush() {
        try {
            Reader.open(out).flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public void close() {
        try (Writer closing = out) {
            out = null;
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public void write(int c) {
        try {
            Reader.open(out).write(c);
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public void write(char[] chars, int offset, int length) {
        try {
            Reader.open(out).write(chars, offset, length);
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public void write(String text, int offset, int length) {
        try {
            Reader.open(out).write(text, offset, length);
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override public void write(char[] chars) { write(chars, 0, chars.length); }
    @Override public void write(String text) { write(text, 0, text.length()); }

    public void print(String text) { write(text == null ? "null" : text); }
    public void print(Object value) { write(String.valueOf(value)); }
    public void print(boolean value) { write(String.valueOf(value)); }
    public void print(char value) { write(value); }
    public void print(int value) { write(String.valueOf(value)); }
    public void print(long value) { write(String.valueOf(value)); }
    public void print(float value) { write(String.valueOf(value)); }
    public void print(double value) { write(String.valueOf(value)); }
    public void print(char[] value) { write(value); }

    public void println() {
        try {
            Reader.open(out).write("\n");
            if (autoFlush) out.flush();
        } catch (IOException e) {
            failed = true;
        }
    }

    private void line(String text) {
        synchronized (lock) {
            print(text);
            println();
        }
    }

    public void println(String text) { line(text); }
    public void println(Object value) { line(String.valueOf(value)); }
    public void println(boolean value) { line(String.valueOf(value)); }
    public void println(char value) { line(String.valueOf(value)); }
    public void println(int value) { line(String.valueOf(value)); }
    public void println(long value) { line(String.valueOf(value)); }
    public void println(float value) { line(String.valueOf(value)); }
    public void println(double value) { line(String.valueOf(value)); }
    public void println(char[] value) { line(String.valueOf(value)); }

    public PrintWriter printf(String format, Object... arguments) { return format(format, arguments); }

    public PrintWriter printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintWriter format(String format, Object... arguments) {
        return format(Locale.getDefault(), format, arguments);
    }

    public PrintWriter format(Locale locale, String format, Object... arguments) {
        synchronized (lock) {
            new Formatter(this, locale).format(format, arguments);
            if (autoFlush) flush();
        }
        return this;
    }

    @Override public PrintWriter append(CharSequence text) { write(String.valueOf(text)); return this; }

    @Override public PrintWriter append(CharSequence text, int start, int end) {
        return append(part(text, start, end));
    }

    @Override public PrintWriter append(char c) { write(c); return this; }
}
