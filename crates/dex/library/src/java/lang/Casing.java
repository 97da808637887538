package java.lang;

import java.util.Locale;
import seaglass.Unicode;

/** Changes and ignores the case of strings, by Unicode's rules and those of Turkish and Azeri. */
final class Casing {
    private static final int DOTTED_I = 0x130;
    private static final int DOTLESS_I = 0x131;
    private static final int SIGMA = 0x3a3;
    private static final int FINAL_SIGMA = 0x3c2;

    private Casing() {}

    static int compare(String a, int aStart, String b, int bStart, int count) {
        for (int i = 0; i < count; i++) {
            int x = a.charAt(aStart + i);
            int y = b.charAt(bStart + i);
            if (x == y) continue;
            if (i > 0 && Character.isLowSurrogate((char) x) && Character.isLowSurrogate((char) y)) {
                x = a.codePointBefore(aStart + i + 1);
                y = b.codePointBefore(bStart + i + 1);
            }
            int difference =
                    Character.toLowerCase(Character.toUpperCase(x)) - Character.toLowerCase(Character.toUpperCase(y));
            if (difference != 0) return difference;
        }
        return 0;
    }

    static String convert(String text, Locale locale, boolean upper) {
        boolean turkic = locale != Locale.US && locale != Locale.ROOT
                && (locale.getLanguage().equals("tr") || locale.getLanguage().equals("az"));
        if (!turkic && text.isAscii()) return convertAscii(text, upper ? 'a' : 'A');
        StringBuilder result = new StringBuilder(text.length());
        int[] mapped = new int[3];
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            int count = 1;
            if (turkic && c == (upper ? 'i' : 'I')) mapped[0] = upper ? DOTTED_I : DOTLESS_I;
            else if (turkic && !upper && c == DOTTED_I) mapped[0] = 'i';
            else if (!upper && c == SIGMA && endsWord(text, i)) mapped[0] = FINAL_SIGMA;
            else if (c < 0x80) mapped[0] = upper ? Character.toUpperCase(c) : Character.toLowerCase(c);
            else count = Unicode.convertCase(c, upper, mapped);
            for (int k = 0; k < count; k++) result.appendCodePoint(mapped[k]);
        }
        return text.contentEquals(result) ? text : result.toString();
    }

    private static String convertAscii(String text, char firstLetter) {
        byte[] from = text.value;
        byte[] to = new byte[from.length];
        int changed = 0;
        for (int i = 0; i < from.length; i++) {
            // Letters and other characters alternate beyond prediction, so this does not branch.
            int flip = (char) (from[i] - firstLetter) - 26 >> 31 & 0x20;
            to[i] = (byte) (from[i] ^ flip);
            changed |= flip;
        }
        return changed == 0 ? text : new String(to, Text.LATIN1);
    }

    private static boolean endsWord(String text, int index) {
        return casedLetterBeside(text, index, -1) && !casedLetterBeside(text, index, 1);
    }

    private static boolean casedLetterBeside(String text, int index, int step) {
        for (int i = index + step; i >= 0 && i < text.length(); i += step) {
            char c = text.charAt(i);
            if (Character.getType(c) != Character.NON_SPACING_MARK) {
                return Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
            }
        }
        return false;
    }
}
