package java.lang.invoke;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import seaglass.Classes;
import seaglass.Primitives;

/** The types of a method's result and parameters. */
public final class MethodType implements Serializable {
    private final Class<?> result;
    private final Class<?>[] parameters;

    private MethodType(Class<?> result, Class<?>[] parameters) {
        this.result = Objects.requireNonNull(result);
        this.parameters = parameters;
        for (Class<?> parameter : parameters) {
            if (Objects.requireNonNull(parameter) == void.class) {
                throw new IllegalArgumentException("parameter type cannot be void");
            }
        }
    }

    public static MethodType methodType(Class<?> result) { return new MethodType(result, new Class<?>[0]); }

    public static MethodType methodType(Class<?> result, Class<?> parameter) {
        return new MethodType(result, new Class<?>[] {parameter});
    }

    public static MethodType methodType(Class<?> result, Class<?>[] parameters) {
        return new MethodType(result, parameters.clone());
    }

    public static MethodType methodType(Class<?> result, List<Class<?>> parameters) {
        return methodType(result, parameters.toArray(new Class<?>[0]));
    }

    public static MethodType methodType(Class<?> result, Class<?> first, Class<?>... rest) {
        return methodType(result, rest).insertParameterTypes(0, first);
    }

    public static MethodType methodType(Class<?> result, MethodType parameters) {
        return parameters.changeReturnType(result);
    }

    public static MethodType genericMethodType(int count) {
        return methodType(Object.class, Collections.nCopies(count, Object.class));
    }

    public static MethodType genericMethodType(int count, boolean endsWithArray) {
        return endsWithArray ? genericMethodType(count).appendParameterTypes(Object[].class) : genericMethodType(count);
    }

    public static MethodType fromMethodDescriptorString(String descriptor, ClassLoader loader) {
        if (!descriptor.startsWith("(") || descriptor.indexOf(')') < 0 || descriptor.endsWith(")")) {
            throw new IllegalArgumentException("not a method descriptor: " + descriptor);
        }
        List<Class<?>> types = new ArrayList<>();
        for (String type : Classes.split(descriptor)) {
            Class<?> found = Classes.find(type);
            if (found == null) throw new TypeNotPresentException(Classes.name(type), null);
            types.add(found);
        }
        return methodType(types.remove(types.size() - 1), types);
    }

    public Class<?> returnType() { return result; }
    public Class<?> parameterType(int index) { return parameters[index]; }

    public Class<?> lastParameterType() {
        return parameters.length == 0 ? void.class : parameters[parameters.length - 1];
    }

    public int parameterCount() { return parameters.length; }
    public Class<?>[] parameterArray() { return parameters.clone(); }
    public List<Class<?>> parameterList() { return List.of(parameters); }
    public MethodType changeReturnType(Class<?> type) { return new MethodType(type, parameters); }
    public MethodType changeParameterType(int index, Class<?> type) { return splice(index, index + 1, type); }
    public MethodType insertParameterTypes(int index, Class<?>... types) { return splice(index, index, types); }

    public MethodType insertParameterTypes(int index, List<Class<?>> types) {
        return splice(index, index, types.toArray(new Class<?>[0]));
    }

    public MethodType appendParameterTypes(Class<?>... types) { return insertParameterTypes(parameters.length, types); }

    public MethodType appendParameterTypes(List<Class<?>> types) {
        return insertParameterTypes(parameters.length, types);
    }

    public MethodType dropParameterTypes(int start, int end) { return splice(start, end); }

    MethodType splice(int start, int end, Class<?>... types) {
        Objects.checkFromToIndex(start, end, parameters.length);
        return new MethodType(result, MethodHandle.splice(parameters, start, end, types));
    }

    private MethodType map(UnaryOperator<Class<?>> change) {
        Class<?>[] changed = parameters.clone();
        for (int i = 0; i < changed.length; i++) changed[i] = change.apply(changed[i]);
        return new MethodType(change.apply(result), changed);
    }

    public MethodType erase() { return map(type -> type.isPrimitive() ? type : Object.class); }
    public MethodType generic() { return genericMethodType(parameters.length); }
    public MethodType wrap() { return map(Primitives::boxClass); }
    public MethodType unwrap() { return map(Primitives::unboxedClass); }
    public boolean hasPrimitives() { return !equals(wrap()); }
    public boolean hasWrappers() { return !equals(unwrap()); }
    public String toMethodDescriptorString() { return seaglass.Member.opening(parameters) + result.descriptorString(); }
    public String descriptorString() { return toMethodDescriptorString(); }
    @Override public int hashCode() { return 31 * Arrays.hashCode(parameters) + result.hashCode(); }

    @Override public boolean equals(Object other) {
        return other == this || other instanceof MethodType that && result == that.result
                && Arrays.equals(parameters, that.parameters);
    }

    @Override public String toString() {
        StringJoiner text = new StringJoiner(",", "(", ")" + result.getSimpleName());
        for (Class<?> parameter : parameters) text.add(parameter.getSimpleName());
        return text.toString();
    }
}
