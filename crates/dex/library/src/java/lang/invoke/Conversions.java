package java.lang.invoke;

import java.util.Objects;
import seaglass.Primitives;

/** The conversions of {@code asType}, and with {@code casts} those of {@code explicitCastArguments}. */
final class Conversions {
    private Conversions() {}

    static MethodHandle adapt(MethodHandle target, MethodType wanted, boolean casts) {
        MethodType own = target.type();
        boolean fits = own.parameterCount() == wanted.parameterCount()
                && (casts || isPossible(own.returnType(), wanted.returnType()));
        for (int i = 0; fits && !casts && i < own.parameterCount(); i++) {
            fits = isPossible(wanted.parameterType(i), own.parameterType(i));
        }
        if (!fits) throw new WrongMethodTypeException("cannot convert " + target + " to " + wanted);
        return new MethodHandle(wanted, arguments -> {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = convert(arguments[i], own.parameterType(i), casts);
            }
            Object result = target.body.call(arguments);
            return own.returnType() == void.class ? zero(wanted.returnType())
                    : convert(result, wanted.returnType(), casts);
        });
    }

    private static boolean isPossible(Class<?> from, Class<?> to) {
        if (from == void.class || to == void.class || !from.isPrimitive() && !to.isPrimitive()) return true;
        if (!to.isPrimitive()) return to.isAssignableFrom(Primitives.boxClass(from));
        return Primitives.widens(Primitives.letter(Primitives.unboxedClass(from)), Primitives.letter(to))
                || from.isAssignableFrom(Primitives.boxClass(to));
    }

    static Object zero(Class<?> type) { return Primitives.box(Primitives.letter(type), 0); }

    static Object convert(Object value, Class<?> type, boolean casts) {
        char to = Primitives.letter(type);
        if (to == 'L') return casts && type.isInterface() ? value : type.cast(value);
        if (to == 'V' || casts && value == null) return zero(type);
        char from = Primitives.letterOfBox(Objects.requireNonNull(value));
        if (from == to) return value;
        if (from == 'L' || !casts && !Primitives.widens(from, to)) return Primitives.boxClass(type).cast(value);
        return Primitives.box(to, Primitives.unbox(value, to));
    }
}
