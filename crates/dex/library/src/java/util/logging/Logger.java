package java.util.logging;

import java.util.List;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;

public class Logger {
    public static final String GLOBAL_LOGGER_NAME = "global";
    private final String name;
    private final ResourceBundle bundle;
    private final List<Handler> handlers = new CopyOnWriteArrayList<>();
    private volatile Logger parent;
    private volatile Level level;
    private volatile Filter filter;
    private volatile boolean useParentHandlers = true;

    protected Logger(String name, String bundleName) {
        this.name = name;
        bundle = bundleName == null ? null : ResourceBundle.getBundle(bundleName);
    }

    public static Logger getLogger(String name) {
        return getLogger(name, null);
    }

    public static Logger getLogger(String name, String bundleName) {
        LogManager manager = LogManager.getLogManager();
        if (manager.getLogger(name) == null) manager.addLogger(new Logger(name, bundleName));
        return manager.getLogger(name);
    }

    public static final Logger getGlobal() {
        return getLogger(GLOBAL_LOGGER_NAME);
    }

    public static Logger getAnonymousLogger() {
        Logger logger = new Logger(null, null);
        logger.parent = getLogger("");
        return logger;
    }

    public String getName() {
        return name;
    }

    public ResourceBundle getResourceBundle() {
        return bundle;
    }

    public Logger getParent() {
        return parent;
    }

    public void setParent(Logger value) {
        parent = value;
    }

    public Level getLevel() {
        return level;
    }

    public void setLevel(Level value) {
        level = value;
    }

    public Filter getFilter() {
        return filter;
    }

    public void setFilter(Filter value) {
        filter = value;
    }

    public boolean getUseParentHandlers() {
        return useParentHandlers;
    }

    public void setUseParentHandlers(boolean value) {
        useParentHandlers = value;
    }

    public void addHandler(Handler handler) {
        handlers.add(Objects.requireNonNull(handler));
    }

    public void removeHandler(Handler handler) {
        handlers.remove(handler);
    }

    public Handler[] getHandlers() {
        return handlers.toArray(new Handler[0]);
    }

    private int threshold() {
        Level own = level;
        return own != null ? own.intValue() : parent == null ? Level.INFO.intValue() : parent.threshold();
    }

    public boolean isLoggable(Level wanted) {
        int threshold = threshold();
        return wanted.intValue() >= threshold && threshold != Level.OFF.intValue();
    }

    public void log(LogRecord record) {
        if (!isLoggable(record.getLevel()) || filter != null && !filter.isLoggable(record)) return;
        for (Logger logger = this; logger != null; logger = logger.useParentHandlers ? logger.parent : null) {
            for (Handler handler : logger.handlers) handler.publish(record);
        }
    }

    private void emit(
            Level at, String source, String method, Throwable thrown, Object[] parameters, Supplier<String> message) {
        if (!isLoggable(at)) return;
        LogRecord record = new LogRecord(at, message.get());
        record.setLoggerName(name)
        ;
        record.setResourceBundle(bundle)
        ;
        record.setThrown(thrown)
        ;
        record.setParameters(parameters)
        ;
        if (source != null) {
            record.setSourceClassName(source)
            ;
            record.setSourceMethodName(method)
            ;
        }
        log(record);
    }

    public void log(Level at, String message) {
        emit(at, null, null, null, null, () -> message);
    }

    public void log(Level at, Supplier<String> message) {
        emit(at, null, null, null, null, message);
    }

    public void log(Level at, String message, Object parameter) {
        emit(at, null, null, null, new Object[] {parameter}, () -> message);
    }

    public void log(Level at, String message, Object[] parameters) {
        emit(at, null, null, null, parameters, () -> message);
    }

    public void log(Level at, String message, Throwable thrown) {
        emit(at, null, null, thrown, null, () -> message);
    }

    public void log(Level at, Throwable thrown, Supplier<String> message) {
        emit(at, null, null, thrown, null, message);
    }

    public void logp(Level at, String source, String method, String message) {
        emit(at, source, method, null, null, () -> message);
    }

    public void logp(Level at, String source, String method, Supplier<String> message) {
        emit(at, source, method, null, null, message);
    }

    public void logp(Level at, String source, String method, String message, Object parameter) {
        emit(at, source, method, null, new Object[] {parameter}, () -> message);
    }

    public void logp(Level at, String source, String method, String message, Object[] parameters) {
        emit(at, source, method, null, parameters, () -> message);
    }

    public void logp(Level at, String source, String method, String message, Throwable thrown) {
        emit(at, source, method, thrown, null, () -> message);
    }

    public void logp(Level at, String source, String method, Throwable thrown, Supplier<String> message) {
        emit(at, source, method, thrown, null, message);
    }

    public void severe(String message) {
        log(Level.SEVERE, message);
    }

    public void severe(Supplier<String> message) {
        log(Level.SEVERE, message);
    }

    public void warning(String message) {
        log(Level.WARNING, message);
    }

    public void warning(Supplier<String> message) {
        log(Level.WARNING, message);
    }

    public void info(String message) {
        log(Level.INFO, message);
    }

    public void info(Supplier<String> message) {
        log(Level.INFO, message);
    }

    public void config(String message) {
        log(Level.CONFIG, message);
    }

    public void config(Supplier<String> message) {
        log(Level.CONFIG, message);
    }

    public void fine(String message) {
        log(Level.FINE, message);
    }

    public void fine(Supplier<String> message) {
        log(Level.FINE, message);
    }

    public void finer(String message) {
        log(Level.FINER, message);
    }

    public void finer(Supplier<String> message) {
        log(Level.FINER, message);
    }

    public void finest(String message) {
        log(Level.FINEST, message);
    }

    public void finest(Supplier<String> message) {
        log(Level.FINEST, message);
    }

    public void entering(String source, String method) {
        entering(source, method, new Object[0]);
    }

    public void entering(String source, String method, Object parameter) {
        entering(source, method, new Object[] {parameter});
    }

    public void entering(String source, String method, Object[] parameters) {
        emit(Level.FINER, source, method, null, parameters,
                ()
                        -> IntStream.range(0, parameters == null ? 0 : parameters.length)
                                .mapToObj(i -> " {" + i + "}")
                                .reduce("ENTRY", String::concat));
    }

    public void exiting(String source, String method) {
        logp(Level.FINER, source, method, "RETURN");
    }

    public void exiting(String source, String method, Object result) {
        logp(Level.FINER, source, method, "RETURN {0}", result);
    }

    public void throwing(String source, String method, Throwable thrown) {
        logp(Level.FINER, source, method, "THROW", thrown);
    }
}
