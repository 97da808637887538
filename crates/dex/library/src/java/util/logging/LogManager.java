package java.util.logging;

import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The register of loggers. It reads no configuration: the root logs INFO and above to standard error. */
public class LogManager {
    private static final LogManager INSTANCE = new LogManager();
    private final Map<String, Logger> loggers = new LinkedHashMap<>();

    protected LogManager() {
        Logger root = new Logger("", null);
        root.setLevel(Level.INFO);
        root.addHandler(new ConsoleHandler());
        loggers.put("", root);
    }

    public static LogManager getLogManager() {
        return INSTANCE;
    }

    public synchronized Logger getLogger(String name) {
        return loggers.get(name);
    }

    public synchronized Enumeration<String> getLoggerNames() {
        return Collections.enumeration(List.copyOf(loggers.keySet()));
    }

    public synchronized boolean addLogger(Logger logger) {
        if (loggers.putIfAbsent(Objects.requireNonNull(logger.getName()), logger) != null) return false;
        adopt(logger);
        String prefix = logger.getName() + ".";
        for (Logger other : loggers.values()) {
            if (other.getName().startsWith(prefix)) adopt(other);
        }
        return true;
    }

    private void adopt(Logger logger) {
        String name = logger.getName();
        do {
            name = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        } while (!loggers.containsKey(name));
        logger.setParent(loggers.get(name));
    }

    public synchronized void reset() {
        for (Logger logger : loggers.values()) {
            logger.setLevel(logger.getName().isEmpty() ? Level.INFO : null);
            for (Handler handler : logger.getHandlers()) {
                logger.removeHandler(handler);
                handler.close();
            }
        }
    }
}
