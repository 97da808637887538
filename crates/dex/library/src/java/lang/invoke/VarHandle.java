package java.lang.invoke;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import seaglass.Elements;
import seaglass.Invoker;
import seaglass.Member;
import seaglass.Memory;
import seaglass.Primitives;

/** A typed reference to fields or elements. Every access is as strong as a volatile one. */
public final class VarHandle {
    public enum AccessMode {
        GET, SET, GET_VOLATILE, SET_VOLATILE, GET_ACQUIRE, SET_RELEASE, GET_OPAQUE, SET_OPAQUE,
        COMPARE_AND_SET, COMPARE_AND_EXCHANGE, COMPARE_AND_EXCHANGE_ACQUIRE, COMPARE_AND_EXCHANGE_RELEASE,
        WEAK_COMPARE_AND_SET_PLAIN, WEAK_COMPARE_AND_SET, WEAK_COMPARE_AND_SET_ACQUIRE, WEAK_COMPARE_AND_SET_RELEASE,
        GET_AND_SET, GET_AND_SET_ACQUIRE, GET_AND_SET_RELEASE, GET_AND_ADD, GET_AND_ADD_ACQUIRE, GET_AND_ADD_RELEASE,
        GET_AND_BITWISE_OR, GET_AND_BITWISE_OR_RELEASE, GET_AND_BITWISE_OR_ACQUIRE,
        GET_AND_BITWISE_AND, GET_AND_BITWISE_AND_RELEASE, GET_AND_BITWISE_AND_ACQUIRE,
        GET_AND_BITWISE_XOR, GET_AND_BITWISE_XOR_RELEASE, GET_AND_BITWISE_XOR_ACQUIRE;

        public String methodName() {
            StringBuilder text = new StringBuilder();
            for (String word : name().split("_")) {
                String lower = word.toLowerCase(Locale.ROOT);
                text.append(text.length() == 0 ? lower : word.charAt(0) + lower.substring(1));
            }
            return text.toString();
        }

        public static AccessMode valueFromMethodName(String name) {
            for (AccessMode mode : values()) {
                if (mode.methodName().equals(name)) return mode;
            }
            throw new IllegalArgumentException("No AccessMode value for method name " + name);
        }

        boolean has(String word) { return name().contains(word); }
        boolean reads() { return name().startsWith("GET") && !has("_AND_"); }
    }

    /** The variables, each named by the first arguments. */
    private interface Store {
        Object get(Object[] arguments);
        void set(Object[] arguments, Object value);
        boolean compareAndSet(Object[] arguments, Object expected, Object value);
    }

    private final Class<?> type;
    private final List<Class<?>> coordinates;
    private final Store store;
    private final boolean isWritable;
    private final MethodHandle[] handles = new MethodHandle[AccessMode.values().length];

    private VarHandle(Class<?> type, List<Class<?>> coordinates, boolean isWritable, Store store) {
        this.type = type;
        this.coordinates = coordinates;
        this.isWritable = isWritable;
        this.store = store;
    }

    static VarHandle ofField(Member field, Class<?> receiver) {
        return new VarHandle(field.type(), field.isStatic() ? List.of() : List.of(receiver), !field.has(Modifier.FINAL),
                new Store() {
            @Override public Object get(Object[] arguments) {
                return field.get(field.isStatic() ? null : arguments[0]);
            }

            @Override public void set(Object[] arguments, Object value) { field.set(arguments[0], value); }

            @Override public boolean compareAndSet(Object[] arguments, Object expected, Object value) {
                return field.compareAndSet(arguments[0], expected, value);
            }
        });
    }

    static VarHandle ofElements(Class<?> arrayType, Class<?> component) {
        return new VarHandle(component, List.of(arrayType, int.class), true, new Store() {
            @Override public Object get(Object[] arguments) { return Elements.get(arguments[0], (int) arguments[1]); }

            @Override public void set(Object[] arguments, Object value) {
                Elements.set(arguments[0], (int) arguments[1], value);
            }

            @Override public boolean compareAndSet(Object[] arguments, Object expected, Object value) {
                return Elements.compareAndSet(arguments[0], (int) arguments[1], expected, value);
            }
        });
    }

    static VarHandle ofBytes(Class<?> type, ByteOrder order) {
        char letter = Primitives.letter(type);
        int size = Primitives.size(letter), flip = Objects.requireNonNull(order) == ByteOrder.BIG_ENDIAN ? size - 1 : 0;
        if (letter == 'L' || size == 1) throw new UnsupportedOperationException("no view of bytes as " + type);
        return new VarHandle(type, List.of(byte[].class, int.class), true, new Store() {
            private int start(Object[] arguments) {
                return Objects.checkIndex((int) arguments[1], ((byte[]) arguments[0]).length - size + 1);
            }

            @Override public Object get(Object[] arguments) {
                long bits = 0;
                for (int i = 0, start = start(arguments); i < size; i++) {
                    bits |= (((byte[]) arguments[0])[start + i] & 0xffL) << 8 * (i ^ flip);
                }
                return Primitives.box(letter, bits);
            }

            @Override public void set(Object[] arguments, Object value) {
                for (int i = 0, start = start(arguments); i < size; i++) {
                    ((byte[]) arguments[0])[start + i] = (byte) (Primitives.bits(value) >> 8 * (i ^ flip));
                }
            }

            @Override public boolean compareAndSet(Object[] arguments, Object expected, Object value) {
                throw new UnsupportedOperationException("a view of bytes has no atomic updates");
            }
        });
    }

