package java.util.logging;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.Objects;

public abstract class Handler {
    private volatile Level level = Level.ALL;
    private volatile Filter filter;
    private volatile Formatter formatter;
    private volatile String encoding;

    protected Handler() {}

    public abstract void publish(LogRecord record);
    public abstract void flush();
    public abstract void close();

    public Level getLevel() {
        return level;
    }

    public void setLevel(Level other) {
        level = Objects.requireNonNull(other);
    }

    public Filter getFilter() {
        return filter;
    }

    public void setFilter(Filter other) {
        filter = other;
    }

    public Formatter getFormatter() {
        return formatter;
    }

    public void setFormatter(Formatter other) {
        formatter = Objects.requireNonNull(other);
    }

    public String getEncoding() {
        return encoding;
    }

    public void setEncoding(String other) throws UnsupportedEncodingException {
        if (other != null && !Charset.isSupported(other)) throw new UnsupportedEncodingException(other);
        encoding = other;
    }

    public boolean isLoggable(LogRecord record) {
        return record != null && level != Level.OFF && record.getLevel().intValue() >= level.intValue()
                && (filter == null || filter.isLoggable(record));
    }

    protected void reportError(String message, Exception cause, int code) {
        System.err.println("java.util.logging.ErrorManager: " + code + (message == null ? "" : ": " + message));
        if (cause != null) cause.printStackTrace();
    }
}
