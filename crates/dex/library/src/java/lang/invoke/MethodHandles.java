package java.lang.invoke;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import seaglass.Classes;
import seaglass.Encoded;
import seaglass.Machine;
import seaglass.Member;
import seaglass.Site;

/** Makes and combines method handles. */
public class MethodHandles {
    private MethodHandles() {}

    public static Site site(char letter, Class<?> caller, Encoded values) {
        return Linkage.site(letter, caller, values);
    }

    public static Lookup lookup() {
        Class<?> caller = Member.actingClass(Machine.callerClass());
        return caller == null ? publicLookup() : new Lookup(caller);
    }

    public static Lookup publicLookup() { return new Lookup(null); }

    public static Lookup privateLookupIn(Class<?> target, Lookup lookup) throws IllegalAccessException {
        if (target.isPrimitive() || target.isArray()) {
            throw new IllegalArgumentException(target + " is a primitive or an array class");
        }
        if (lookup.caller == null || Classes.isLibrary(target)) {
            throw new IllegalAccessException(target + " is not open to " + lookup);
        }
        return new Lookup(target);
    }

    /** The right to use what one class may use. */
    public static final class Lookup {
        public static final int PUBLIC = 0x1;
        public static final int PRIVATE = 0x2;
        public static final int PROTECTED = 0x4;
        public static final int PACKAGE = 0x8;
        public static final int MODULE = 0x10;
        public static final int UNCONDITIONAL = 0x20;
        public static final int ORIGINAL = 0x40;

        /** Null if it may use only what is public. */
        final Class<?> caller;

        Lookup(Class<?> caller) { this.caller = caller; }

        public Class<?> lookupClass() { return caller == null ? Object.class : caller; }

        public int lookupModes() {
            return caller == null ? UNCONDITIONAL : PUBLIC | PRIVATE | PROTECTED | PACKAGE | MODULE | ORIGINAL;
        }

        public boolean hasFullPrivilegeAccess() { return caller != null; }

        public Lookup in(Class<?> other) {
            return new Lookup(caller != null && Classes.samePackage(caller, other) && caller.isNestmateOf(other) ? other
                    : null);
        }

        public Class<?> findClass(String name) throws ClassNotFoundException, IllegalAccessException {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        }

        @Override public String toString() {
            return caller == null ? "java.lang.Object/publicLookup" : caller.getName();
        }

        public Class<?> ensureInitialized(Class<?> type) throws IllegalAccessException {
            Classes.initialize(type);
            return type;
        }

        private Member allowed(Member member, boolean isStatic) throws IllegalAccessException {
            if (member.isStatic() != isStatic) {
                throw new IllegalAccessException(member.owner.getName() + "." + member.name
                        + (isStatic ? " is not static" : " is static"));
            }
            member.checkAccess(caller);
            return member;
        }

        private Member method(Class<?> owner, String name, MethodType type, boolean isStatic, boolean isConstructor)
                throws NoSuchMethodException, IllegalAccessException {
            Member found = owner.reflection().lookUp(Objects.requireNonNull(name), type.toMethodDescriptorString());
            if (found == null || (isConstructor ? found.owner != owner : !found.isMethod())) {
                String kind = isConstructor ? "newInvokeSpecial" : isStatic ? "invokeStatic" : "invokeVirtual";
                throw new NoSuchMethodException("no such method: " + owner.getName() + "." + name + type + "/" + kind);
            }
            return allowed(found, isStatic);
        }

        private Member field(Class<?> owner, String name, Class<?> type, boolean isStatic)
                throws NoSuchFieldException, IllegalAccessException {
            Member found = owner.reflection().lookUp(Objects.requireNonNull(name), type.descriptorString());
            if (found == null) {
                throw new NoSuchFieldException("no such field: " + owner.getName() + "." + name + "/" + type.getName());
            }
            return allowed(found, isStatic);
        }

        private Member reflected(AccessibleObject object) throws IllegalAccessException {
            if (!object.isAccessible()) object.member().checkAccess(caller);
            return object.member();
        }

