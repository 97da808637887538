package java.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The methods of {@link String} that deal in lines, indentation and escapes. */
final class TextBlocks {
    private TextBlocks() {}

    static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0, end = 0; start < text.length(); end = start) {
            while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') end++;
            lines.add(text.substring(start, end));
            start = end + (text.startsWith("\r\n", end) ? 2 : 1);
        }
        return lines;
    }

    static String indent(String text, int count) {
        StringBuilder result = new StringBuilder();
        for (String line : lines(text)) {
            if (count >= 0) result.append(" ".repeat(count)).append(line);
            else result.append(line, (int) Math.min(-(long) count, line.leadingWhitespace()), line.length());
            result.append('\n');
        }
        return result.toString();
    }

    static String stripIndent(String text) {
        List<String> lines = lines(text);
        if (text.isEmpty() || text.endsWith("\n") || text.endsWith("\r")) lines.add("");
        int shared = lines.get(lines.size() - 1).leadingWhitespace();
        for (String line : lines) {
            if (!line.isBlank()) shared = Math.min(shared, line.leadingWhitespace());
        }
        StringJoiner result = new StringJoiner("\n");
        for (String line : lines) result.add(line.isBlank() ? "" : line.substring(shared).stripTrailing());
        return result.toString();
    }

    static String translateEscapes(String text) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < text.length(); ) {
            char c = text.charAt(i++);
            if (c != '\\') {
                result.append(c);
                continue;
            }
            c = i < text.length() ? text.charAt(i++) : 0;
            int simple = "bfnrst'\"\\".indexOf(c);
            if (simple >= 0) {
                result.append("\b\f\n\r \t'\"\\".charAt(simple));
            } else if (c >= '0' && c <= '7') {
                int code = c - '0';
                int end = Math.min(i + (c <= '3' ? 2 : 1), text.length());
                while (i < end && text.charAt(i) >= '0' && text.charAt(i) <= '7') {
                    code = code * 8 + text.charAt(i++) - '0';
                }
                result.append((char) code);
            } else if (c == '\r') {
                if (text.startsWith("\n", i)) i++;
            } else if (c != '\n') {
                throw new IllegalArgumentException(String.format("Invalid escape sequence: \\%c \\\\u%04X", c,
                        (int) c));
            }
        }
        return result.toString();
    }
}