    public Class<?> varType() { return type; }
    public List<Class<?>> coordinateTypes() { return coordinates; }
    public static void fullFence() { Memory.fence(); }
    public static void acquireFence() { Memory.fence(); }
    public static void releaseFence() { Memory.fence(); }
    public static void loadLoadFence() { Memory.fence(); }
    public static void storeStoreFence() { Memory.fence(); }

    public boolean isAccessModeSupported(AccessMode mode) {
        if (mode.has("BITWISE")) return isWritable && "LFD".indexOf(Primitives.letter(type)) < 0;
        return mode.has("ADD") ? isWritable && "LZ".indexOf(Primitives.letter(type)) < 0 : isWritable || mode.reads();
    }

    public MethodType accessModeType(AccessMode mode) {
        MethodType read = MethodType.methodType(type, coordinates);
        if (mode.has("COMPARE")) {
            return read.appendParameterTypes(type, type).changeReturnType(mode.has("EXCHANGE") ? type : boolean.class);
        }
        return mode.reads() ? read
                : read.appendParameterTypes(type).changeReturnType(mode.has("GET") ? type : void.class);
    }

    public MethodHandle toMethodHandle(AccessMode mode) {
        MethodHandle known = handles[mode.ordinal()];
        return known != null ? known : (handles[mode.ordinal()] = new MethodHandle(accessModeType(mode), body(mode)));
    }

    private Invoker body(AccessMode mode) {
        int first = coordinates.size();
        if (!isAccessModeSupported(mode)) return arguments -> { throw new UnsupportedOperationException(); };
        if (mode.reads()) return store::get;
        if (mode.has("COMPARE_AND_SET")) {
            return arguments -> store.compareAndSet(arguments, arguments[first], arguments[first + 1]);
        }
        if (mode.has("EXCHANGE")) return arguments -> exchange(arguments, arguments[first], arguments[first + 1]);
        char operator = mode.has("ADD") ? '+' : mode.has("XOR") ? '^' : mode.has("_OR") ? '|' : mode.has("BITWISE")
                ? '&' : '=';
        if (mode.has("GET")) return arguments -> update(arguments, operator, arguments[first]);
        return arguments -> {
            store.set(arguments, arguments[first]);
            return null;
        };
    }

    private Object exchange(Object[] arguments, Object expected, Object value) {
        for (;;) {
            Object old = store.get(arguments);
            if (!(type.isPrimitive() ? old.equals(expected) : old == expected)
                    || store.compareAndSet(arguments, old, value)) {
                return old;
            }
        }
    }

    private Object update(Object[] arguments, char operator, Object operand) {
        for (;;) {
            Object old = store.get(arguments);
            if (store.compareAndSet(arguments, old, operator == '=' ? operand : apply(old, operator, operand))) {
                return old;
            }
        }
    }

    private Object apply(Object old, char operator, Object operand) {
        if (old instanceof Float number) return number + (Float) operand;
        if (old instanceof Double number) return number + (Double) operand;
        long a = Primitives.bits(old), b = Primitives.bits(operand);
        return Primitives.box(Primitives.letter(type), operator == '+' ? a + b : operator == '^' ? a ^ b
                : operator == '|' ? a | b : a & b);
    }

    public final native Object get(Object... arguments);
    public final native void set(Object... arguments);
    public final native Object getVolatile(Object... arguments);
    public final native void setVolatile(Object... arguments);
    public final native Object getAcquire(Object... arguments);
    public final native void setRelease(Object... arguments);
    public final native Object getOpaque(Object... arguments);
    public final native void setOpaque(Object... arguments);
    public final native boolean compareAndSet(Object... arguments);
    public final native Object compareAndExchange(Object... arguments);
    public final native Object compareAndExchangeAcquire(Object... arguments);
    public final native Object compareAndExchangeRelease(Object... arguments);
    public final native boolean weakCompareAndSetPlain(Object... arguments);
    public final native boolean weakCompareAndSet(Object... arguments);
    public final native boolean weakCompareAndSetAcquire(Object... arguments);
    public final native boolean weakCompareAndSetRelease(Object... arguments);
    public final native Object getAndSet(Object... arguments);
    public final native Object getAndSetAcquire(Object... arguments);
    public final native Object getAndSetRelease(Object... arguments);
    public final native Object getAndAdd(Object... arguments);
    public final native Object getAndAddAcquire(Object... arguments);
    public final native Object getAndAddRelease(Object... arguments);
    public final native Object getAndBitwiseOr(Object... arguments);
    public final native Object getAndBitwiseOrAcquire(Object... arguments);
    public final native Object getAndBitwiseOrRelease(Object... arguments);
    public final native Object getAndBitwiseAnd(Object... arguments);
    public final native Object getAndBitwiseAndAcquire(Object... arguments);
    public final native Object getAndBitwiseAndRelease(Object... arguments);
    public final native Object getAndBitwiseXor(Object... arguments);
    public final native Object getAndBitwiseXorAcquire(Object... arguments);
    public final native Object getAndBitwiseXorRelease(Object... arguments);
}
