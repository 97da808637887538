package seaglass;

/** Boxing and widening. A type goes by the first letter of its descriptor, and a primitive value by its bits. */
public final class Primitives {
    private Primitives() {}

    /** This needs nothing else of the library, as the boxes call it while they are initialized. */
    static String descriptor(char letter) {
        switch (letter) {
            case 'Z': return "Z";
            case 'B': return "B";
            case 'C': return "C";
            case 'S': return "S";
            case 'I': return "I";
            case 'J': return "J";
            case 'F': return "F";
            case 'D': return "D";
            default: return "V";
        }
    }

    static String name(char letter) {
        return "boolean byte char short int long float double void".split(" ")["ZBCSIJFDV".indexOf(letter)];
    }

    public static char letter(Class<?> type) { return type.reflection().letter; }
    public static int size(char letter) { return 1 << "ZBCSIFJD".indexOf(letter == 'L' ? 'I' : letter) / 2; }

    /** The letter of the primitive that an object is the box of, or L. */
    public static char letterOfBox(Object box) {
        return box instanceof Integer ? 'I' : box instanceof Long ? 'J' : box instanceof Double ? 'D'
                : box instanceof Boolean ? 'Z' : box instanceof Float ? 'F' : box instanceof Character ? 'C'
                : box instanceof Byte ? 'B' : box instanceof Short ? 'S' : 'L';
    }

    public static Class<?> boxClass(Class<?> type) {
        char letter = letter(type);
        return letter == 'L' ? type : letter == 'V' ? Void.class : box(letter, 0).getClass();
    }

    public static Class<?> unboxedClass(Class<?> type) {
        for (char letter : "ZBCSIJFDV".toCharArray()) {
            if (boxClass(Classes.primitive(letter)) == type) return Classes.primitive(letter);
        }
        return type;
    }

    /** Null for a reference and for void. */
    public static Object box(char letter, long bits) {
        switch (letter) {
            case 'Z': return (int) bits != 0;
            case 'B': return (byte) bits;
            case 'C': return (char) bits;
            case 'S': return (short) bits;
            case 'I': return (int) bits;
            case 'J': return bits;
            case 'F': return Float.intBitsToFloat((int) bits);
            case 'D': return Double.longBitsToDouble(bits);
            default: return null;
        }
    }

    public static long bits(Object box) {
        if (box instanceof Boolean value) return value ? 1 : 0;
        if (box instanceof Character value) return value;
        if (box instanceof Float value) return Float.floatToRawIntBits(value);
        if (box instanceof Double value) return Double.doubleToRawLongBits(value);
        return ((Number) box).longValue();
    }

    /** Whether a primitive converts to another with no cast. */
    public static boolean widens(char from, char to) {
        if (from == to) return from != 'L';
        int rank = from == 'C' ? 1 : "BSIJFD".indexOf(from);
        return rank >= 0 && "BSIJFD".indexOf(to) > rank;
    }

    /** Converts as a cast does. A boolean is the lowest bit of a number. */
    public static long convert(char from, char to, long bits) {
        if (from == to) return bits;
        if (from == 'F' || from == 'D') {
            double value = from == 'F' ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
            if (to == 'F') return Float.floatToRawIntBits((float) value);
            return to == 'D' ? Double.doubleToRawLongBits(value) : to == 'J' ? (long) value
                    : convert('I', to, (int) value);
        }
        long value = from == 'J' ? bits : (int) bits;
        if (to == 'F') return Float.floatToRawIntBits(value);
        return to == 'D' ? Double.doubleToRawLongBits(value) : to == 'Z' ? value & 1 : value;
    }

    /** The bits of a box as the primitive {@code to}, which it must widen to. */
    public static long unbox(Object box, char to) { return convert(letterOfBox(box), to, bits(box)); }
}
