package seaglass;

/** The host's Unicode tables. */
public final class Unicode {
    public static final int CATEGORY = 0x1f;
    public static final int LOWERCASE = 0x20;
    public static final int UPPERCASE = 0x40;
    public static final int ALPHABETIC = 0x80;
    public static final int GRAPHEME = 0, WORD = 1, SENTENCE = 2, LINE = 3;

    private Unicode() {}

    /** A code point's general category, numbered as in {@link Character}, and the flags above. */
    public static native int properties(int codePoint);

    /** Writes the one to three code points of the full case mapping, and returns their count. */
    public static native int convertCase(int codePoint, boolean upper, int[] mapped);

    /** The four-letter code of a code point's script, the first letter in the highest byte. */
    public static native int script(int codePoint);

    public static native char[] normalize(String text, boolean compose, boolean compatibility);

    public static native int directionality(int codePoint);

    /** Zero, and the end of each unit of the text. */
    public static native int[] boundaries(String text, int unit);
}
