package javax.lang.model;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The releases of the Java language, and its rules for names. */
public enum SourceVersion {
    RELEASE_0, RELEASE_1, RELEASE_2, RELEASE_3, RELEASE_4, RELEASE_5, RELEASE_6, RELEASE_7, RELEASE_8, RELEASE_9,
    RELEASE_10, RELEASE_11, RELEASE_12, RELEASE_13, RELEASE_14, RELEASE_15, RELEASE_16, RELEASE_17;

    private static final Set<String> KEYWORDS =
            Set.of(("_ abstract assert boolean break byte case catch char class const"
            + " continue default do double else enum extends false final finally float for goto if implements"
            + " import instanceof int interface long native new null package private protected public return"
            + " short static strictfp super switch synchronized this throw throws transient true try void"
            + " volatile while").split(" "));

    public static SourceVersion latest() { return RELEASE_17; }
    public static SourceVersion latestSupported() { return latest(); }
    public static boolean isKeyword(CharSequence word) { return KEYWORDS.contains(word.toString()); }

    public static boolean isIdentifier(CharSequence word) {
        return Pattern.matches("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*", word);
    }

    public static boolean isName(CharSequence name) {
        return Stream.of(name.toString().split("\\.", -1)).allMatch(word -> isIdentifier(word) && !isKeyword(word));
    }
}
