package seaglass;

import java.lang.reflect.Array;

/** Checked, sequentially consistent access to an element of any array, with primitives in boxes. */
public final class Elements {
    public static final int START = 16;

    private Elements() {}

    public static Object get(Object array, int index) {
        Memory.fence();
        Object value = Array.get(array, index);
        Memory.fence();
        return value;
    }

    public static void set(Object array, int index, Object value) {
        Memory.fence();
        if (array instanceof Object[] objects) {
            objects[index] = value;
        } else {
            Array.set(array, index, value);
        }
        Memory.fence();
    }

    public static boolean compareAndSet(Object array, int index, Object expected, Object value) {
        Array.get(array, index);
        Class<?> component = array.getClass().getComponentType();
        if (!Member.fits(value, component)) {
            throw new ArrayStoreException(value == null ? null : value.getClass().getName());
        }
        char letter = Primitives.letter(component);
        int offset = START + index * Primitives.size(letter);
        if (letter == 'L') return Member.exchangeReference(array, offset, expected, value);
        return Member.exchange(array, offset, letter, Primitives.unbox(expected, letter),
                Primitives.unbox(value, letter));
    }
}
