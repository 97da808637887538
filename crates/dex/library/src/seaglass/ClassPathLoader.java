package seaglass;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The loader of all classes but the library's. Its resources are the files in the class path's archives. */
public final class ClassPathLoader extends ClassLoader {
    public ClassPathLoader() { super("app", null); }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = name.startsWith("[") ? null : Classes.named(name);
        if (found == null) throw new ClassNotFoundException(name);
        return found;
    }

    @Override public InputStream getResourceAsStream(String name) {
        byte[] bytes = Machine.resource(name, 0);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override protected URL findResource(String name) { return Resource.url(name, 0); }

    @Override protected Enumeration<URL> findResources(String name) {
        List<URL> found = new ArrayList<>();
        for (URL url; (url = Resource.url(name, found.size())) != null; ) found.add(url);
        return Collections.enumeration(found);
    }

    private static final class Resource extends URLStreamHandler {
        private final byte[] bytes;

        Resource(byte[] bytes) { this.bytes = bytes; }

        static URL url(String name, int skip) {
            byte[] bytes = Machine.resource(name, skip);
            try {
                return bytes == null ? null
                        : new URL("jar", "", -1, "file:/classpath/" + skip + "!/" + name, new Resource(bytes));
            } catch (MalformedURLException impossible) {
                throw new InternalError(impossible);
            }
        }

        @Override protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                @Override public void connect() {}
                @Override public InputStream getInputStream() { return new ByteArrayInputStream(bytes); }
                @Override public long getContentLengthLong() { return bytes.length; }
            };
        }
    }
}
