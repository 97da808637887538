package java.lang.reflect;

import seaglass.Classes;
import seaglass.Primitives;

/** Arrays of any type. */
public final class Array {
    private static final String MISMATCH = "argument type mismatch";

    private Array() {}

    public static Object newInstance(Class<?> component, int length) {
        return Classes.allocateArray(component.arrayType(), length);
    }

    public static Object newInstance(Class<?> element, int... dimensions) {
        if (dimensions.length == 0) throw new IllegalArgumentException("Empty dimensions array.");
        for (int length : dimensions) {
            if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
            element = element.arrayType();
        }
        return build(element, dimensions, 0);
    }

    private static Object build(Class<?> type, int[] dimensions, int level) {
        Object array = Classes.allocateArray(type, dimensions[level]);
        if (level + 1 == dimensions.length) return array;
        Object[] rows = (Object[]) array;
        for (int i = 0; i < rows.length; i++) rows[i] = build(type.getComponentType(), dimensions, level + 1);
        return array;
    }

    private static char letter(Object array) {
        Class<?> component = array.getClass().getComponentType();
        if (component == null) throw new IllegalArgumentException("Argument is not an array");
        return Primitives.letter(component);
    }

    public static int getLength(Object array) {
        return switch (letter(array)) {
            case 'Z' -> ((boolean[]) array).length;
            case 'B' -> ((byte[]) array).length;
            case 'C' -> ((char[]) array).length;
            case 'S' -> ((short[]) array).length;
            case 'I' -> ((int[]) array).length;
            case 'J' -> ((long[]) array).length;
            case 'F' -> ((float[]) array).length;
            case 'D' -> ((double[]) array).length;
            default -> ((Object[]) array).length;
        };
    }

    public static Object get(Object array, int index) {
        switch (letter(array)) {
            case 'Z': return ((boolean[]) array)[index];
            case 'B': return ((byte[]) array)[index];
            case 'C': return ((char[]) array)[index];
            case 'S': return ((short[]) array)[index];
            case 'I': return ((int[]) array)[index];
            case 'J': return ((long[]) array)[index];
            case 'F': return ((float[]) array)[index];
            case 'D': return ((double[]) array)[index];
            default: return ((Object[]) array)[index];
        }
    }

    public static void set(Object array, int index, Object value) {
        char letter = letter(array);
        if (!seaglass.Member.fits(value, array.getClass().getComponentType())) {
            throw new IllegalArgumentException(letter == 'L' ? "array element type mismatch" : value == null ? null
                    : MISMATCH);
        }
        long bits = letter == 'L' ? 0 : Primitives.unbox(value, letter);
        switch (letter) {
            case 'Z' -> ((boolean[]) array)[index] = bits != 0;
            case 'B' -> ((byte[]) array)[index] = (byte) bits;
            case 'C' -> ((char[]) array)[index] = (char) bits;
            case 'S' -> ((short[]) array)[index] = (short) bits;
            case 'I' -> ((int[]) array)[index] = (int) bits;
            case 'J' -> ((long[]) array)[index] = bits;
            case 'F' -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
            case 'D' -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
            default -> ((Object[]) array)[index] = value;
        }
    }

    private static long read(Object array, int index, char letter) {
        if (letter(array) == 'L') throw new IllegalArgumentException("Argument is not an array of primitive type");
        if (!Primitives.widens(letter(array), letter)) throw new IllegalArgumentException(MISMATCH);
        return Primitives.unbox(get(array, index), letter);
    }

    private static void write(Object array, int index, Object box) {
        if (letter(array) == 'L') throw new IllegalArgumentException(MISMATCH);
        set(array, index, box);
    }

    public static boolean getBoolean(Object array, int index) { return read(array, index, 'Z') != 0; }
    public static byte getByte(Object array, int index) { return (byte) read(array, index, 'B'); }
    public static char getChar(Object array, int index) { return (char) read(array, index, 'C'); }
    public static short getShort(Object array, int index) { return (short) read(array, index, 'S'); }
    public static int getInt(Object array, int index) { return (int) read(array, index, 'I'); }
    public static long getLong(Object array, int index) { return read(array, index, 'J'); }

    public static float getFloat(Object array, int index) {
        return Float.intBitsToFloat((int) read(array, index, 'F'));
    }

    public static double getDouble(Object array, int index) { return Double.longBitsToDouble(read(array, index, 'D')); }
    public static void setBoolean(Object array, int index, boolean value) { write(array, index, value); }
    public static void setByte(Object array, int index, byte value) { write(array, index, value); }
    public static void setChar(Object array, int index, char value) { write(array, index, value); }
    public static void setShort(Object array, int index, short value) { write(array, index, value); }
    public static void setInt(Object array, int index, int value) { write(array, index, value); }
    public static void setLong(Object array, int index, long value) { write(array, index, value); }
    public static void setFloat(Object array, int index, float value) { write(array, index, value); }
    public static void setDouble(Object array, int index, double value) { write(array, index, value); }
}
