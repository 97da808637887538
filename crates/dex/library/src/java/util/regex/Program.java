package java.util.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A compiled pattern. Its registers are the bounds of each group, then what open groups and loops keep. */
final class Program {
    private final List<Step> added = new ArrayList<>();
    final Step[] steps;
    final Step first;
    /** What a match must start with, or null if it may be empty. */
    final CharSet starts;
    final int groups;
    final Map<String, Integer> groupNames;
    int registers;
    int memos;
    /** While compiling: whether what follows the present term depends on nothing but the position. */
    boolean mayMemoize;

    Program(String source, int flags) {
        Parser parser = new Parser(source, flags);
        Term root = parser.parse();
        groups = parser.groups;
        groupNames = parser.groupNames;
        registers = 2 * (groups + 1);
        mayMemoize = !parser.hasReferences;
        first = root.compile(this, add(Step.ACCEPT, 0, null));
        steps = added.toArray(new Step[0]);
        starts = startsOf(root);
    }

    private static CharSet startsOf(Term term) {
        List<CharSet> starts = new ArrayList<>();
        return term.addStarts(starts) ? null : CharSet.union(starts);
    }

    Step add(int kind, int operand, Step next) {
        Step step = new Step(kind);
        step.number = added.size();
        step.operand = operand;
        step.next = next;
        added.add(step);
        return step;
    }

    /** Tries one way and then another. Given the first way's term, it skips that way where it cannot start. */
    Step choice(Term term, Step way, Step otherwise) {
        Step step = add(Step.CHOICE, 0, way);
        step.other = otherwise;
        if (term != null) step.set = startsOf(term);
        return step;
    }

    /** Compiles the body of a loop or of an assertion. */
    Step nested(Term body, Step next) {
        boolean outer = mayMemoize;
        mayMemoize = false;
        Step step = body.compile(this, next);
        mayMemoize = outer;
        return step;
    }
}
