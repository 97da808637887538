package java.util.regex;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

public final class Matcher implements MatchResult {
    private Pattern pattern;
    private Engine engine;
    /** The bounds of the last match. The start is -1 if the last attempt failed, and the end then stays. */
    private int start;
    private int end;
    private int appended;

    Matcher(Pattern pattern, CharSequence text) {
        this.pattern = pattern;
        engine = new Engine(pattern.program);
        reset(text);
    }

    public Pattern pattern() {
        return pattern;
    }

    public Matcher usePattern(Pattern other) {
        if (other == null) throw new IllegalArgumentException("Pattern cannot be null");
        Engine old = engine;
        pattern = other;
        engine = new Engine(other.program);
        Arrays.fill(engine.registers, -1);
        engine.text = old.text;
        engine.from = old.from;
        engine.to = old.to;
        return useAnchoringBounds(old.anchoring).useTransparentBounds(old.transparent);
    }

    public Matcher reset() {
        return region(0, engine.text.length());
    }

    public Matcher reset(CharSequence text) {
        engine.text = text;
        return reset();
    }

    public Matcher region(int from, int to) {
        int length = engine.text.length();
        if (from < 0 || from > length) throw new IndexOutOfBoundsException("start");
        if (to < 0 || to > length) throw new IndexOutOfBoundsException("end");
        if (from > to) throw new IndexOutOfBoundsException("start > end");
        engine.from = from;
        engine.to = to;
        start = -1;
        end = appended = 0;
        return this;
    }

    public int regionStart() {
        return engine.from;
    }

    public int regionEnd() {
        return engine.to;
    }

    public boolean hasTransparentBounds() {
        return engine.transparent;
    }

    public Matcher useTransparentBounds(boolean on) {
        engine.transparent = on;
        return this;
    }

    public boolean hasAnchoringBounds() {
        return engine.anchoring;
    }

    public Matcher useAnchoringBounds(boolean on) {
        engine.anchoring = on;
        return this;
    }

    public boolean hitEnd() {
        return engine.hitEnd;
    }

    public boolean requireEnd() {
        return engine.requireEnd;
    }

    private boolean record(boolean found) {
        start = found ? engine.registers[0] : -1;
        if (found) end = engine.registers[1];
        return found;
    }

    public boolean matches() {
        engine.previousEnd = engine.from;
        return record(engine.matchAtStart(true));
    }

    public boolean lookingAt() {
        engine.previousEnd = engine.from;
        return record(engine.matchAtStart(false));
    }

    public boolean find() {
        engine.previousEnd = Math.max(end, engine.from);
        int next = start == end ? end + 1 : engine.previousEnd;
        if (next <= engine.to) return record(engine.search(next));
        Arrays.fill(engine.registers, -1);
        return false;
    }

    public boolean find(int from) {
        if (from < 0 || from > engine.text.length()) throw new IndexOutOfBoundsException("Illegal start index");
        reset();
        end = from;
        return find();
    }

    private int bound(int group, int side, String ifNone) {
        if (start < 0) throw new IllegalStateException(ifNone);
        if (group < 0 || group > groupCount()) throw new IndexOutOfBoundsException("No group " + group);
        return engine.registers[2 * group + side];
    }

    private int number(String name) {
        bound(0, 0, "No match found");
        Integer group = pattern.program.groupNames.get(Objects.requireNonNull(name, "Group name"));
        if (group == null) throw new IllegalArgumentException("No group with name <" + name + ">");
        return group;
    }

    public int groupCount() {
        return pattern.program.groups;
    }

    public int start() {
        return start(0);
    }

    public int start(int group) {
        return bound(group, 0, "No match available");
    }

    public int start(String name) {
        return start(number(name));
    }

    public int end() {
        return end(0);
    }

    public int end(int group) {
        return bound(group, 1, "No match available");
    }

    public int end(String name) {
        return end(number(name));
    }

    public String group() {
        return group(0);
    }

