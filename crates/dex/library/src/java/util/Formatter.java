package java.util;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;

public final class Formatter implements Closeable, Flushable {
    private final Locale locale;
    /** Null once closed. */
    private Appendable out;
    private IOException failure;

    public Formatter() {
        this((Appendable) null);
    }

    public Formatter(Locale locale) {
        this((Appendable) null, locale);
    }

    public Formatter(Appendable out) {
        this(out, Locale.formatDefault());
    }

    public Formatter(Appendable out, Locale locale) {
        this.out = out == null ? new StringBuilder() : out;
        this.locale = locale;
    }

    public Formatter(PrintStream out) {
        this((Appendable) Objects.requireNonNull(out));
    }

    public Formatter(OutputStream out) {
        this(new OutputStreamWriter(out));
    }

    public Formatter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(new OutputStreamWriter(out, charset));
    }

    public Formatter(OutputStream out, String charset, Locale locale) throws UnsupportedEncodingException {
        this(new OutputStreamWriter(out, charset), locale);
    }

    public Formatter(OutputStream out, Charset charset, Locale locale) {
        this(new OutputStreamWriter(out, charset), locale);
    }

    public Formatter(String file) throws FileNotFoundException {
        this(new FileOutputStream(file));
    }

    public Formatter(File file) throws FileNotFoundException {
        this(new FileOutputStream(file));
    }

    public Formatter(String file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new File(file), charset);
    }

    public Formatter(File file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new FileOutputStream(file), charset);
    }

    public Formatter(String file, String charset, Locale locale)
            throws FileNotFoundException, UnsupportedEncodingException {
        this(new FileOutputStream(file), charset, locale);
    }

    public Formatter(String file, Charset charset, Locale locale) throws IOException {
        this(new FileOutputStream(file), charset, locale);
    }

    public Formatter(File file, String charset, Locale locale)
            throws FileNotFoundException, UnsupportedEncodingException {
        this(new FileOutputStream(file), charset, locale);
    }

    public Formatter(File file, Charset charset, Locale locale) throws IOException {
        this(new FileOutputStream(file), charset, locale);
    }

    public Locale locale() {
        out();
        return locale;
    }

    public Appendable out() {
        if (out == null) throw new FormatterClosedException();
        return out;
    }

    public IOException ioException() {
        return failure;
    }

    public String toString() {
        return out().toString();
    }

    public void flush() {
        try {
            if (out() instanceof Flushable flushable) flushable.flush();
        } catch (IOException thrown) {
            failure = thrown;
        }
    }

    public void close() {
        try {
            if (out instanceof Closeable closeable) closeable.close();
        } catch (IOException thrown) {
            failure = thrown;
        } finally {
            out = null;
        }
    }

    public Formatter format(String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public Formatter format(Locale locale, String format, Object... arguments) {
        out();
        // Nothing is written unless the whole format is well formed.
        List<FormatSpecifier> specifiers = new ArrayList<>();
        for (int i = format.indexOf('%'); i >= 0;) {
            FormatSpecifier specifier = new FormatSpecifier(format, i, locale);
            specifiers.add(specifier);
            i = format.indexOf('%', specifier.end);
        }
        try {
            int copied = 0;
            int ordinary = 0;
            int index = -1;
            for (FormatSpecifier specifier : specifiers) {
                out.append(format, copied, specifier.start);
                copied = specifier.end;
                Object argument = null;
                if (specifier.takesArgument()) {
                    if (!specifier.has('<')) index = specifier.index > 0 ? specifier.index - 1 : ordinary++;
                    if (index < 0 || arguments != null && index >= arguments.length) {
                        throw new MissingFormatArgumentException(specifier.toString());
                    }
                    if (arguments != null) argument = arguments[index];
                }
                if (argument instanceof Formattable formattable && specifier.conversion == 's') {
                    specifier.delegate(
                            formattable, Objects.equals(locale, this.locale) ? this : new Formatter(out, locale));
                } else {
                    out.append(specifier.format(argument));
                }
            }
            out.append(format, copied, format.length());
        } catch (IOException thrown) {
            failure = thrown;
        }
        return this;
    }
}
