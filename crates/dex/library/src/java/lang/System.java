package java.lang;

import java.io.BufferedInputStream;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import seaglass.Machine;
import seaglass.StandardInput;
import seaglass.StandardOutput;

/** The standard streams, properties, clocks and environment. */
public final class System {
    // These are not final, so that the compiler never takes them for constants.
    public static InputStream in = new BufferedInputStream(new StandardInput());
    public static PrintStream out = new PrintStream(new StandardOutput(Machine.OUTPUT));
    public static PrintStream err = new PrintStream(new StandardOutput(Machine.ERROR));

    private static Properties properties;

    private System() {}

    public static native void arraycopy(Object from, int start, Object to, int at, int count);
    public static int identityHashCode(Object object) { return object == null ? 0 : Machine.identityHashCode(object); }
    public static long currentTimeMillis() { return Machine.currentTimeNanos() / 1_000_000; }
    public static long nanoTime() { return Machine.nanoTime(); }

    public static void setIn(InputStream stream) { in = stream; }
    public static void setOut(PrintStream stream) { out = stream; }
    public static void setErr(PrintStream stream) { err = stream; }
    public static Console console() { return null; }
    public static String lineSeparator() { return "\n"; }
    public static void exit(int status) { Runtime.getRuntime().exit(status); }
    public static void gc() { Runtime.getRuntime().gc(); }
    public static void runFinalization() { Runtime.getRuntime().runFinalization(); }
    public static void load(String path) { Runtime.getRuntime().load(path); }
    public static void loadLibrary(String name) { Runtime.getRuntime().loadLibrary(name); }
    public static String mapLibraryName(String name) { return "lib".concat(name).concat(".so"); }
    public static SecurityManager getSecurityManager() { return null; }

    public static void setSecurityManager(SecurityManager manager) {
        if (manager != null) throw new UnsupportedOperationException("security managers are not supported");
    }

    public static String getenv(String name) { return getenv().get(Objects.requireNonNull(name)); }

    public static Map<String, String> getenv() {
        Map<String, String> variables = new HashMap<>();
        String[] pairs = Machine.environment();
        for (int i = 0; i < pairs.length; i += 2) variables.put(pairs[i], pairs[i + 1]);
        return Collections.unmodifiableMap(variables);
    }

    public static String getProperty(String key) { return getProperties().getProperty(checkKey(key)); }

    public static String getProperty(String key, String fallback) {
        return getProperties().getProperty(checkKey(key), fallback);
    }

    public static String setProperty(String key, String value) {
        return (String) getProperties().setProperty(checkKey(key), value);
    }

    public static String clearProperty(String key) { return (String) getProperties().remove(checkKey(key)); }
    public static synchronized void setProperties(Properties replacement) { properties = replacement; }
    static String propertyOrNull(String key) { return key == null || key.isEmpty() ? null : getProperty(key); }

    private static String checkKey(String key) {
        if (key == null) throw new NullPointerException("key can't be null");
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        return key;
    }

    public static synchronized Properties getProperties() {
        if (properties == null) {
            // They are the same on every host, and tell the guest nothing about it.
            String[] pairs = {
                "java.version", "17", "java.specification.version", "17", "java.vm.specification.version", "17",
                "java.runtime.version", "17", "java.vm.version", "17", "java.class.version", "61.0",
                "java.vendor", "seaglass", "java.vm.vendor", "seaglass", "java.vm.name", "seaglass",
                "java.runtime.name", "seaglass", "java.specification.name", "Java Platform API Specification",
                "java.home", "/", "java.class.path", "", "java.library.path", "", "java.io.tmpdir", "/tmp",
                "os.name", "Linux", "os.arch", "dex", "os.version", "0", "file.encoding", "UTF-8", "native.encoding",
                "UTF-8",
                "file.separator", "/", "path.separator", ":", "line.separator", "\n",
                "user.dir", "/", "user.home", "/", "user.name", "guest", "user.language", "en", "user.country", "US",
            };
            properties = new Properties();
            for (int i = 0; i < pairs.length; i += 2) properties.put(pairs[i], pairs[i + 1]);
        }
        return properties;
    }
}
