package java.util.logging;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

public class StreamHandler extends Handler {
    private static final int WRITE_FAILURE = 1;
    private OutputStream out;
    private boolean started;

    public StreamHandler() {
        setLevel(Level.INFO);
        setFormatter(new SimpleFormatter());
    }

    public StreamHandler(OutputStream out, Formatter formatter) {
        this();
        setFormatter(formatter);
        setOutputStream(out);
    }

    protected synchronized void setOutputStream(OutputStream other) {
        finish();
        out = Objects.requireNonNull(other);
        started = false;
    }

    private void write(String text) throws IOException {
        if (!started) text = getFormatter().getHead(this) + text;
        started = true;
        out.write(text.getBytes(getEncoding() == null ? "UTF-8" : getEncoding()));
    }

    public boolean isLoggable(LogRecord record) {
        return out != null && super.isLoggable(record);
    }

    public synchronized void publish(LogRecord record) {
        try {
            if (isLoggable(record)) write(getFormatter().format(record));
        } catch (IOException | RuntimeException failure) {
            reportError(null, failure, WRITE_FAILURE);
        }
    }

    public synchronized void flush() {
        try {
            if (out != null) out.flush();
        } catch (IOException failure) {
            reportError(null, failure, WRITE_FAILURE);
        }
    }

    public synchronized void close() {
        finish();
    }

    private void finish() {
        try (OutputStream closing = out) {
            if (closing != null) write(getFormatter().getTail(this));
        } catch (IOException failure) {
            reportError(null, failure, WRITE_FAILURE);
        }
        out = null;
    }
}
