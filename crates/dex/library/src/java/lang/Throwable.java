package java.lang;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import seaglass.Traces;

/**
 * What can be thrown. The machine makes some without a constructor, so zero is a good value for every field, and it
 * knows {@code detailMessage}, {@code cause} and {@code backtrace} by name.
 */
public class Throwable implements Serializable {
    private static final long serialVersionUID = -3042686055658047285L;

    private String detailMessage;
    private Throwable cause;
    private transient long[] backtrace;
    private transient boolean hasCause;
    private transient boolean fixedTrace;
    private transient boolean refusesSuppressed;
    private StackTraceElement[] stackTrace;
    private List<Throwable> suppressedExceptions;

    public Throwable() { fillInStackTrace(); }

    public Throwable(String message) {
        fillInStackTrace();
        detailMessage = message;
    }

    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
    public Throwable(String message, Throwable cause) { this(message, cause, true, true); }

    protected Throwable(String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
        if (writableStackTrace) fillInStackTrace();
        fixedTrace = !writableStackTrace;
        refusesSuppressed = !enableSuppression;
        detailMessage = message;
        this.cause = cause;
        hasCause = true;
    }

    public String getMessage() { return detailMessage; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause == this ? null : cause; }

    public synchronized Throwable initCause(Throwable cause) {
        if (hasCause || this.cause != null) {
            throw new IllegalStateException("Can't overwrite cause with " + Objects.toString(cause, "a null"), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        hasCause = true;
        return this;
    }

    @Override public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public void printStackTrace() { printStackTrace(System.err); }
    public void printStackTrace(PrintStream stream) { stream.print(Traces.format(this, false)); }
    public void printStackTrace(PrintWriter writer) { writer.write(Traces.format(this, false)); }

    public Throwable fillInStackTrace() {
        if (fixedTrace) return this;
        backtrace = Traces.backtrace();
        stackTrace = null;
        return this;
    }

    public StackTraceElement[] getStackTrace() {
        StackTraceElement[] trace = stackTrace;
        if (trace == null) stackTrace = trace = Traces.elements(this);
        return trace.clone();
    }

    public void setStackTrace(StackTraceElement[] trace) {
        StackTraceElement[] copy = trace.clone();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] == null) throw new NullPointerException("stackTrace[" + i + "]");
        }
        if (fixedTrace) return;
        stackTrace = copy;
        backtrace = null;
    }

    public final synchronized void addSuppressed(Throwable exception) {
        if (exception == this) throw new IllegalArgumentException("Self-suppression not permitted", exception);
        if (exception == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (refusesSuppressed) return;
        if (suppressedExceptions == null) suppressedExceptions = new ArrayList<>();
        suppressedExceptions.add(exception);
    }

    public final synchronized Throwable[] getSuppressed() {
        return suppressedExceptions == null ? new Throwable[0] : suppressedExceptions.toArray(new Throwable[0]);
    }

    private void writeObject(ObjectOutputStream stream) throws IOException {
        if (stackTrace == null) stackTrace = Traces.elements(this);
        stream.defaultWriteObject();
    }
}
