package java.util.regex;

import java.util.List;

/** A node of a pattern's syntax tree. */
abstract class Term {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Bounds on how many characters it matches. */
    long shortest;
    long longest;

    /** Makes the steps that match this term and go on to {@code next}, and returns the first. */
    abstract Step compile(Program program, Step next);

    /** Adds the characters that a match may start with. True if it may also be empty, so that what follows counts. */
    abstract boolean addStarts(List<CharSet> starts);

    final void measure(long least, long most) {
        shortest = Math.min(least, UNBOUNDED);
        longest = Math.min(most, UNBOUNDED);
    }

    /** A term that is a single step. */
    static final class Leaf extends Term {
        final int kind;
        final int operand;
        final int flags;
        final CharSet set;

        Leaf(int kind, int operand, int flags, CharSet set) {
            this.kind = kind;
            this.operand = operand;
            this.flags = flags;
            this.set = set;
            measure(set == null ? 0 : 1, set != null ? 1 : kind == Step.ANCHOR ? 0 : UNBOUNDED);
        }

        Leaf(CharSet set) {
            this(Step.SET, 0, 0, set);
        }

        Step compile(Program program, Step next) {
            Step step = program.add(kind, operand, next);
            step.flags = flags;
            step.set = set;
            return step;
        }

        boolean addStarts(List<CharSet> starts) {
            if (kind != Step.ANCHOR) starts.add(set == null ? CharSet.range(0, Character.MAX_CODE_POINT) : set);
            return set == null;
        }
    }

    static final class Sequence extends Term {
        private final List<Term> parts;

        Sequence(List<Term> parts) {
            this.parts = parts;
            for (Term part : parts) measure(shortest + part.shortest, longest + part.longest);
        }

        Step compile(Program program, Step next) {
            for (int i = parts.size() - 1; i >= 0; i--) next = parts.get(i).compile(program, next);
            return next;
        }

        boolean addStarts(List<CharSet> starts) {
            for (Term part : parts) {
                if (!part.addStarts(starts)) return false;
            }
            return true;
        }
    }

    static final class Choice extends Term {
        private final List<Term> ways;

        Choice(List<Term> ways) {
            this.ways = ways;
            shortest = UNBOUNDED;
            for (Term way : ways) measure(Math.min(shortest, way.shortest), Math.max(longest, way.longest));
        }

        Step compile(Program program, Step next) {
            Step rest = ways.get(ways.size() - 1).compile(program, next);
            for (int i = ways.size() - 2; i >= 0; i--)
                rest = program.choice(ways.get(i), ways.get(i).compile(program, next), rest);
            return rest;
        }

        boolean addStarts(List<CharSet> starts) {
            boolean empty = false;
            for (Term way : ways) empty |= way.addStarts(starts);
            return empty;
        }
    }

    static final class Group extends Term {
        private final int number;
        private final Term body;

        Group(int number, Term body) {
            this.number = number;
            this.body = body;
            measure(body.shortest, body.longest);
        }

        Step compile(Program program, Step next) {
            Step close = program.add(Step.CLOSE, number, next);
            close.opening = program.registers++;
            return program.add(Step.OPEN, close.opening, body.compile(program, close));
        }

        boolean addStarts(List<CharSet> starts) {
            return body.addStarts(starts);
        }
    }

    /** An atomic group, or a look ahead or behind: matched on its own, and never backtracked into. */
    static final class Isolated extends Term {
        private final int kind;
        private final boolean negated;
        private final Term body;

        Isolated(int kind, boolean negated, Term body) {
            this.kind = kind;
            this.negated = negated;
            this.body = body;
            if (kind == Step.ATOMIC) measure(body.shortest, body.longest);
        }

        Step compile(Program program, Step next) {
            Step step = program.add(kind, 0, next);
            step.negated = negated;
            step.min = (int) body.shortest;
            step.max = (int) body.longest;
            step.other = program.nested(
                    body, program.add(kind == Step.BEHIND ? Step.RETURN_AT_TARGET : Step.RETURN, 0, null));
            return step;
        }

        boolean addStarts(List<CharSet> starts) {
            return kind != Step.ATOMIC || body.addStarts(starts);
        }
    }

    static final class Repeat extends Term {
        private final Term body;
        private final int min;
        private final int max;
        private final int greed;

        Repeat(Term body, int min, int max, int greed) {
            this.body = body;
            this.min = min;
            this.max = max;
            this.greed = greed;
            measure(body.shortest * min, body.longest * max);
        }

        Step compile(Program program, Step next) {
            if (body instanceof Leaf leaf && leaf.set != null) {
                Step run = counted(program.add(Step.RUN, 0, next));
                run.set = leaf.set;
                return run;
            }
            if (greed == Step.POSSESSIVE)
                return new Isolated(Step.ATOMIC, false, new Repeat(body, min, max, Step.GREEDY)).compile(program, next);
            if (min == 0 && max == 1) {
                Step once = body.compile(program, next);
                return greed == Step.GREEDY ? program.choice(body, once, next) : program.choice(null, next, once);
            }
            Step loop = counted(program.add(Step.LOOP, program.registers, next));
            program.registers += 2;
            if (max == UNBOUNDED && greed == Step.GREEDY && program.mayMemoize) loop.memo = program.memos++;
            loop.other = program.nested(body, loop);
            return program.add(Step.ENTER_LOOP, loop.operand, loop);
        }

        private Step counted(Step step) {
            step.min = min;
            step.max = max;
            step.greed = greed;
            return step;
        }

        boolean addStarts(List<CharSet> starts) {
            return body.addStarts(starts) || min == 0;
        }
    }
}
