package java.lang;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.HashMap;
import java.util.Map;
import seaglass.Classes;

/** A package. No manifest is read, so it has no titles or versions. */
public class Package implements AnnotatedElement {
    private static final Map<String, Package> KNOWN = new HashMap<>();

    private final String name;

    private Package(String name) { this.name = name; }

    public static Package getPackage(String name) {
        synchronized (KNOWN) {
            return KNOWN.computeIfAbsent(name, Package::new);
        }
    }

    public static Package[] getPackages() {
        synchronized (KNOWN) {
            return KNOWN.values().toArray(new Package[0]);
        }
    }

    public String getName() { return name; }
    public String getSpecificationTitle() { return null; }
    public String getSpecificationVersion() { return null; }
    public String getSpecificationVendor() { return null; }
    public String getImplementationTitle() { return null; }
    public String getImplementationVersion() { return null; }
    public String getImplementationVendor() { return null; }
    public boolean isSealed() { return false; }

    @Override public Annotation[] getDeclaredAnnotations() {
        Class<?> info = Classes.named(name + ".package-info");
        return info == null ? new Annotation[0] : info.getDeclaredAnnotations();
    }

    @Override public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }
    @Override public <A extends Annotation> A getAnnotation(Class<A> type) { return getDeclaredAnnotation(type); }
    @Override public int hashCode() { return name.hashCode(); }
    @Override public String toString() { return "package " + name; }
}
