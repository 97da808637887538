package java.util.regex;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** The sets that escapes and {@code \p} name. */
final class NamedSets {
    /** The general categories, at twice the number that {@code Character.getType} gives them. */
    private static final String CATEGORIES = "CnLuLlLtLmLoMnMeMcNdNlNoZsZlZpCcCf??CoCsPdPsPePcPoSmScSkSoPiPf";

    private NamedSets() {}

    /** The set of a lower-case escape letter, or null. */
    static CharSet escape(int letter, int flags) {
        return switch (letter) {
            case 'd' -> posix("Digit", flags);
            case 's' -> posix("Space", flags);
            case 'w' -> isUnicode(flags) ? property("WORD", flags) : CharSet.ranges("azAZ09__");
            case 'h' -> CharSet.of(c -> c == '\t' || c == 0x180e || Character.getType(c) == Character.SPACE_SEPARATOR);
            case 'v' -> CharSet.ranges("\n\r\u0085\u0085\u2028\u2029");
            default -> null;
        };
    }

    private static boolean isUnicode(int flags) {
        return (flags & Pattern.UNICODE_CHARACTER_CLASS) != 0;
    }

    /** What {@code \p{name}} means, or null. */
    static CharSet named(String name, int flags) {
        int equals = name.indexOf('=');
        if (equals >= 0) {
            String value = name.substring(equals + 1);
            return switch (name.substring(0, equals).toLowerCase(Locale.ROOT)) {
                case "sc", "script" -> script(value);
                case "blk", "block" -> block(value);
                case "gc", "general_category" -> category(value, flags);
                default -> null;
            };
        }
        if (name.startsWith("In")) return block(name.substring(2));
        boolean prefixed = name.startsWith("Is");
        if (prefixed) name = name.substring(2);
        CharSet set = prefixed ? property(name.toUpperCase(Locale.ROOT), flags) : posix(name, flags);
        if (set == null) set = category(name, flags);
        if (set == null) set = method(name);
        return set == null && prefixed ? script(name) : set;
    }

    private static CharSet posix(String name, int flags) {
        String pairs = switch (name) {
            case "Lower" -> "az";
            case "Upper" -> "AZ";
            case "ASCII" -> "\0\177";
            case "L1" -> "\0\377";
            case "Alpha" -> "azAZ";
            case "Digit" -> "09";
            case "Alnum" -> "azAZ09";
            case "Punct" -> "!/:@[`{~";
            case "Graph" -> "!~";
            case "Print" -> " ~";
            case "Blank" -> "  \t\t";
            case "Cntrl" -> "\0\037\177\177";
            case "XDigit" -> "09afAF";
            case "Space" -> "  \t\r";
            default -> null;
        };
        if (pairs == null) return null;
        CharSet wide = isUnicode(flags) ? property(name.toUpperCase(Locale.ROOT), flags) : null;
        return wide == null ? CharSet.ranges(pairs).folded(flags & ~Pattern.UNICODE_CASE) : wide;
    }

    private static CharSet categories(String names) {
        int types = 0;
        for (String name : names.split(" ")) {
            for (int type = 0; type * 2 < CATEGORIES.length(); type++) {
                if (CATEGORIES.startsWith(name, type * 2)) types |= 1 << type;
            }
        }
        int mask = types;
        return mask == 0 ? null : CharSet.of(c -> (mask >> Character.getType(c) & 1) != 0);
    }

    private static CharSet category(String name, int flags) {
        boolean cased = name.equals("Lu") || name.equals("Ll") || name.equals("Lt");
        if (name.equals("LC") || cased && (flags & Pattern.CASE_INSENSITIVE) != 0) return categories("Lu Ll Lt");
        if (name.equals("LD")) return categories("L Nd");
        return name.length() == 1 || name.length() == 2 ? categories(name) : null;
    }

    private static CharSet either(CharSet a, CharSet b) {
        return CharSet.union(List.of(a, b));
    }

    private static CharSet property(String name, int flags) {
        return switch (name.replace("_", "")) {
            case "ALPHABETIC", "ALPHA" -> CharSet.of(Character::isAlphabetic);
            case "IDEOGRAPHIC" -> CharSet.of(Character::isIdeographic);
            case "LETTER" -> categories("L");
            case "LOWERCASE", "LOWER" -> CharSet.of(Character::isLowerCase).folded(flags);
            case "UPPERCASE", "UPPER" -> CharSet.of(Character::isUpperCase).folded(flags);
            case "TITLECASE" -> category("Lt", flags);
            case "PUNCTUATION", "PUNCT" -> categories("P");
            case "CONTROL", "CNTRL" -> categories("Cc");
            case "DIGIT" -> categories("Nd");
            case "WHITESPACE", "SPACE" -> either(categories("Z"), CharSet.ranges("\t\r\u0085\u0085"));
            case "BLANK" -> either(categories("Zs"), CharSet.ranges("\t\t"));
            case "HEXDIGIT", "XDIGIT" -> either(categories("Nd"), CharSet.ranges("afAF\uff21\uff26\uff41\uff46"));
            case "JOINCONTROL" -> CharSet.range(0x200c, 0x200d);
            case "NONCHARACTERCODEPOINT" -> CharSet.of(c -> (c & 0xfffe) == 0xfffe || c >= 0xfdd0 && c <= 0xfdef);
            case "ASSIGNED" -> categories("Cn").complement();
            case "ALNUM" -> either(property("ALPHA", 0), categories("Nd"));
            case "GRAPH" -> categories("Z Cc Cs Cn").complement();
            case "PRINT" -> categories("Zl Zp Cc Cs Cn").complement();
            case "WORD" -> either(property("ALPHA", 0), either(categories("M Nd Pc"), property("JOINCONTROL", 0)));
            case "ASCII" -> CharSet.range(0, 127);
            default -> null;
        };
    }

    private static CharSet method(String name) {
        IntPredicate test = switch (name) {
            case "javaLowerCase" -> Character::isLowerCase;
            case "javaUpperCase" -> Character::isUpperCase;
            case "javaTitleCase" -> Character::isTitleCase;
            case "javaDigit" -> Character::isDigit;
            case "javaDefined" -> Character::isDefined;
            case "javaLetter" -> Character::isLetter;
            case "javaLetterOrDigit" -> Character::isLetterOrDigit;
            case "javaAlphabetic" -> Character::isAlphabetic;
            case "javaIdeographic" -> Character::isIdeographic;
            case "javaJavaIdentifierStart" -> Character::isJavaIdentifierStart;
            case "javaJavaIdentifierPart" -> Character::isJavaIdentifierPart;
            case "javaUnicodeIdentifierStart" -> Character::isUnicodeIdentifierStart;
            case "javaUnicodeIdentifierPart" -> Character::isUnicodeIdentifierPart;
            case "javaIdentifierIgnorable" -> Character::isIdentifierIgnorable;
            case "javaSpaceChar" -> Character::isSpaceChar;
            case "javaWhitespace" -> Character::isWhitespace;
            case "javaISOControl" -> Character::isISOControl;
            default -> null;
        };
        return test == null ? null : CharSet.of(test);
    }

    private static CharSet script(String name) {
        try {
            Character.UnicodeScript wanted = Character.UnicodeScript.forName(name);
            return CharSet.of(c -> Character.UnicodeScript.of(c) == wanted);
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }

    private static CharSet block(String name) {
        try {
            Character.UnicodeBlock wanted = Character.UnicodeBlock.forName(name);
            return CharSet.of(c -> Character.UnicodeBlock.of(c) == wanted);
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }
}
