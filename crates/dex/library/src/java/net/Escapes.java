package java.net;

import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.function.IntPredicate;

/** Percent encoding. */
final class Escapes {
    private Escapes() {}

    static boolean isPlain(char c, String punctuation) {
        return c < 0x80 && Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0;
    }

    static boolean isEscape(String text, int at) {
        return at + 2 < text.length() && text.charAt(at) == '%'
            && (Character.digit(text.charAt(at + 1), 16) | Character.digit(text.charAt(at + 2), 16)) >= 0;
    }

    /** Escapes each run of the characters at the indices that the predicate picks. */
    static String encode(String text, Charset charset, IntPredicate picked) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); ) {
            int start = i;
            while (i < text.length() && picked.test(i)) i++;
            if (i == start) {
                out.append(text.charAt(i++));
                continue;
            }
            for (byte b : text.substring(start, i).getBytes(charset)) {
                out.append('%').append("0123456789ABCDEF".charAt(b >> 4 & 15))
                        .append("0123456789ABCDEF".charAt(b & 15));
            }
        }
        return out.toString();
    }

    static String decode(String text, Charset charset) {
        if (text == null || text.indexOf('%') < 0) return text;
        StringBuilder out = new StringBuilder();
        byte[] run = new byte[text.length() / 3];
        for (int i = 0; i < text.length(); ) {
            int count = 0;
            for (; isEscape(text, i); i += 3) run[count++] = (byte) Integer.parseInt(text, i + 1, i + 3, 16);
            if (count > 0) out.append(new String(run, 0, count, charset));
            else out.append(text.charAt(i++));
        }
        return out.toString();
    }

    /** Takes the segments "." and ".." out of a path, but for those that would climb above its start. */
    static String withoutDots(String path) {
        ArrayDeque<String> kept = new ArrayDeque<>();
        boolean directory = false;
        for (String segment : path.split("/", -1)) {
            boolean climbs = segment.equals("..") && !kept.isEmpty() && !kept.getLast().equals("..");
            directory = climbs || segment.isEmpty() || segment.equals(".");
            if (climbs) kept.removeLast();
            else if (!directory) kept.add(segment);
        }
        return (path.startsWith("/") ? "/" : "") + String.join("/", kept) + (directory && !kept.isEmpty() ? "/" : "");
    }
}
