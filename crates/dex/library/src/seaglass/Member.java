package seaglass;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;

/**
 * A field, a method or a constructor. Everything that uses one by reflection or through a handle comes here, where
 * receivers and values are checked against its types. Who may use it is for those callers to ask.
 */
public final class Member {
    private static final int DECLARED_SYNCHRONIZED = 0x20000;

    public final Class<?> owner;
    public final String name;
    /** A field's descriptor, or a method's as in {@code (I)V}. */
    public final String signature;
    public final int flags;
    /** Guests are not shown the library's insides. */
    public final boolean isVisible;
    /** The first letter of a field's type or a method's result, with L for an array. */
    public final char letter;
    private final int place;
    /** A field's offset or address, or a method's function. */
    final int number;
    private Class<?> type;
    private Class<?>[] parameters;
    private boolean isInitialized;
    private Encoded encoded;
    private Annotation[] annotations;
    private Generics generics;
    /** A caller that passed the check of access, which is dear and would give the same answer again. */
    private Class<?> lastAllowed;

    Member(Class<?> owner, int place, String name, String signature, int flags, int number, boolean isVisible) {
        this.owner = owner;
        this.place = place;
        this.name = name;
        this.signature = signature;
        this.flags = flags & 0xffff | ((flags & DECLARED_SYNCHRONIZED) != 0 ? Modifier.SYNCHRONIZED : 0);
        this.number = number;
        this.isVisible = isVisible;
        char first = signature.charAt(signature.indexOf(')') + 1);
        letter = first == '[' ? 'L' : first;
    }

    private static native long load(Object object, int offset, char letter);
    private static native void store(Object object, int offset, char letter, long bits);
    static native boolean exchange(Object object, int offset, char letter, long expected, long bits);
    private static native Object loadReference(Object object, int offset);
    private static native void storeReference(Object object, int offset, Object value);
    static native boolean exchangeReference(Object object, int offset, Object expected, Object value);
    private static native int select(int function, Class<?> receiver);
    /** Each argument is in one of the arrays. A reference that is returned takes the place after them. */
    private static native long call(int function, long[] bits, Object[] objects);

    public boolean has(int modifiers) { return (flags & modifiers) != 0; }
    public boolean isStatic() { return has(Modifier.STATIC); }
    public boolean isField() { return signature.charAt(0) != '('; }
    public boolean isConstructor() { return isVisible && !isField() && name.equals("<init>"); }
    public boolean isMethod() { return isVisible && !isField() && !name.equals("<init>"); }
    public int offset() { return number; }

    /** A field's type, or a method's result. */
    public Class<?> type() {
        return type != null ? type : (type = Classes.require(signature.substring(signature.indexOf(')') + 1)));
    }

    /** The caller must not change the array. */
    public Class<?>[] parameters() {
        if (parameters != null) return parameters;
        List<String> descriptors = Classes.split(signature);
        Class<?>[] classes = new Class<?>[descriptors.size() - 1];
        for (int i = 0; i < classes.length; i++) classes[i] = Classes.require(descriptors.get(i));
        Memory.fence();
        return parameters = classes;
    }

    /** The start of the signature of a method with these parameters, or null if one is null. */
    public static String opening(Class<?>[] parameters) {
        StringBuilder text = new StringBuilder("(");
        for (int i = 0; parameters != null && i < parameters.length; i++) {
            if (parameters[i] == null) return null;
            text.append(parameters[i].descriptorString());
        }
        return text.append(')').toString();
    }

    public Encoded encoded() {
        return encoded != null ? encoded : (encoded = Classes.annotations(owner, isField() ? 'f' : 'm', place));
    }

    public Annotation[] annotations() {
        return annotations != null ? annotations : (annotations = Annotations.of(encoded()));
    }

    public Annotation[][] parameterAnnotations() {
        Encoded lists = Classes.annotations(owner, 'p', place);
        Annotation[][] found = new Annotation[Classes.split(signature).size() - 1][];
        // A compiler lists none for the parameters that it puts first.
        int added = lists.length() == 0 ? found.length : Math.max(0, found.length - lists.length());
        for (int i = 0; i < found.length; i++) {
            found[i] = i < added ? new Annotation[0] : Annotations.of(lists.at(i - added));
        }
        return found;
    }

    public Generics generics() {
        return generics != null ? generics : (generics = Generics.ofMember(this, encoded().signature()));
    }

    public Executable executable() { return isConstructor() ? new Constructor<>(this) : new Method(this); }

    /** The class to check access for, given that of the direct caller: a reflective call acts for whoever made it. */
    public static Class<?> actingClass(Class<?> caller) {
        return caller == Member.class ? Machine.guestCaller() : caller;
    }

    public boolean isPublic() { return has(Modifier.PUBLIC) && (owner.reflection().flags & Modifier.PUBLIC) != 0; }