    public String group(int group) {
        int first = bound(group, 0, "No match found");
        return first < 0 ? null : engine.text.subSequence(first, end(group)).toString();
    }

    public String group(String name) {
        return group(number(name));
    }

    public MatchResult toMatchResult() {
        return snapshot(engine.text.toString());
    }

    private MatchResult snapshot(String text) {
        Matcher copy = new Matcher(pattern, text);
        System.arraycopy(engine.registers, 0, copy.engine.registers, 0, engine.registers.length);
        copy.record(start >= 0);
        return copy;
    }

    public Stream<MatchResult> results() {
        String text = engine.text.toString();
        return Stream.generate(this::find).takeWhile(found -> found).map(found -> snapshot(text));
    }

    public static String quoteReplacement(String text) {
        return text.replace("\\", "\\\\").replace("$", "\\$");
    }

    private void expand(StringBuilder out, String replacement) {
        int length = replacement.length();
        for (int i = 0; i < length;) {
            char c = replacement.charAt(i++);
            if (c != '$') {
                if (c == '\\' && i == length) throw new IllegalArgumentException("character to be escaped is missing");
                out.append(c == '\\' ? replacement.charAt(i++) : c);
                continue;
            }
            if (i == length) throw new IllegalArgumentException("Illegal group reference: group index is missing");
            int group = digitAt(replacement, i);
            if (replacement.charAt(i++) == '{') {
                int close = replacement.indexOf('}', i);
                if (close < 0) throw new IllegalArgumentException("named capturing group is missing trailing '}'");
                String name = replacement.substring(i, close);
                if (!pattern.program.groupNames.containsKey(name))
                    throw new IllegalArgumentException("No group with name {" + name + "}");
                group = number(name);
                i = close + 1;
            } else {
                if (group < 0) throw new IllegalArgumentException("Illegal group reference");
                for (int digit; (digit = digitAt(replacement, i)) >= 0 && group * 10 + digit <= groupCount(); i++)
                    group = group * 10 + digit;
            }
            if (start(group) >= 0) out.append(engine.text, start(group), end(group));
        }
    }

    private static int digitAt(String text, int index) {
        return index < text.length() && text.charAt(index) <= '9' ? text.charAt(index) - '0' : -1;
    }

    public Matcher appendReplacement(StringBuilder out, String replacement) {
        int before = out.length();
        out.append(engine.text, appended, start());
        try {
            expand(out, replacement);
        } catch (RuntimeException malformed) {
            out.setLength(before);
            throw malformed;
        }
        appended = end;
        return this;
    }

    public Matcher appendReplacement(StringBuffer out, String replacement) {
        StringBuilder part = new StringBuilder();
        appendReplacement(part, replacement);
        out.append(part);
        return this;
    }

    public StringBuilder appendTail(StringBuilder out) {
        return out.append(engine.text, appended, engine.text.length());
    }

    public StringBuffer appendTail(StringBuffer out) {
        return out.append(engine.text, appended, engine.text.length());
    }

    private String replace(Function<MatchResult, String> replacer, boolean all) {
        if (!reset().find()) return engine.text.toString();
        StringBuilder out = new StringBuilder();
        do {
            appendReplacement(out, replacer.apply(this));
        } while (all && find());
        return appendTail(out).toString();
    }

    public String replaceAll(String replacement) {
        return replace(match -> replacement, true);
    }

    public String replaceAll(Function<MatchResult, String> replacer) {
        return replace(Objects.requireNonNull(replacer), true);
    }

    public String replaceFirst(String replacement) {
        return replace(match -> replacement, false);
    }

    public String replaceFirst(Function<MatchResult, String> replacer) {
        return replace(Objects.requireNonNull(replacer), false);
    }

    public String toString() {
        return "java.util.regex.Matcher[pattern=" + pattern + " region=" + engine.from + "," + engine.to
                + " lastmatch=" + (start < 0 || group() == null ? "" : group()) + "]";
    }
}
