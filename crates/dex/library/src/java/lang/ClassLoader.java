package java.lang;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import seaglass.ClassPathLoader;
import seaglass.Classes;

/** The class path is closed, so a loader can delegate but cannot define a class. */
public abstract class ClassLoader {
    private static final ClassLoader SYSTEM = new ClassPathLoader();

    private final ClassLoader parent;
    private final String name;

    protected ClassLoader() { this(null, SYSTEM); }
    protected ClassLoader(ClassLoader parent) { this(null, parent); }

    protected ClassLoader(String name, ClassLoader parent) {
        this.name = name;
        this.parent = parent;
    }

    public static ClassLoader getSystemClassLoader() { return SYSTEM; }
    public static ClassLoader getPlatformClassLoader() { return SYSTEM; }
    public static URL getSystemResource(String name) { return SYSTEM.getResource(name); }

    public static Enumeration<URL> getSystemResources(String name) throws IOException {
        return SYSTEM.getResources(name);
    }

    public static InputStream getSystemResourceAsStream(String name) { return SYSTEM.getResourceAsStream(name); }
    protected static boolean registerAsParallelCapable() { return true; }

    public String getName() { return name; }
    public final ClassLoader getParent() { return parent; }
    public Class<?> loadClass(String name) throws ClassNotFoundException { return loadClass(name, false); }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        try {
            if (parent != null) return parent.loadClass(name, false);
            Class<?> found = Classes.named(name);
            if (found != null && Classes.isLibrary(found)) return found;
        } catch (ClassNotFoundException notThere) {
            // It is this loader's turn.
        }
        return findClass(name);
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException { throw new ClassNotFoundException(name); }
    protected final Class<?> findLoadedClass(String name) { return null; }

    protected final Class<?> findSystemClass(String name) throws ClassNotFoundException {
        return SYSTEM.loadClass(name);
    }

    protected final void resolveClass(Class<?> type) { Objects.requireNonNull(type); }
    protected Object getClassLoadingLock(String name) { return this; }
    protected String findLibrary(String name) { return null; }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        return defineClass(name, bytes, offset, length);
    }

    protected final Class<?> defineClass(byte[] bytes, int offset, int length) {
        return defineClass(null, bytes, offset, length);
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length) {
        throw new UnsupportedOperationException("ClassLoader.defineClass is not supported: put " + name
                + " on the class path as DEX");
    }

    public URL getResource(String name) {
        URL found = parent == null ? null : parent.getResource(name);
        return found != null ? found : findResource(name);
    }

    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = parent == null ? new ArrayList<>() : Collections.list(parent.getResources(name));
        found.addAll(Collections.list(findResources(name)));
        return Collections.enumeration(found);
    }

    public InputStream getResourceAsStream(String name) {
        URL found = getResource(name);
        try {
            return found == null ? null : found.openStream();
        } catch (IOException unreadable) {
            return null;
        }
    }

    protected URL findResource(String name) { return null; }
    protected Enumeration<URL> findResources(String name) throws IOException { return Collections.emptyEnumeration(); }
    public final Package getDefinedPackage(String name) { return Package.getPackage(name); }
    protected Package getPackage(String name) { return Package.getPackage(name); }
    public void setDefaultAssertionStatus(boolean enabled) {}
    public void setClassAssertionStatus(String name, boolean enabled) {}
    public void setPackageAssertionStatus(String name, boolean enabled) {}
    public void clearAssertionStatus() {}

    public Stream<URL> resources(String name) {
        try {
            return Collections.list(getResources(name)).stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
