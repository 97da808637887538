package java.io;

import static java.io.ObjectStreamConstants.*;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import seaglass.Classes;
import seaglass.Machine;

/**
 * The serial form of one class, as it is here or as a stream describes it; and the reflection that serialization needs.
 */
public class ObjectStreamClass {
    public static final ObjectStreamField[] NO_FIELDS = {};

    private static final Map<Class<?>, ObjectStreamClass> LOCAL = new ConcurrentHashMap<>();

    String name;
    long version;
    int flags;
    ObjectStreamField[] fields = NO_FIELDS;
    ObjectStreamClass parent;
    Class<?> type;
    /** The hooks of the class as it is here; each may be null. */
    Method writer, reader, replacer, resolver;
    private final Map<String, Field> instanceFields = new HashMap<>();

    ObjectStreamClass() {}

    private ObjectStreamClass(Class<?> type) {
        this.type = type;
        name = type.getName();
        parent = type.getSuperclass() == null ? null : lookup(type.getSuperclass());
        if (!Serializable.class.isAssignableFrom(type)) return;
        if (Enum.class.isAssignableFrom(type)) {
            flags = SC_SERIALIZABLE | SC_ENUM;
            return;
        }
        replacer = inherited("writeReplace");
        resolver = inherited("readResolve");
        if (Proxy.isProxyClass(type)) {
            flags = SC_SERIALIZABLE;
            return;
        }
        version = constant("serialVersionUID") instanceof Long declared ? declared : SerialVersion.of(type);
        if (Externalizable.class.isAssignableFrom(type)) {
            flags = SC_EXTERNALIZABLE | SC_BLOCK_DATA;
            return;
        }
        writer = method(type, "writeObject", ObjectOutputStream.class);
        reader = method(type, "readObject", ObjectInputStream.class);
        flags = SC_SERIALIZABLE | (writer == null ? 0 : SC_WRITE_METHOD);
        List<ObjectStreamField> kept = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                kept.add(new ObjectStreamField(field.getName(), field.getType()));
            }
        }
        fields = constant("serialPersistentFields") instanceof ObjectStreamField[] listed ? listed.clone()
                : kept.toArray(NO_FIELDS);
        // The library lists its fields in a method, which costs nothing when a class is initialized.
        Method lister = type.getClassLoader() == null ? method(type, "serialFields") : null;
        if (lister != null) fields = (ObjectStreamField[]) call(lister, null);
        Arrays.sort(fields);
        for (ObjectStreamField field : fields) instanceFields.put(field.getName(), field(field.getName(), false));
    }

    public static ObjectStreamClass lookup(Class<?> type) {
        return Serializable.class.isAssignableFrom(type) ? lookupAny(type) : null;
    }

    public static ObjectStreamClass lookupAny(Class<?> type) {
        if (!LOCAL.containsKey(type)) LOCAL.putIfAbsent(type, new ObjectStreamClass(type));
        return LOCAL.get(type);
    }

    public String getName() { return name; }
    public long getSerialVersionUID() { return version; }
    public Class<?> forClass() { return type; }
    public ObjectStreamField[] getFields() { return fields.clone(); }

    public ObjectStreamField getField(String wanted) {
        return Arrays.stream(fields).filter(field -> field.getName().equals(wanted)).findAny().orElse(null);
    }

    @Override public String toString() { return name + ": static final long serialVersionUID = " + version + "L;"; }
    boolean has(int flag) { return (flags & flag) != 0; }

    /** The serializable classes of an object, from the top. */
    Deque<ObjectStreamClass> lineage() {
        Deque<ObjectStreamClass> classes = new ArrayDeque<>();
        for (ObjectStreamClass form = this; form != null; form = form.parent) classes.push(form);
        return classes;
    }

    private Field field(String wanted, boolean isStatic) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(wanted) && Modifier.isStatic(field.getModifiers()) == isStatic
                    && field.trySetAccessible()) {
                return field;
            }
        }
        return null;
    }

    private Object constant(String wanted) { return read(field(wanted, true), null); }
    Object get(Object object, String wanted) { return read(instanceFields.get(wanted), object); }

    private static Object read(Field field, Object object) {
        try {
            return field == null ? null : field.get(object);
        } catch (IllegalAccessException e) {
            throw new InternalError(e);
        }
    }

    void set(Object object, String wanted, Object value) throws InvalidClassException {
        try {
            // A stream may name any field, but sets only those of the serial form that the class has here.
            Field field = lookupAny(type).instanceFields.get(wanted);
            if (field != null) field.set(object, value);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw new InvalidClassException(name, "cannot set field " + wanted + ": " + e.getMessage());
        }
    }

    private static Method method(Class<?> type, String wanted, Class<?>... parameters) {
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals(wanted) || !Arrays.equals(method.getParameterTypes(), parameters)) continue;
            method.setAccessible(true);
            return method;
        }
        return null;
    }

    static Object call(Method method, Object object, Object... arguments) {
        try {
            return method.invoke(object, arguments);
        } catch (InvocationTargetException e) {
            throw Machine.<RuntimeException>rethrow(e.getCause());
        } catch (IllegalAccessException e) {
            throw new InternalError(e);
        }
    }

    private Method inherited(String hook) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Method method = method(owner, hook);
            if (method != null) return owner == type || !Modifier.isPrivate(method.getModifiers()) ? method : null;
        }
        return null;
    }

    /** Runs only the constructor of the nearest class that is not serializable. */
    Object instantiate() throws InvalidClassException {
        Class<?> constructed = type;
        while (!has(SC_EXTERNALIZABLE) && Serializable.class.isAssignableFrom(constructed)) {
            constructed = constructed.getSuperclass();
        }
        try {
            if (!Serializable.class.isAssignableFrom(type) || type == String.class || type == Class.class
                    || type.isArray() || Enum.class.isAssignableFrom(type)) {
                throw new InstantiationException();
            }
            Object object = Classes.allocate(type);
            Classes.construct(object, constructed.getDeclaredConstructor());
            return object;
        } catch (ReflectiveOperationException e) {
            throw new InvalidClassException(name, "no valid constructor");
        }
    }
}