    /** By Java's rules, under which classes that are nested in one another share their private members. */
    public boolean allows(Class<?> caller) {
        if (!isVisible || caller == null) return isVisible && isPublic();
        if (isPublic() || caller == owner) return true;
        if (has(Modifier.PRIVATE)) {
            return Classes.samePackage(caller, owner) && caller.getNestHost() == owner.getNestHost();
        }
        if (Classes.samePackage(caller, owner)) return true;
        return has(Modifier.PROTECTED) && (owner.reflection().flags & Modifier.PUBLIC) != 0
                && Classes.isSubtype(caller, owner);
    }

    /** Whether access may be forced. The library's own members guard the machine, so only it may force those. */
    public boolean opensTo(Class<?> caller) {
        if (!isVisible) return false;
        if (!Classes.isLibrary(owner) || isPublic() || owner == sun.misc.Unsafe.class) return true;
        return caller != null && Classes.isLibrary(caller) && owner != Class.class && owner != String.class;
    }

    public void checkAccess(Class<?> caller) throws IllegalAccessException {
        if (caller != null && caller == lastAllowed) return;
        if (allows(caller)) {
            lastAllowed = caller;
            return;
        }
        String modifiers =
                Modifier.toString(flags & (isField() ? Modifier.fieldModifiers() : Modifier.methodModifiers()));
        throw new IllegalAccessException(caller + " cannot access a member of " + owner + " with modifiers \""
                + modifiers + "\"");
    }

    /** The object that holds a field: the receiver, or null for a static one. */
    private Object holder(Object receiver) {
        if (!isStatic()) return Objects.requireNonNull(owner.cast(receiver));
        if (!isInitialized) {
            Classes.initialize(owner);
            isInitialized = Machine.isInitialized(owner);
        }
        return null;
    }

    /** Whether a value can be stored as a type, after unboxing and widening. */
    public static boolean fits(Object value, Class<?> type) {
        char letter = Primitives.letter(type);
        return letter == 'L' ? value == null || type.isInstance(value)
                : Primitives.widens(Primitives.letterOfBox(value), letter);
    }

    private Object checked(Object value) {
        if (!fits(value, type())) {
            throw new ClassCastException("Cannot cast " + (value == null ? null : value.getClass().getName()) + " to "
                    + type().getName());
        }
        return value;
    }

    public Object get(Object receiver) {
        Object holder = holder(receiver);
        return letter == 'L' ? loadReference(holder, number) : Primitives.box(letter, load(holder, number, letter));
    }

    public void set(Object receiver, Object value) {
        Object holder = holder(receiver);
        if (letter == 'L') {
            storeReference(holder, number, checked(value));
        } else {
            store(holder, number, letter, Primitives.unbox(checked(value), letter));
        }
    }

    /** Primitives are compared by their bits. */
    public boolean compareAndSet(Object receiver, Object expected, Object value) {
        Object holder = holder(receiver);
        if (letter == 'L') return exchangeReference(holder, number, expected, checked(value));
        return exchange(holder, number, letter, Primitives.unbox(checked(expected), letter),
                Primitives.unbox(checked(value), letter));
    }

    /** Copies arguments, so that no other thread can change them, and checks them as reflection does. */
    public Object[] checkedArguments(Object[] arguments) {
        Class<?>[] parameters = parameters();
        arguments = arguments == null ? new Object[0] : arguments.clone();
        if (arguments.length != parameters.length) throw new IllegalArgumentException("wrong number of arguments");
        for (int i = 0; i < arguments.length; i++) {
            if (!fits(arguments[i], parameters[i])) {
                throw new IllegalArgumentException(arguments[i] == null ? null : "argument type mismatch");
            }
        }
        return arguments;
    }

    /** Calls a method, or what overrides it if {@code dispatches}. What that throws comes out as it is. */
    public Object call(Object receiver, Object[] arguments, boolean dispatches) {
        Class<?>[] parameters = parameters();
        int first = isStatic() ? 0 : 1;
        long[] bits = new long[first + parameters.length];
        Object[] objects = new Object[bits.length + 1];
        objects[0] = holder(receiver);
        for (int i = 0; i < parameters.length; i++) {
            char letter = Primitives.letter(parameters[i]);
            if (letter == 'L') {
                objects[first + i] = parameters[i].cast(arguments[i]);
            } else {
                bits[first + i] = Primitives.unbox(arguments[i], letter);
            }
        }
        long result = call(dispatches && first == 1 ? select(number, receiver.getClass()) : number, bits, objects);
        return letter == 'L' ? objects[bits.length] : Primitives.box(letter, result);
    }

    public Object construct(Object[] arguments) throws InstantiationException {
        Object object = Classes.allocate(owner);
        call(object, arguments, false);
        return object;
    }
}
