package java.nio.file;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The guest's one file system. */
public final class FileSystems {
    private static final FileSystem DEFAULT = new FileSystem() {
        @Override public void close() { throw new UnsupportedOperationException(); }
        @Override public boolean isOpen() { return true; }
        @Override public boolean isReadOnly() { return false; }
        @Override public String getSeparator() { return "/"; }
        @Override public Iterable<Path> getRootDirectories() { return List.of(Path.of("/")); }
        @Override public Set<String> supportedFileAttributeViews() { return Set.of("basic", "posix"); }
        @Override public Path getPath(String first, String... more) { return Path.of(first, more); }

        @Override public PathMatcher getPathMatcher(String text) {
            if (text.indexOf(':') <= 0) throw new IllegalArgumentException();
            String[] parts = text.split(":", 2);
            Pattern pattern = Pattern.compile(switch (parts[0].toLowerCase(Locale.ROOT)) {
                case "glob" -> regexOf(parts[1]);
                case "regex" -> parts[1];
                default -> throw new UnsupportedOperationException("Syntax '" + parts[0] + "' not recognized");
            });
            return path -> pattern.matcher(path.toString()).matches();
        }
    };

    private FileSystems() {}

    public static FileSystem getDefault() { return DEFAULT; }

    private static String regexOf(String glob) {
        StringBuilder regex = new StringBuilder();
        boolean inGroup = false, inClass = false;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            if (inClass) {
                inClass = c != ']';
                regex.append(c == ']' ? "]]" : c == '-' ? "-" : c == '!' && glob.charAt(i - 1) == '[' ? "^"
                        : literal(c));
                continue;
            }
            regex.append(switch (c) {
                case '*' -> glob.startsWith("*", i + 1) && ++i > 0 ? ".*" : "[^/]*";
                case '?' -> "[^/]";
                case '[' -> "[[^/]&&[";
                case '{' -> "(?:";
                case ',' -> inGroup ? "|" : ",";
                case '}' -> inGroup ? ")" : literal(c);
                case '\\' -> ++i < glob.length() ? literal(glob.charAt(i)) : "\\";
                default -> literal(c);
            });
            inClass = c == '[';
            inGroup = c == '{' || inGroup && c != '}';
        }
        return regex.toString();
    }

    private static String literal(char c) {
        return c < 0x80 && !Character.isLetterOrDigit(c) ? "\\" + c : String.valueOf(c);
    }
}
