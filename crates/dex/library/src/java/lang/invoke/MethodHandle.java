package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import seaglass.Invoker;

/** A typed reference to code. Its body works on boxed arguments, and whatever uses a member checks them again. */
public final class MethodHandle {
    private final MethodType type;
    final Invoker body;
    /** The handle with fixed arity, if this one collects its last arguments. */
    private final MethodHandle fixed;
    private MethodHandle lastConversion;

    MethodHandle(MethodType type, Invoker body) { this(type, body, null); }

    private MethodHandle(MethodType type, Invoker body, MethodHandle fixed) {
        this.type = type;
        this.body = body;
        this.fixed = fixed;
    }

    public final native Object invokeExact(Object... arguments) throws Throwable;
    public final native Object invoke(Object... arguments) throws Throwable;

    /** A copy with {@code inserted} in place of the elements from {@code start} to {@code end}. */
    static <T> T[] splice(T[] array, int start, int end, T[] inserted) {
        T[] result = Arrays.copyOf(array, array.length - (end - start) + inserted.length);
        System.arraycopy(inserted, 0, result, start, inserted.length);
        System.arraycopy(array, end, result, start + inserted.length, array.length - end);
        return result;
    }

    MethodHandle exactly(MethodType wanted) {
        if (!type.equals(wanted)) throw new WrongMethodTypeException("expected " + type + " but found " + wanted);
        return this;
    }

    public MethodType type() { return type; }

    public Object invokeWithArguments(List<?> arguments) throws Throwable {
        return invokeWithArguments(arguments.toArray());
    }

    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return asType(MethodType.genericMethodType(copy.length)).body.call(copy);
    }

    public MethodHandle asType(MethodType wanted) {
        if (type.equals(wanted)) return this;
        MethodHandle known = lastConversion;
        if (known != null && known.type.equals(wanted)) return known;
        int spread = wanted.parameterCount() - type.parameterCount() + 1;
        boolean collects = fixed != null && spread >= 0
                && (spread != 1 || !type.lastParameterType().isAssignableFrom(wanted.lastParameterType()));
        return lastConversion = Conversions.adapt(collects ? asCollector(type.lastParameterType(), spread)
                : this, wanted, false);
    }

    public MethodHandle bindTo(Object value) {
        if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive()) {
            throw new IllegalArgumentException("no leading reference parameter");
        }
        return MethodHandles.insertArguments(this, 0, new Object[] {value});
    }

    public MethodHandle asSpreader(Class<?> arrayType, int length) {
        return asSpreader(type.parameterCount() - length, arrayType, length);
    }

    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        if (!arrayType.isArray() || position < 0 || length < 0 || position + length > type.parameterCount()) {
            throw new IllegalArgumentException("bad spread array length");
        }
        Class<?>[] elements = new Class<?>[length];
        Arrays.fill(elements, arrayType.getComponentType());
        Invoker target = asFixedArity().asType(type.splice(position, position + length, elements)).body;
        return new MethodHandle(type.splice(position, position + length, arrayType), arguments -> {
            Object array = arguments[position];
            if ((array == null && length == 0 ? 0 : Array.getLength(array)) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] spread = new Object[length];
            for (int i = 0; i < length; i++) spread[i] = Array.get(array, i);
            return target.call(splice(arguments, position, position + 1, spread));
        });
    }

    public MethodHandle asCollector(Class<?> arrayType, int length) {
        return asCollector(type.parameterCount() - 1, arrayType, length);
    }

    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        if (!arrayType.isArray() || length < 0 || position < 0 || position >= type.parameterCount()
                || !type.parameterType(position).isAssignableFrom(arrayType)) {
            throw new IllegalArgumentException("array type not assignable to argument: " + this + ", " + arrayType);
        }
        Class<?>[] elements = new Class<?>[length];
        Arrays.fill(elements, arrayType.getComponentType());
        return new MethodHandle(type.splice(position, position + 1, elements), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) Array.set(array, i, arguments[position + i]);
            return body.call(splice(arguments, position, position + length, new Object[] {array}));
        });
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        asCollector(arrayType, 0);
        return new MethodHandle(type.changeParameterType(type.parameterCount() - 1, arrayType), body, asFixedArity());
    }

    public MethodHandle withVarargs(boolean collects) {
        return collects ? asVarargsCollector(type.lastParameterType()) : asFixedArity();
    }

    public boolean isVarargsCollector() { return fixed != null; }
    public MethodHandle asFixedArity() { return fixed != null ? fixed : this; }
    @Override public String toString() { return "MethodHandle" + type; }
}
