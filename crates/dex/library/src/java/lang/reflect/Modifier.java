package java.lang.reflect;

import java.util.StringJoiner;

/** The bits of modifiers. */
public class Modifier {
    public static final int PUBLIC = 0x1;
    public static final int PRIVATE = 0x2;
    public static final int PROTECTED = 0x4;
    public static final int STATIC = 0x8;
    public static final int FINAL = 0x10;
    public static final int SYNCHRONIZED = 0x20;
    public static final int VOLATILE = 0x40;
    public static final int TRANSIENT = 0x80;
    public static final int NATIVE = 0x100;
    public static final int INTERFACE = 0x200;
    public static final int ABSTRACT = 0x400;
    public static final int STRICT = 0x800;
    static final int BRIDGE = 0x40;
    static final int VARARGS = 0x80;
    static final int SYNTHETIC = 0x1000;
    static final int ENUM = 0x4000;
    private static final int ACCESS = PUBLIC | PROTECTED | PRIVATE;

    public Modifier() {}

    public static boolean isPublic(int modifiers) { return (modifiers & PUBLIC) != 0; }
    public static boolean isPrivate(int modifiers) { return (modifiers & PRIVATE) != 0; }
    public static boolean isProtected(int modifiers) { return (modifiers & PROTECTED) != 0; }
    public static boolean isStatic(int modifiers) { return (modifiers & STATIC) != 0; }
    public static boolean isFinal(int modifiers) { return (modifiers & FINAL) != 0; }
    public static boolean isSynchronized(int modifiers) { return (modifiers & SYNCHRONIZED) != 0; }
    public static boolean isVolatile(int modifiers) { return (modifiers & VOLATILE) != 0; }
    public static boolean isTransient(int modifiers) { return (modifiers & TRANSIENT) != 0; }
    public static boolean isNative(int modifiers) { return (modifiers & NATIVE) != 0; }
    public static boolean isInterface(int modifiers) { return (modifiers & INTERFACE) != 0; }
    public static boolean isAbstract(int modifiers) { return (modifiers & ABSTRACT) != 0; }
    public static boolean isStrict(int modifiers) { return (modifiers & STRICT) != 0; }
    public static int classModifiers() { return interfaceModifiers() | FINAL; }
    public static int interfaceModifiers() { return ACCESS | ABSTRACT | STATIC | STRICT; }
    public static int constructorModifiers() { return ACCESS; }
    public static int methodModifiers() { return classModifiers() | SYNCHRONIZED | NATIVE; }
    public static int fieldModifiers() { return ACCESS | STATIC | FINAL | TRANSIENT | VOLATILE; }
    public static int parameterModifiers() { return FINAL; }

    public static String toString(int modifiers) {
        int[] bits = {PUBLIC, PROTECTED, PRIVATE, ABSTRACT, STATIC, FINAL, TRANSIENT, VOLATILE, SYNCHRONIZED, NATIVE,
                STRICT, INTERFACE};
        String[] words =
                "public protected private abstract static final transient volatile synchronized native strictfp interface"
                        .split(" ");
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < bits.length; i++) {
            if ((modifiers & bits[i]) != 0) text.add(words[i]);
        }
        return text.toString();
    }

    /** The words, and a space after them if there are any. */
    static String prefix(int modifiers) { return modifiers == 0 ? "" : toString(modifiers) + " "; }
}
