package checks;

import static checks.Report.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Java's dialect of regular expressions, and Scanner. */
public final class RegexChecks {
    private static final String[] PATTERNS = {"a*?b", "(a|ab)(c|bcd)(d*)", "(a+)+c", "(?:(a)|b)*", "(a*)*",
            "(ab){1,2}+a", "(?>a+)b", "(\\w)\\1", "(?i)(A)\\1B", "(?<=a{1,2})b", "(?<!a)\\w(?!b)", "\\b\\w+\\b",
            "(?m)^.*$", "\\s\\Z", "\\R", "[^a-c&&[^\\s]]+", "[]a-]", "\\Qa.\\E+", "(?x) a + # comment\n b",
            "\\p{Lu}\\P{L}?", "(?iu)\u00c9+", "(?U)\\w{3}", "\\x{1F600}|\\0141", ".", "\\Ga", "(?<n>[b-d]){2,}?",
            "(?s)a.*\\z", "", "x*"};
    private static final String[] TEXTS = {"aabcd abab-a", "A.a..\r\n\u00e9\u00c9b]\ud83d\ude00\n", ""};

    public static void main(String[] args) {
        for (String pattern : PATTERNS) {
            List<Object> found = new ArrayList<>();
            for (String text : TEXTS) {
                Matcher matcher = Pattern.compile(pattern).matcher(text);
                StringBuilder spans = new StringBuilder();
                while (matcher.find()) {
                    for (int group = 0; group <= matcher.groupCount(); group++)
                        spans.append(matcher.start(group)).append(':').append(matcher.end(group)).append(' ');
                }
                found.add(spans.append(matcher.matches()));
            }
            show(found);
        }
        for (String malformed : new String[] {
                     "(a", "a)", "[a", "*", "a{2,1}", "a{", "[z-a]", "\\y", "\\p{Nope}", "(?<1>a)", "\\k<x>", "(?z)"})
            attempt(() -> Pattern.compile(malformed));
        show("a,b,,".split(",+?"), ",a".split("[,]", -1), "abc".split(""), "a1b2c".split("\\d", 2), "".split("x+"),
                ",".split("[,]"));
        show("john smith".replaceAll("(?<first>\\w+) (\\w+)", "$2, \\$${first}1"), "abc".replaceAll("", "-"),
                Pattern.compile("\\d+").matcher("a1b22").replaceAll(match -> "<" + match.group().length() + ">"));
        attempt(() -> "a".replaceAll("a", "$3"));
        attempt(() -> Pattern.compile("a").matcher("b").group());
        Matcher bounded = Pattern.compile("\\bcat$").matcher("concat").region(3, 6);
        show(bounded.matches(), bounded.hitEnd(), bounded.requireEnd(), bounded.useTransparentBounds(true).matches());
        show(("a".repeat(40) + "!").matches("(a+)+"), "ab".repeat(5000).matches("(?:[ab])*+"));
        Scanner scanner = new Scanner("12 -1,234 3.5e2 word true ff\r\nsecond line\nx=7;y=8");
        show(scanner.nextInt(), scanner.nextLong(), scanner.hasNextInt(), scanner.nextDouble());
        attempt(scanner::nextInt);
        show(scanner.next("w.*"), scanner.nextBoolean(), scanner.nextInt(16), scanner.nextLine(), scanner.nextLine(),
                scanner.findInLine("x=(\\d)"), scanner.match().group(1), scanner.useDelimiter(";").next(),
                scanner.hasNext());
        attempt(scanner::nextLine);
        show(new Scanner("a,,b,").useDelimiter(",").tokens().toList(),
                new Scanner("123 ".repeat(1500)).tokens().count());
    }
}
