package seaglass;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;

/** What the machine knows of classes, and the reading of descriptors. */
public final class Classes {
    private Classes() {}

    /** Null if it is missing. One that cannot be linked throws. */
    public static native Class<?> find(String descriptor);
    public static native String descriptor(Class<?> type);
    public static native int flags(Class<?> type);
    public static native boolean isLibrary(Class<?> type);
    public static native Class<?> parent(Class<?> type);
    public static native Class<?> component(Class<?> type);
    public static native Class<?>[] interfaces(Class<?> type);
    /** Null for {@code void}, and beyond 255 dimensions. */
    public static native Class<?> arrayOf(Class<?> component);
    public static native boolean isSubtype(Class<?> type, Class<?> other);
    /** The headers of the class, its ancestors and all its interfaces. */
    static native int[] supertypes(Class<?> type);
    public static native void initialize(Class<?> type);
    public static native boolean hasStaticInitializer(Class<?> type);
    /** An instance on which no constructor has run. */
    public static native Object allocate(Class<?> type) throws InstantiationException;
    public static native Object allocateArray(Class<?> arrayType, int length);
    /** The name and the type of each field or method. */
    static native String[] memberTexts(Class<?> type, boolean ofMethods);
    /** The flags and the offset or function of each. */
    static native int[] memberNumbers(Class<?> type, boolean ofMethods);
    /** Of the class (c), or of the field (f), the method (m) or the method's parameters (p) at a place. */
    static native Encoded annotations(Class<?> type, char letter, int place);
    static native Class<?> defineProxy(String descriptor, Class<?>[] interfaces, int[] functions);

    public static Class<?> primitive(char letter) { return find(Primitives.descriptor(letter)); }

    /** The class that {@code Class.getName} calls so, or null. */
    public static Class<?> named(String name) {
        if (name.indexOf('/') >= 0) return null;
        String path = name.replace('.', '/');
        return find(name.startsWith("[") ? path : "L" + path + ";");
    }

    /** What {@code Class.getName} gives for a descriptor. */
    public static String name(String descriptor) {
        if (descriptor.length() == 1) return Primitives.name(descriptor.charAt(0));
        return (descriptor.charAt(0) == 'L' ? descriptor.substring(1, descriptor.length() - 1) : descriptor)
                .replace('/', '.');
    }

    public static Class<?> require(String descriptor) {
        Class<?> found = find(descriptor);
        if (found == null) throw new NoClassDefFoundError("the class " + name(descriptor) + " is missing");
        return found;
    }

    /** The descriptors in a signature such as {@code (I[J)V}: those of the parameters, then the result's. */
    public static List<String> split(String signature) {
        List<String> types = new ArrayList<>();
        for (int start = 1, end; start < signature.length(); start = end + 1) {
            if (signature.charAt(start) == ')') start++;
            for (end = start; signature.charAt(end) == '['; ) end++;
            if (signature.charAt(end) == 'L' && (end = signature.indexOf(';', end)) < 0) {
                throw new IllegalArgumentException(signature);
            }
            types.add(signature.substring(start, end + 1));
        }
        return types;
    }

    /** Whether it is one of the library's insides. */
    public static boolean isHidden(Class<?> type) { return isLibrary(type) && type.getName().startsWith("seaglass."); }

    public static boolean samePackage(Class<?> one, Class<?> other) {
        return isLibrary(one) == isLibrary(other) && one.getPackageName().equals(other.getPackageName());
    }

    /**
     * Runs a constructor without parameters, of the object's class or a superclass, on an object from {@link
     * #allocate}.
     */
    public static void construct(Object object, Constructor<?> constructor) {
        constructor.member().call(constructor.getDeclaringClass().cast(object), new Object[0], false);
    }
}
