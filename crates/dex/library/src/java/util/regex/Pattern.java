package java.util.regex;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

public final class Pattern implements Serializable {
    public static final int UNIX_LINES = 0x1;
    public static final int CASE_INSENSITIVE = 0x2;
    public static final int COMMENTS = 0x4;
    public static final int MULTILINE = 0x8;
    public static final int LITERAL = 0x10;
    public static final int DOTALL = 0x20;
    public static final int UNICODE_CASE = 0x40;
    public static final int CANON_EQ = 0x80;
    public static final int UNICODE_CHARACTER_CLASS = 0x100;

    /** Recent patterns by the hash of their source, since String's methods compile theirs on every call. */
    private static final Pattern[] RECENT = new Pattern[64];

    private final String source;
    private final int flags;
    final transient Program program;

    private Pattern(String source, int flags) {
        if ((flags & ~0x1ff) != 0) throw new IllegalArgumentException("Unknown flag 0x" + Integer.toHexString(flags));
        if ((flags & CANON_EQ) != 0) throw new UnsupportedOperationException("Pattern.CANON_EQ is not supported");
        this.source = source;
        this.flags = (flags & UNICODE_CHARACTER_CLASS) == 0 ? flags : flags | UNICODE_CASE;
        program = new Program(source, this.flags);
    }

    private Pattern(Pattern original) {
        source = original.source;
        flags = original.flags;
        program = original.program;
    }

    private Object readResolve() {
        return compile(source, flags);
    }

    public static Pattern compile(String source) {
        return compile(source, 0);
    }

    public static Pattern compile(String source, int flags) {
        int slot = source.hashCode() & (RECENT.length - 1);
        Pattern recent = RECENT[slot];
        if (recent != null && recent.flags == flags && recent.source.equals(source)) return new Pattern(recent);
        return RECENT[slot] = new Pattern(source, flags);
    }

    public static boolean matches(String source, CharSequence text) {
        return compile(source).matcher(text).matches();
    }

    public static String quote(String text) {
        return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E";
    }

    public String pattern() {
        return source;
    }

    public String toString() {
        return source;
    }

    public int flags() {
        return flags;
    }

    public Matcher matcher(CharSequence text) {
        return new Matcher(this, text);
    }

    public Predicate<String> asPredicate() {
        return text -> matcher(text).find();
    }

    public Predicate<String> asMatchPredicate() {
        return text -> matcher(text).matches();
    }

    public String[] split(CharSequence text) {
        return split(text, 0);
    }

    public String[] split(CharSequence text, int limit) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (Matcher matcher = matcher(text); parts.size() + 1 != limit && matcher.find();) {
            if (matcher.end() == 0) continue;
            parts.add(text.subSequence(start, matcher.start()).toString());
            start = matcher.end();
        }
        parts.add(text.subSequence(start, text.length()).toString());
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty())
            parts.remove(parts.size() - 1);
        return parts.toArray(new String[parts.size()]);
    }

    public Stream<String> splitAsStream(CharSequence text) {
        return Stream.of(text).flatMap(whole -> Arrays.stream(split(whole)));
    }
}
