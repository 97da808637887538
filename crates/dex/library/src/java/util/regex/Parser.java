package java.util.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Reads a pattern into terms, by recursive descent. */
final class Parser {
    private static final int DEEPEST_NESTING = 500;
    private static final int END = -1;

    private final String source;
    /** The source, with quotations written as escapes. */
    private final String text;
    private int position;
    private int flags;
    private int depth;
    int groups;
    boolean hasReferences;
    final Map<String, Integer> groupNames = new HashMap<>();

    Parser(String source, int flags) {
        this.source = source;
        this.flags = flags;
        text = unquoted((flags & Pattern.LITERAL) == 0 ? source : Pattern.quote(source));
    }

    private static String unquoted(String source) {
        if (!source.contains("\\Q")) return source;
        StringBuilder text = new StringBuilder();
        boolean quoting = false;
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (source.startsWith(quoting ? "\\E" : "\\Q", i)) {
                quoting = !quoting;
                i++;
            } else if (quoting && c < 128) {
                text.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else {
                text.append(c);
                if (c == '\\' && i + 1 < source.length()) text.append(source.charAt(++i));
            }
        }
        return text.toString();
    }

    private PatternSyntaxException error(String description) {
        return errorAt(description, position - 1);
    }

    private PatternSyntaxException errorAt(String description, int index) {
        return new PatternSyntaxException(description, source, Math.min(index, source.length()));
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int peekRaw() {
        return position < text.length() ? text.codePointAt(position) : END;
    }

    private int takeRaw() {
        int c = peekRaw();
        position += Character.charCount(c);
        return c;
    }

    /** The next character that is not space or comment. */
    private int peek() {
        while (has(Pattern.COMMENTS)) {
            int c = peekRaw();
            if (c == '#') {
                while (peekRaw() != END && !Engine.isLineEnd(peekRaw(), flags)) position++;
            } else if (c == ' ' || c >= '\t' && c <= '\r') {
                position++;
            } else {
                break;
            }
        }
        return peekRaw();
    }

    private int take() {
        peek();
        return takeRaw();
    }

    private boolean accept(char c) {
        if (peek() != c) return false;
        position++;
        return true;
    }

    private void descend() {
        if (++depth > DEEPEST_NESTING) throw error("Nested more than " + DEEPEST_NESTING + " deep");
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(int c) {
        return (c | 32) >= 'a' && (c | 32) <= 'z';
    }

    Term parse() {
        Term root = choice();
        if (peek() != END) throw error("Unmatched closing ')'");
        return root;
    }

    private Term choice() {
        List<Term> ways = new ArrayList<>();
        do {
            ways.add(sequence());
        } while (accept('|'));
        return ways.size() == 1 ? ways.get(0) : new Term.Choice(ways);
    }

    private Term sequence() {
        List<Term> parts = new ArrayList<>();
        while (peek() != END && peek() != '|' && peek() != ')') {
            Term atom = atom();
            if (atom != null) parts.add(quantified(atom));
        }
        return parts.size() == 1 ? parts.get(0) : new Term.Sequence(parts);
    }

    private Term quantified(Term atom) {
        int c = peek();
        if (c != '*' && c != '+' && c != '?' && c != '{') return atom;
        position++;
        int min = c == '+' ? 1 : 0;
        int max = c == '?' ? 1 : Term.UNBOUNDED;
        if (c == '{') {
            if (!isDigit(peek())) throw errorAt("Illegal repetition", position);
            min = count();
            if (!accept(',')) {
                max = min;
            } else if (isDigit(peek())) {
                max = count();
            }
            if (take() != '}') throw error("Unclosed counted closure");
            if (max < min) throw error("Illegal repetition range");
        }
        return new Term.Repeat(atom, min, max, accept('?') ? Step.LAZY : accept('+') ? Step.POSSESSIVE : Step.GREEDY);
    }

    private int count() {
        long value = 0;
        while (isDigit(peek())) {
            value = value * 10 + take() - '0';
            if (value > Integer.MAX_VALUE) throw error("Illegal repetition range");
        }
        return (int) value;
    }

    /** Null for a group that only sets flags. */
    private Term atom() {
        if (peek() == '{') return new Term.Sequence(List.of());
        int c = take();
        return switch (c) {
            case '(' -> group();
            case '[' -> new Term.Leaf(bracket());
            case '\\' -> escape();
            case '^' -> anchor(has(Pattern.MULTILINE) ? '^' : 'A');
            case '$' -> anchor(has(Pattern.MULTILINE) ? '$' : 'Z');
            case '.' -> new Term.Leaf(dot());
            case '*', '+', '?' -> throw error("Dangling meta character '" + (char) c + "'");
            default -> literal(c);
        };
    }

    private CharSet dot() {
        return CharSet
                .ranges(has(Pattern.DOTALL)               ? ""
                                : has(Pattern.UNIX_LINES) ? "\n\n"
                                                          : "\n\n\r\r\u0085\u0085\u2028\u2029")
                .complement();
    }

    private Term anchor(int letter) {
        return new Term.Leaf(Step.ANCHOR, letter, flags, null);
    }

    private CharSet single(int c) {
        int folded = CharSet.fold(c, flags);
        return CharSet.range(folded, folded).folded(flags);
    }

    private Term literal(int c) {
        boolean exact = !has(Pattern.CASE_INSENSITIVE) && c < Character.MIN_SURROGATE;
        return new Term.Leaf(exact ? Step.CHARACTER : Step.SET, c, 0, single(c));
    }

    private Term group() {
        int outerFlags = flags;
        int kind = accept('?') ? take() : '(';
        boolean behind = kind == '<' && (peek() == '=' || peek() == '!');
        if (behind) kind = take();
        int number = kind == '(' || kind == '<' ? ++groups : 0;
        if (kind == '<') {
            String name = groupName();
            if (groupNames.put(name, number) != null)
                throw error("Named capturing group <" + name + "> is already defined");
        } else if ("(:=!>".indexOf(kind) < 0) {
            position--;
            readFlags();
            if (accept(')')) return null;
            if (take() != ':') throw error("Unknown inline modifier");
        }
        descend();
        Term body = choice();
        if (take() != ')') throw error("Unclosed group");
        depth--;
        flags = outerFlags;
        if (number > 0) return new Term.Group(number, body);
        if (kind == '>') return new Term.Isolated(Step.ATOMIC, false, body);
        return kind == '=' || kind == '!' ? new Term.Isolated(behind ? Step.BEHIND : Step.AHEAD, kind == '!', body)
                                          : body;
    }

    private void readFlags() {
        for (boolean on = true;; position++) {
            if (on && accept('-')) on = false;
            // Each letter stands at the number of its flag's bit.
            int bit = "dixm\0sucU".indexOf(peek());
            if (bit < 0) return;
            int changed = 1 << bit | (peek() == 'U' ? Pattern.UNICODE_CASE : 0);
            flags = on ? flags | changed : flags & ~changed;
        }
    }

    private String groupName() {
        int start = position;
        if (!isLetter(takeRaw())) throw error("capturing group name does not start with a Latin letter");
        while (isLetter(peekRaw()) || isDigit(peekRaw())) position++;
        if (takeRaw() != '>') throw error("named capturing group is missing trailing '>'");
        return text.substring(start, position - 1);
    }

    private Term reference(int group) {
        hasReferences = true;
        return new Term.Leaf(Step.REFERENCE, group, flags, null);
    }

    private Term escape() {
        int c = takeRaw();
        if ("AbBGzZ".indexOf(c) >= 0) return anchor(c);
        if (c == 'X') return new Term.Leaf(Step.GRAPHEME, 0, 0, null);
        if (c == 'R') {
            Term both = new Term.Sequence(List.of(literal('\r'), literal('\n')));
            return new Term.Choice(List.of(both, new Term.Leaf(NamedSets.escape('v', 0))));
        }
        if (c == 'k') {
            if (takeRaw() != '<') throw error("\\k is not followed by '<' for named capturing group");
            String name = groupName();
            if (!groupNames.containsKey(name)) throw error("named capturing group <" + name + "> does not exist");
            return reference(groupNames.get(name));
        }
        if (c >= '1' && c <= '9') {
            int group = c - '0';
            while (isDigit(peekRaw()) && group * 10 + peekRaw() - '0' <= groups) group = group * 10 + takeRaw() - '0';
            return reference(group);
        }
        CharSet set = escapedSet(c);
        return set == null ? literal(escapedCharacter(c)) : new Term.Leaf(set);
    }

    private CharSet escapedSet(int letter) {
        if (!isLetter(letter)) return null;
        int lower = letter | 32;
        CharSet set = lower == 'p' ? property() : NamedSets.escape(lower, flags);
        return set == null || letter == lower ? set : set.complement();
    }

    private CharSet property() {
        String name = accept('{') ? braced("Unclosed character family") : String.valueOf((char) takeRaw());
        CharSet set = NamedSets.named(name, flags);
        if (set == null) throw error("Unknown character property name {" + name + "}");
        return set;
    }

    private String braced(String unclosed) {
        int start = position;
        position = text.indexOf('}', start) + 1;
        if (position == 0) throw errorAt(unclosed, text.length());
        return text.substring(start, position - 1);
    }

    private int hexadecimal(int digits, String description) {
        int value = 0;
        while (digits-- > 0) {
            int c = takeRaw();
            if (!HexFormat.isHexDigit(c)) throw error(description);
            value = value * 16 + HexFormat.fromHexDigit(c);
            if (value > Character.MAX_CODE_POINT) throw error("Hexadecimal codepoint is too big");
        }
        return value;
    }

    private int escapedCharacter(int c) {
        int control = "tnrfae".indexOf(c);
        if (control >= 0) return "\t\n\r\f\007\033".charAt(control);
        switch (c) {
            case END: throw error("Unexpected internal error");
            case '0':
                int octal = 0;
                int start = position;
                while (position < start + 3 && octal < 32 && peekRaw() >= '0' && peekRaw() <= '7')
                    octal = octal * 8 + takeRaw() - '0';
                if (position == start) throw errorAt("Illegal octal escape sequence", position);
                return octal;
            case 'c':
                if (peekRaw() == END) throw error("Illegal control escape sequence");
                return takeRaw() ^ 64;
            case 'x':
                if (!accept('{')) return hexadecimal(2, "Illegal hexadecimal escape sequence");
                int point = hexadecimal(
                        Math.max(1, text.indexOf('}', position) - position), "Illegal hexadecimal escape sequence");
                if (takeRaw() != '}') throw error("Unclosed hexadecimal escape sequence");
                return point;
            case 'u': return unicodeEscape();
            case 'N': throw error("Characters by name are not supported");
            default:
                if (isLetter(c) || isDigit(c)) throw error("Illegal/unsupported escape sequence");
                return c;
        }
    }

    private int unicodeEscape() {
        char first = (char) hexadecimal(4, "Illegal Unicode escape sequence");
        if (!Character.isHighSurrogate(first) || !text.startsWith("\\u", position)) return first;
        position += 2;
        char second = (char) hexadecimal(4, "Illegal Unicode escape sequence");
        if (Character.isLowSurrogate(second)) return Character.toCodePoint(first, second);
        position -= 6;
        return first;
    }

    /** Reads what follows an opening bracket. */
    private CharSet bracket() {
        descend();
        boolean negated = peekRaw() == '^' && accept('^');
        List<CharSet> factors = new ArrayList<>();
        List<CharSet> members = new ArrayList<>();
        while (true) {
            int c = take();
            if (c == END) throw errorAt("Unclosed character class", text.length() - 1);
            boolean closing = c == ']' && !(members.isEmpty() && factors.isEmpty());
            if (closing || c == '&' && accept('&')) {
                if (!members.isEmpty()) factors.add(CharSet.union(members));
                members.clear();
                if (closing) break;
            } else {
                members.add(c == '[' ? bracket() : member(c));
            }
        }
        depth--;
        CharSet set = CharSet.intersection(factors);
        return negated ? set.complement() : set;
    }

    private CharSet member(int first) {
        if (first == '\\') {
            int letter = takeRaw();
            CharSet set = escapedSet(letter);
            if (set != null) return set;
            first = escapedCharacter(letter);
        }
        if (peek() != '-' || text.startsWith("-]", position) || text.startsWith("-[", position)) return single(first);
        position++;
        int last = take();
        if (last == '\\') last = escapedCharacter(takeRaw());
        if (last < first) throw error("Illegal character range");
        return CharSet.range(first, last).folded(flags);
    }
}
