package java.text;

import seaglass.Unicode;

/** Unicode's normal forms. */
public final class Normalizer {
    public enum Form { NFD, NFC, NFKD, NFKC }

    private Normalizer() {}

    public static boolean isNormalized(CharSequence text, Form form) {
        return normalize(text, form).contentEquals(text);
    }

    public static String normalize(CharSequence text, Form form) {
        return new String(Unicode.normalize(text.toString(), form.ordinal() % 2 == 1, form.ordinal() >= 2));
    }
}