        private static MethodHandle setter(Member field, boolean isForced) throws IllegalAccessException {
            if (field.has(Modifier.FINAL) && (!isForced || field.isStatic() || Classes.isLibrary(field.owner))) {
                throw new IllegalAccessException("final field has no write access: " + field.owner.getName() + "."
                        + field.name);
            }
            return Linkage.setter(field);
        }

        /** The method that {@code invoke-super} would call from {@code from}, which must be this lookup's class. */
        private MethodHandle special(Member method, Class<?> from) throws IllegalAccessException {
            if (from != caller || !method.owner.isAssignableFrom(from)) {
                throw new IllegalAccessException("no private access for invokespecial: " + from);
            }
            boolean isInherited = method.owner != from && !method.owner.isInterface();
            Member target = isInherited ? from.getSuperclass().reflection().lookUp(method.name, method.signature)
                    : method;
            return Linkage.method(allowed(target, false), from, false);
        }

        public MethodHandle findStatic(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return Linkage.method(method(owner, name, type, true, false), owner, false);
        }

        public MethodHandle findVirtual(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            if (owner == MethodHandle.class && name.equals("invoke")) return invoker(type);
            if (owner == MethodHandle.class && name.equals("invokeExact")) return exactInvoker(type);
            return Linkage.method(method(owner, name, type, false, false), owner, true);
        }

        public MethodHandle findConstructor(Class<?> owner, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return Linkage.constructor(method(owner, "<init>", type, false, true));
        }

        public MethodHandle findSpecial(Class<?> owner, String name, MethodType type, Class<?> from)
                throws NoSuchMethodException, IllegalAccessException {
            return special(method(owner, name, type, false, false), from);
        }

        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            MethodHandle unbound = findVirtual(receiver.getClass(), name, type);
            return unbound.bindTo(receiver).withVarargs(unbound.isVarargsCollector());
        }

