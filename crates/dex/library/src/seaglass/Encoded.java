package seaglass;

/**
 * A value from a DEX file, which the machine makes. Its letter is that of a primitive, or one of these:
 *
 * <pre>
 * n  null                                  s  a string
 * c  a class, by its descriptor            t  a method type, by its signature
 * e  an enum constant, by its name         m  a method, as in smali
 * [  an array of values                    @  an annotation: its class, then each name and its value
 * h  a method handle: its kind and its member's place are the bits, and it has the member's class and the receiver's
 * </pre>
 */
public final class Encoded {
    private int letter;
    private long bits;
    private Object object;

    private Encoded() {}

    public char letter() { return (char) letter; }
    public long bits() { return bits; }
    public String text() { return (String) object; }
    public int length() { return ((Object[]) object).length; }
    public Encoded at(int index) { return (Encoded) ((Object[]) object)[index]; }
    public Class<?> classAt(int index) { return (Class<?>) ((Object[]) object)[index]; }

    /** An annotation's element, or null. */
    Encoded element(String name) {
        for (int i = 1; i < length(); i += 2) {
            if (at(i).text().equals(name)) return at(i + 1);
        }
        return null;
    }

    /** In a list of annotations, an element of the one named {@code dalvik.annotation.NAME}, or null. */
    public Encoded system(String annotation, String element) {
        String descriptor = "Ldalvik/annotation/" + annotation + ";";
        for (int i = 0; i < length(); i++) {
            if (at(i).at(0).text().equals(descriptor)) return at(i).element(element);
        }
        return null;
    }

    /** In such a list, the generic signature, or null. */
    String signature() {
        Encoded parts = system("Signature", "value");
        if (parts == null) return null;
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts.length(); i++) text.append(parts.at(i).text());
        return text.toString();
    }

    /** In such a list, the classes that a system annotation names. */
    public Class<?>[] classes(String annotation) {
        Encoded list = system(annotation, "value");
        Class<?>[] classes = new Class<?>[list == null ? 0 : list.length()];
        for (int i = 0; i < classes.length; i++) classes[i] = Classes.require(list.at(i).text());
        return classes;
    }
}
