package seaglass;

import java.lang.invoke.MethodHandles;

/** What the machine calls for an instruction or a method whose meaning is written in Java. */
public final class Site {
    private final Class<?>[] parameters;
    private final Class<?> result;
    private final Invoker target;

    public Site(Class<?>[] parameters, Class<?> result, Invoker target) {
        this.parameters = parameters;
        this.result = result;
        this.target = target;
    }

    /**
     * The site of a proxy's method (x) or an instruction: invoke-polymorphic (p), invoke-custom (c) or a constant (k).
     */
    static Site of(char letter, Class<?> owner, int place, Encoded values) {
        return letter == 'x' ? Proxies.site(owner, place) : MethodHandles.site(letter, owner, values);
    }

    /** Each argument is in one of the arrays. A reference that is returned takes the place after them. */
    long enter(long[] bits, Object[] objects) throws Throwable {
        Object[] arguments = new Object[bits.length];
        for (int i = 0; i < arguments.length; i++) {
            char letter = Primitives.letter(parameters[i]);
            arguments[i] = letter == 'L' ? objects[i] : Primitives.box(letter, bits[i]);
        }
        Object value = target.call(arguments);
        if (result == void.class) return 0;
        value = Primitives.boxClass(result).cast(value);
        if (result.isPrimitive()) return Primitives.bits(value);
        objects[arguments.length] = value;
        return 0;
    }
}