        public MethodHandle findGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return Linkage.getter(field(owner, name, type, false));
        }

        public MethodHandle findStaticGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return Linkage.getter(field(owner, name, type, true));
        }

        public MethodHandle findSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(field(owner, name, type, false), false);
        }

        public MethodHandle findStaticSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(field(owner, name, type, true), false);
        }

        public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return VarHandle.ofField(field(owner, name, type, false), owner);
        }

        public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return VarHandle.ofField(field(owner, name, type, true), owner);
        }

        public MethodHandle unreflect(Method method) throws IllegalAccessException {
            return Linkage.method(reflected(method), method.getDeclaringClass(), true);
        }

        public MethodHandle unreflectSpecial(Method method, Class<?> from) throws IllegalAccessException {
            return special(method.member(), from);
        }

        public MethodHandle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
            return Linkage.constructor(reflected(constructor));
        }

        public MethodHandle unreflectGetter(Field field) throws IllegalAccessException {
            return Linkage.getter(reflected(field));
        }

        public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
            return setter(reflected(field), field.isAccessible());
        }

        public VarHandle unreflectVarHandle(Field field) throws IllegalAccessException {
            return VarHandle.ofField(reflected(field), field.getDeclaringClass());
        }
    }

    private static Class<?> component(Class<?> arrayType) {
        if (!arrayType.isArray()) throw new IllegalArgumentException("not an array: " + arrayType);
        return arrayType.getComponentType();
    }

    public static MethodHandle arrayConstructor(Class<?> arrayType) {
        Class<?> component = component(arrayType);
        return new MethodHandle(MethodType.methodType(arrayType, int.class),
                arguments -> Array.newInstance(component, (int) arguments[0]));
    }

    public static MethodHandle arrayLength(Class<?> arrayType) {
        component(arrayType);
        return new MethodHandle(MethodType.methodType(int.class, arrayType),
                arguments -> Array.getLength(arguments[0]));
    }

    public static MethodHandle arrayElementGetter(Class<?> arrayType) {
        return arrayElementVarHandle(arrayType).toMethodHandle(VarHandle.AccessMode.GET);
    }

    public static MethodHandle arrayElementSetter(Class<?> arrayType) {
        return arrayElementVarHandle(arrayType).toMethodHandle(VarHandle.AccessMode.SET);
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        return VarHandle.ofElements(arrayType, component(arrayType));
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> viewType, ByteOrder order) {
        return VarHandle.ofBytes(component(viewType), order);
    }

    private static MethodHandle invoker(MethodType type, boolean isExact) {
        return new MethodHandle(type.insertParameterTypes(0, MethodHandle.class), arguments -> {
            MethodHandle target = (MethodHandle) arguments[0];
            return (isExact ? target.exactly(type) : target.asType(type))
                    .body.call(Arrays.copyOfRange(arguments, 1, arguments.length));
        });
    }

    public static MethodHandle invoker(MethodType type) { return invoker(type, false); }
    public static MethodHandle exactInvoker(MethodType type) { return invoker(type, true); }

    public static MethodHandle spreadInvoker(MethodType type, int leading) {
        return invoker(type).asSpreader(Object[].class, type.parameterCount() - leading);
    }

    public static MethodHandle explicitCastArguments(MethodHandle target, MethodType type) {
        return Conversions.adapt(target, type, true);
    }

    public static MethodHandle identity(Class<?> type) {
        return new MethodHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle zero(Class<?> type) { return empty(MethodType.methodType(type)); }

    public static MethodHandle empty(MethodType type) {
        return new MethodHandle(type, arguments -> Conversions.zero(type.returnType()));
    }

    public static MethodHandle constant(Class<?> type, Object value) {
        return insertArguments(identity(type), 0, new Object[] {value});
    }

    public static MethodHandle dropReturn(MethodHandle target) {
        return target.asType(target.type().changeReturnType(void.class));
    }

    public static MethodHandle throwException(Class<?> result, Class<? extends Throwable> type) {
        return new MethodHandle(MethodType.methodType(result, type), arguments -> { throw (Throwable) arguments[0]; });
    }

    private static void require(boolean holds, String complaint, Object one, Object other) {
        if (!holds) throw new IllegalArgumentException(complaint + ": " + one + ", " + other);
    }

    /** Whether the parameters of {@code part} are those of {@code whole} from {@code position} on. */
    private static boolean occursAt(MethodType part, MethodType whole, int position) {
        int end = position + part.parameterCount();
        return position >= 0 && end <= whole.parameterCount()
                && whole.parameterList().subList(position, end).equals(part.parameterList());
    }

    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... reorder) {
        int[] order = reorder.clone();
        boolean fits = order.length == target.type().parameterCount()
                && type.returnType() == target.type().returnType();
        for (int i = 0; fits && i < order.length; i++) {
            fits = order[i] >= 0 && order[i] < type.parameterCount()
                    && type.parameterType(order[i]) == target.type().parameterType(i);
        }
        require(fits, "bad reorder array", target, type);
        return new MethodHandle(type, arguments -> {
            Object[] chosen = new Object[order.length];
            for (int i = 0; i < chosen.length; i++) chosen[i] = arguments[order[i]];
            return target.body.call(chosen);
        });
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        require(position >= 0 && position + values.length <= target.type().parameterCount(),
                "too many values to insert", target, position);
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = Conversions.convert(values[i], target.type().parameterType(position + i), false);
        }
        MethodType type = target.type().dropParameterTypes(position, position + bound.length);
        return new MethodHandle(type,
                arguments -> target.body.call(MethodHandle.splice(arguments, position, position, bound)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, List<Class<?>> types) {
        return dropArguments(target, position, types.toArray(new Class<?>[0]));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, Class<?>... types) {
        require(position >= 0 && position <= target.type().parameterCount(), "no argument type to remove", target,
                position);
        int end = position + types.length;
        return new MethodHandle(target.type().insertParameterTypes(position, types),
                arguments -> target.body.call(MethodHandle.splice(arguments, position, end, new Object[0])));
    }

    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] == null) continue;
            require(filters[i].type().parameterCount() == 1 && filters[i].type().returnType() != void.class,
                    "target and filter types do not match", target, filters[i]);
            target = collectArguments(target, position + i, filters[i]);
        }
        return target;
    }

    /**
     * Calls {@code first} on the arguments at {@code position}, and then the target with its result before them or in
     * their place.
     */
    private static MethodHandle combine(MethodHandle target, int position, MethodHandle first, boolean keepsArguments) {
        MethodType own = target.type(), given = first.type();
        int results = given.returnType() == void.class ? 0 : 1, end = position + given.parameterCount();
        boolean fits = position >= 0 && position + results <= own.parameterCount()
                && (results == 0 || own.parameterType(position) == given.returnType());
        require(fits && (!keepsArguments || occursAt(given, own, position + results)),
                "target and filter types do not match", own, given);
        return new MethodHandle(own.splice(position, position + results, keepsArguments ? new Class<?>[0]
                : given.parameterArray()), arguments -> {
            Object[] result = Arrays.copyOf(
                    new Object[] {first.body.call(Arrays.copyOfRange(arguments, position, end))}, results);
            return target.body.call(MethodHandle.splice(arguments, position, keepsArguments ? position : end, result));
        });
    }

    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        return combine(target, position, filter, false);
    }

    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        return combine(target, position, combiner, true);
    }

    public static MethodHandle foldArguments(MethodHandle target, MethodHandle combiner) {
        return foldArguments(target, 0, combiner);
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        require(filter.type().parameterCount() == (target.type().returnType() == void.class ? 0 : 1),
                "target and filter types do not match", target, filter);
        return collectArguments(filter, 0, target);
    }

    /** Calls a handle with as many of the first arguments as it takes. */
    private static Object callWithFirst(MethodHandle target, Object[] arguments) throws Throwable {
        return target.body.call(Arrays.copyOf(arguments, target.type().parameterCount()));
    }

    public static MethodHandle guardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        require(target.type().equals(fallback.type()), "target and fallback types must match", target.type(),
                fallback.type());
        require(test.type().returnType() == boolean.class && occursAt(test.type(), target.type(), 0),
                "target and test types must match", target.type(), test.type());
        return new MethodHandle(target.type(),
                arguments -> ((boolean) callWithFirst(test, arguments) ? target : fallback).body.call(arguments));
    }

    public static MethodHandle catchException(MethodHandle target, Class<? extends Throwable> type,
            MethodHandle handler) {
        MethodType own = handler.type();
        boolean fits = own.parameterCount() > 0 && own.parameterType(0).isAssignableFrom(type)
                && own.returnType() == target.type().returnType();
        require(fits && occursAt(own.dropParameterTypes(0, 1), target.type(), 0), "target and handler types must match",
                target.type(), own);
        return new MethodHandle(target.type(), arguments -> {
            try {
                return target.body.call(arguments.clone());
            } catch (Throwable thrown) {
                if (!type.isInstance(thrown)) throw thrown;
                return callWithFirst(handler, MethodHandle.splice(arguments, 0, 0, new Object[] {thrown}));
            }
        });
    }

    public static MethodHandle tryFinally(MethodHandle target, MethodHandle cleanup) {
        Class<?> result = target.type().returnType();
        int leading = result == void.class ? 1 : 2;
        MethodType own = cleanup.type();
        boolean fits = own.returnType() == result && own.parameterCount() >= leading
                && (leading == 1 || own.parameterType(1) == result);
        require(fits && occursAt(own.dropParameterTypes(0, leading), target.type(), 0),
                "target and cleanup types must match", target.type(), own);
        return new MethodHandle(target.type(), arguments -> {
            Object[] outcome = {null, Conversions.zero(result)};
            try {
                outcome[1] = target.body.call(arguments.clone());
            } catch (Throwable thrown) {
                outcome[0] = own.parameterType(0).cast(thrown);
            }
            Object value =
                    callWithFirst(cleanup, MethodHandle.splice(arguments, 0, 0, Arrays.copyOf(outcome, leading)));
            if (outcome[0] != null) throw (Throwable) outcome[0];
            return value;
        });
    }
}
