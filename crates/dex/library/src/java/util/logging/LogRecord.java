package java.util.logging;

import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.concurrent.atomic.AtomicLong;

public class LogRecord implements Serializable {
    private static final AtomicLong SEQUENCE = new AtomicLong();
    private Level level;
    private String message;
    private String loggerName;
    private Object[] parameters;
    private Throwable thrown;
    private Instant instant = Instant.now();
    private long sequenceNumber = SEQUENCE.getAndIncrement();
    private int threadID = (int) Thread.currentThread().getId();
    private transient ResourceBundle resourceBundle;
    private String sourceClassName;
    private String sourceMethodName;
    private boolean sourceKnown;

    public LogRecord(Level level, String message) {
        this.level = Objects.requireNonNull(level);
        this.message = message;
    }

    public Level getLevel() {
        return level;
    }

    public void setLevel(Level value) {
        level = value;
    }

    public String getMessage() {
        return message;
    }

    public void setMessage(String value) {
        message = value;
    }

    public String getLoggerName() {
        return loggerName;
    }

    public void setLoggerName(String value) {
        loggerName = value;
    }

    public Object[] getParameters() {
        return parameters;
    }

    public void setParameters(Object[] value) {
        parameters = value;
    }

    public Throwable getThrown() {
        return thrown;
    }

    public void setThrown(Throwable value) {
        thrown = value;
    }

    public Instant getInstant() {
        return instant;
    }

    public void setInstant(Instant value) {
        instant = value;
    }

    public long getSequenceNumber() {
        return sequenceNumber;
    }

    public void setSequenceNumber(long value) {
        sequenceNumber = value;
    }

    public int getThreadID() {
        return threadID;
    }

    public void setThreadID(int value) {
        threadID = value;
    }

    public ResourceBundle getResourceBundle() {
        return resourceBundle;
    }

    public void setResourceBundle(ResourceBundle value) {
        resourceBundle = value;
    }

    public long getMillis() {
        return instant.toEpochMilli();
    }

    public void setMillis(long millis) {
        instant = Instant.ofEpochMilli(millis);
    }

    public String getSourceClassName() {
        findSource();
        return sourceClassName;
    }

    public void setSourceClassName(String name) {
        sourceClassName = name;
        sourceKnown = true;
    }

    public String getSourceMethodName() {
        findSource();
        return sourceMethodName;
    }

    public void setSourceMethodName(String name) {
        sourceMethodName = name;
        sourceKnown = true;
    }

    /** The source is whoever called the logger. */
    private void findSource() {
        if (sourceKnown) return;
        sourceKnown = true;
        boolean seenLogger = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            boolean inLogger = frame.getClassName().equals(Logger.class.getName());
            if (seenLogger && !inLogger) {
                sourceClassName = frame.getClassName();
                sourceMethodName = frame.getMethodName();
                return;
            }
            seenLogger = inLogger;
        }
    }
}
