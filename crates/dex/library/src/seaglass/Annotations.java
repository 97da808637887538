package seaglass;

import java.lang.annotation.Annotation;
import java.lang.annotation.AnnotationFormatError;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** An annotation is a proxy, and this is its handler. */
public final class Annotations implements InvocationHandler {
    private final Class<?> type;
    /** An element that cannot be read has the exception to throw for it. */
    private final Map<String, Object> values = new LinkedHashMap<>();

    private Annotations(Class<?> type, Encoded encoded) {
        this.type = type;
        for (Member element : type.reflection().methods()) {
            if (!element.isMethod() || !element.has(Modifier.ABSTRACT)) continue;
            Encoded given = encoded.element(element.name);
            Object value = given != null ? read(element, given) : defaultValue(element);
            values.put(element.name, value != null ? value
                    : new IncompleteAnnotationException((Class<? extends Annotation>) type, element.name));
        }
    }

    /** Those in a list whose classes exist, and which are not the system's. */
    static Annotation[] of(Encoded list) {
        List<Annotation> found = new ArrayList<>();
        for (int i = 0; i < list.length(); i++) {
            Annotation annotation = list.at(i).at(0).text().startsWith("Ldalvik/") ? null : make(list.at(i));
            if (annotation != null) found.add(annotation);
        }
        return found.toArray(new Annotation[0]);
    }

    private static Annotation make(Encoded encoded) {
        Class<?> type = Classes.find(encoded.at(0).text());
        if (type == null || !type.isInterface() || !Annotation.class.isAssignableFrom(type)) return null;
        return (Annotation) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type},
                new Annotations(type, encoded));
    }

    public static Object defaultValue(Member element) {
        Encoded defaults = element.owner.reflection().encoded().system("AnnotationDefault", "value");
        Encoded value = defaults == null ? null : defaults.element(element.name);
        return value == null ? null : read(element, value);
    }

    private static Object read(Member element, Encoded encoded) {
        try {
            return read(element, element.type(), encoded);
        } catch (RuntimeException unreadable) {
            return unreadable;
        }
    }

    private static Object read(Member element, Class<?> type, Encoded encoded) {
        Object value;
        switch (encoded.letter()) {
            case 's' -> value = encoded.text();
            case '@' -> value = make(encoded);
            case 'c' -> {
                value = Classes.find(encoded.text());
                if (value == null) throw new TypeNotPresentException(Classes.name(encoded.text()), null);
            }
            case 'e' -> {
                value = null;
                for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
                    if (((Enum<?>) constant).name().equals(encoded.text())) value = constant;
                }
                if (value == null && type.isEnum()) {
                    throw new EnumConstantNotPresentException((Class<? extends Enum>) type, encoded.text());
                }
            }
            case '[' -> {
                value = type.isArray() ? Array.newInstance(type.getComponentType(), encoded.length()) : null;
                for (int i = 0; value != null && i < encoded.length(); i++) {
                    Array.set(value, i, read(element, type.getComponentType(), encoded.at(i)));
                }
            }
            default -> value = Primitives.box(encoded.letter(), encoded.bits());
        }
        if (!Primitives.boxClass(type).isInstance(value)) {
            throw new AnnotationTypeMismatchException(new Method(element), String.valueOf(value));
        }
        return value;
    }

    public static <A extends Annotation> A find(Annotation[] annotations, Class<A> type) {
        Objects.requireNonNull(type);
        for (Annotation annotation : annotations) {
            if (type.isInstance(annotation) && annotation.annotationType() == type) return (A) annotation;
        }
        return null;
    }

    /** With those inside the container of a repeatable type. */
    public static <A extends Annotation> A[] findAll(Annotation[] annotations, Class<A> type) {
        Repeatable repeatable = type.getDeclaredAnnotation(Repeatable.class);
        List<Object> found = new ArrayList<>();
        for (Annotation annotation : annotations) {
            if (annotation.annotationType() == type) found.add(annotation);
            if (repeatable != null && annotation.annotationType() == repeatable.value()) {
                found.addAll(Arrays.asList((Object[]) valueOf(annotation, repeatable.value(), "value")));
            }
        }
        return found.toArray((A[]) Array.newInstance(type, 0));
    }

    public static boolean isInherited(Class<?> type) {
        return find(type.reflection().annotations(), Inherited.class) != null;
    }

    private static Object valueOf(Object annotation, Class<?> type, String name) {
        for (Member element : type.reflection().methods()) {
            if (element.name.equals(name) && element.signature.startsWith("()")) {
                return element.call(annotation, null, true);
            }
        }
        throw new AnnotationFormatError(type.getName() + " has no element " + name);
    }

    @Override public Object invoke(Object proxy, Method method, Object[] arguments) {
        if (arguments != null) return proxy == arguments[0] || isEqualTo(arguments[0]);
        switch (method.getName()) {
            case "annotationType": return type;
            case "hashCode": return hash();
            case "toString": return describe();
            default:
        }
        Object value = values.get(method.getName());
        if (value instanceof RuntimeException failure) throw failure;
        if (!value.getClass().isArray()) return value;
        Object copy = Classes.allocateArray(value.getClass(), Array.getLength(value));
        System.arraycopy(value, 0, copy, 0, Array.getLength(value));
        return copy;
    }

    private boolean isEqualTo(Object other) {
        if (!type.isInstance(other)) return false;
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            if (!Objects.deepEquals(entry.getValue(), valueOf(other, type, entry.getKey()))) return false;
        }
        return true;
    }

    private int hash() {
        int hash = 0;
        // The hash of an array with one element is 31 plus that element's.
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            hash += 127 * entry.getKey().hashCode() ^ Arrays.deepHashCode(new Object[] {entry.getValue()}) - 31;
        }
        return hash;
    }

    private String describe() {
        StringJoiner text = new StringJoiner(", ", "@" + type.getName() + "(", ")");
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            boolean isAlone = values.size() == 1 && entry.getKey().equals("value");
            text.add((isAlone ? "" : entry.getKey() + "=") + literal(entry.getValue()));
        }
        return text.toString();
    }

    private static String literal(Object value) {
        if (value.getClass().isArray()) {
            StringJoiner list = new StringJoiner(", ", "{", "}");
            for (int i = 0; i < Array.getLength(value); i++) list.add(literal(Array.get(value, i)));
            return list.toString();
        }
        if (value instanceof Class<?> type) return type.getTypeName() + ".class";
        if (value instanceof String || value instanceof Character) {
            return quote(value.toString(), value instanceof String ? '"' : '\'');
        }
        if (value instanceof Byte number) return String.format("(byte)0x%02x", number);
        if (value instanceof Enum<?> constant) return constant.name();
        return value + (value instanceof Long ? "L" : value instanceof Float ? "f" : "");
    }

    private static String quote(String text, char mark) {
        StringBuilder quoted = new StringBuilder().append(mark);
        for (char c : text.toCharArray()) {
            int escape = ("\b\f\n\r\t\\" + mark).indexOf(c);
            quoted.append(escape >= 0 ? "\\" + ("bfnrt\\" + mark).charAt(escape) : c < ' ' || c > '~'
                    ? String.format("\\u%04x", (int) c) : c);
        }
        return quoted.append(mark).toString();
    }
}
