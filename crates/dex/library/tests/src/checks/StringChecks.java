package checks;

import static checks.Report.*;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Strings, builders and characters. */
public final class StringChecks {
    public static void main(String[] args) throws Exception {
        for (String text : new String[] {"", " a,b,,c, ", "Stra\u00dfe \u0130\u03a3 \u01c5", "x\ud83d\ude00y\ud800",
                "\t1\r\n 2\n"}) {
            show(text.length(), text.hashCode(), text.indexOf(','), text.lastIndexOf("b"), text.indexOf(0x1f600),
                    text.isBlank(),
                    text.codePointCount(0, text.length()), text.compareTo("St"), text.compareToIgnoreCase("STRASSE"));
            show(escaped(String.join("|", text.toUpperCase(), text.toLowerCase(), text.toLowerCase(new Locale("tr")),
                    text.trim(),
                    text.strip(), text.repeat(2), text.replace(',', '\u4e2d'), text.replace("", "-"),
                    text.replace(",,", ""), text.indent(2),
                    text.stripIndent(), new StringBuilder(text).reverse(), Arrays.toString(text.split(",")),
                            Arrays.toString(text.split(",", -1)))));
            show(hex(text.getBytes()), text.equals(new String(text.toCharArray())),
                    text.intern() == new String(text).intern());
        }
        StringBuilder builder = new StringBuilder(2).append(-1).append(Long.MIN_VALUE).append(1.5f)
                .append((Object) null).append('\u20ac');
        builder.insert(1, true).deleteCharAt(0).replace(2, 5, "\u00e9").setLength(30);
        show(escaped(builder), builder.indexOf("null"),
                new StringBuffer("ab").appendCodePoint(0x10400).insert(0, 'c').length());
        show(escaped("a\\n\\101\\s".translateEscapes()), "Ab".regionMatches(true, 0, "xaB", 1, 2),
                "\u20aca".substring(1).equals("a"));
        attempt(() -> "abc".charAt(3));
        attempt(() -> "\u20ac".charAt(1));
        attempt(() -> "abc".substring(2, 1));
        attempt(() -> new String(new char[2], 1, 2));
        attempt(() -> new StringBuilder("abc").deleteCharAt(3));
        for (int start = 0; start < 0x180; start += 0xc0) {
            int hash = 0;
            for (int c = start; c < start + 0xc0; c++) {
                hash = 31 * hash + Objects.hash(Character.getType(c), Character.toUpperCase(c),
                        Character.toLowerCase(c), Character.toTitleCase(c),
                        Character.isWhitespace(c), Character.isJavaIdentifierPart(c), Character.digit(c, 36),
                                Character.getDirectionality(c));
            }
            show(hash);
        }
        for (int c : new int[] {0x5d0, 0x663, 0x2167, 0x4e2d, 0x10330, 0x1a00}) {
            show(Character.getNumericValue(c), Character.getDirectionality(c), Character.UnicodeBlock.of(c),
                    Character.UnicodeScript.of(c));
        }
        for (String piece : List.of("a", "\u00e9", "\u20ac\ud83d\ude00", "\ud800")) {
            String text = "x".repeat(2500) + piece.repeat(50);
            byte[] bytes = text.getBytes();
            show(Arrays.hashCode(bytes), new String(bytes).hashCode(), new String(bytes, 1, bytes.length - 2)
                    .hashCode(), new String(text.toCharArray(), 3, 2540).hashCode());
        }
    }
}
