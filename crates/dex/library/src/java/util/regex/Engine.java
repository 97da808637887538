package java.util.regex;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Runs a program by backtracking. The ways not yet tried are on a stack in the heap, so the length of the text does
 * not touch the thread's stack; only assertions within assertions recurse.
 *
 * <p>A frame has three ints: a step's number, a position and a detail of that step; or the complement of a register's
 * number and the value to put back in it.
 */
final class Engine {
    private static final int FRAME = 3;
    private static final int FAILED = -1;

    final Program program;
    final int[] registers;
    CharSequence text;
    /** The region. */
    int from;
    int to;
    boolean transparent;
    boolean anchoring = true;
    /** Where {@code \G} matches. */
    int previousEnd;
    boolean hitEnd;
    boolean requireEnd;

    private int[] stack = new int[8 * FRAME];
    private int top;
    private boolean wholeRegion;
    /** Where a look behind must end. */
    private int target;
    /** For some loops, the positions, counted from {@code origin}, where another round has been tried. */
    private final BitSet[] tried;
    private int origin;

    Engine(Program program) {
        this.program = program;
        registers = new int[program.registers];
        tried = new BitSet[program.memos];
        for (int i = 0; i < tried.length; i++) tried[i] = new BitSet();
    }

    private void prepare(int start, boolean whole) {
        Arrays.fill(registers, -1);
        for (BitSet positions : tried) positions.clear();
        hitEnd = requireEnd = false;
        origin = start;
        wholeRegion = whole;
        top = 0;
    }

    boolean matchAtStart(boolean whole) {
        prepare(from, whole);
        return attempt(from);
    }

    boolean search(int start) {
        prepare(start, false);
        if (program.first.kind == Step.ANCHOR && program.first.operand == 'A') return attempt(start);
        CharSet starts = program.starts;
        for (int position = start; position < to;) {
            int c = pointAt(position, to);
            if ((starts == null || starts.test(c)) && attempt(position)) return true;
            position += Character.charCount(c);
        }
        hitEnd = true;
        return starts == null && attempt(to);
    }

    private boolean attempt(int start) {
        int end = run(program.first, start, to);
        if (end == FAILED) return false;
        registers[0] = start;
        registers[1] = end;
        return true;
    }

    private int pointAt(int position, int limit) {
        char c = text.charAt(position);
        if (c < Character.MIN_HIGH_SURROGATE || position + 1 >= limit) return c;
        return Character.codePointAt(text, position);
    }

    /** The position after one member of a set. */
    private int over(CharSet set, int position, int limit) {
        if (position >= limit) {
            hitEnd = true;
            return FAILED;
        }
        int c = pointAt(position, limit);
        return set.test(c) ? position + Character.charCount(c) : FAILED;
    }

    private int before(int position, int floor) {
        position--;
        return position > floor && Character.isLowSurrogate(text.charAt(position))
                        && Character.isHighSurrogate(text.charAt(position - 1))
                ? position - 1
                : position;
    }

    private void push(int code, int position, int detail) {
        if (top == stack.length) stack = Arrays.copyOf(stack, top * 2);
        stack[top] = code;
        stack[top + 1] = position;
        stack[top + 2] = detail;
        top += FRAME;
    }

    private void assign(int register, int value) {
        push(~register, registers[register], 0);
        registers[register] = value;
    }

    /** Returns where the match ends, or {@code FAILED} with the registers as they were. */
    private int run(Step step, int position, int limit) {
        int base = top;
        while (true) {
            Step next = step.next;
            switch (step.kind) {
                case Step.CHARACTER -> {
                    if (position >= limit) hitEnd = true;
                    position = position < limit && text.charAt(position) == step.operand ? position + 1 : FAILED;
                }
                case Step.SET -> position = over(step.set, position, limit);
                case Step.RUN -> position = repeatSet(step, position, limit);
                case Step.CHOICE -> {
                    if (step.set != null && over(step.set, position, limit) == FAILED) {
                        next = step.other;
                    } else {
                        push(step.number, position, 0);
                    }
                }
                case Step.OPEN -> assign(step.operand, position);
                case Step.CLOSE -> {
                    assign(2 * step.operand, registers[step.opening]);
                    assign(2 * step.operand + 1, position);
                }
                case Step.ANCHOR -> position = holds(step, position) ? position : FAILED;
                case Step.REFERENCE -> position = repeatGroup(step, position, limit);
                case Step.GRAPHEME -> position = grapheme(position, limit);
                case Step.ENTER_LOOP -> {
                    assign(step.operand, 0);
                    assign(step.operand + 1, -1);
                }
                case Step.LOOP -> next = loop(step, position);
                case Step.ATOMIC, Step.AHEAD, Step.BEHIND -> position = isolated(step, position, limit);
                default -> {
                    if (step.kind == Step.ACCEPT ? !wholeRegion || position == to
                                                 : step.kind == Step.RETURN || position == target)
                        return position;
                    position = FAILED;
                }
            }
            while (position == FAILED) {
                if (top == base) return FAILED;
                top -= FRAME;
                int code = stack[top];
                if (code < 0) {
                    registers[~code] = stack[top + 1];
                    continue;
                }
                step = program.steps[code];
                position = stack[top + 1];
                next = step.next;
                if (step.kind == Step.RUN) {
                    position = retrySet(step, position, stack[top + 2], limit);
                } else if (step.kind == Step.CHOICE) {
                    next = step.other;
                } else if (step.greed == Step.LAZY) {
                    next = enterRound(step, position);
                }
            }
            step = next;
        }
    }

    private int repeatSet(Step step, int position, int limit) {
        int count = 0;
        for (; count < step.min; count++) {
            if ((position = over(step.set, position, limit)) == FAILED) return FAILED;
        }
        if (step.greed == Step.LAZY) {
            if (count < step.max) push(step.number, position, count);
            return position;
        }
        int floor = position;
        for (int further; count < step.max && (further = over(step.set, position, limit)) != FAILED; count++)
            position = further;
        if (step.greed == Step.GREEDY && position > floor) push(step.number, position, floor);
        return position;
    }

    /** Takes one more character if lazy, where the detail is the count; or gives one back, down to the detail. */
    private int retrySet(Step step, int position, int detail, int limit) {
        if (step.greed == Step.LAZY) {
            position = over(step.set, position, limit);
            if (position != FAILED && detail + 1 < step.max) push(step.number, position, detail + 1);
            return position;
        }
        position = before(position, detail);
        if (position > detail) push(step.number, position, detail);
        return position;
    }

    /** Chooses between another round and leaving. A loop's registers are its count and where its last round began. */
    private Step loop(Step step, int position) {
        int count = registers[step.operand];
        if (position == registers[step.operand + 1] || count == step.max) return step.next;
        if (count < step.min) return enterRound(step, position);
        if (step.memo >= 0) {
            if (tried[step.memo].get(position - origin)) return step.next;
            tried[step.memo].set(position - origin);
        }
        push(step.number, position, 0);
        return step.greed == Step.LAZY ? step.next : enterRound(step, position);
    }

    private Step enterRound(Step step, int position) {
        assign(step.operand, registers[step.operand] + 1);
        assign(step.operand + 1, position);
        return step.other;
    }

    private int isolated(Step step, int position, int limit) {
        int base = top;
        int reach = step.kind != Step.ATOMIC && transparent ? text.length() : limit;
        int end = step.kind == Step.BEHIND ? lookBehind(step, position, reach) : run(step.other, position, reach);
        if (step.negated && step.kind == Step.AHEAD && position >= reach) requireEnd = true;
        // Forgets the body's other ways, but not how to undo its captures.
        int kept = base;
        for (int frame = base; frame < top; frame += FRAME) {
            if (stack[frame] >= 0) continue;
            stack[kept] = stack[frame];
            stack[kept + 1] = stack[frame + 1];
            kept += FRAME;
        }
        top = kept;
        if (step.kind == Step.ATOMIC) return end;
        return end == FAILED == step.negated ? position : FAILED;
    }

    private int lookBehind(Step step, int position, int limit) {
        int floor = transparent ? 0 : from;
        int outerTarget = target;
        target = position;
        int end = FAILED;
        for (int start = position, length = 0; length <= step.max && end == FAILED; length++) {
            if (length >= step.min) end = run(step.other, start, limit);
            if (start <= floor) break;
            start = before(start, floor);
        }
        target = outerTarget;
        return end;
    }

    private int repeatGroup(Step step, int position, int limit) {
        if (step.operand > program.groups || registers[2 * step.operand] < 0) return FAILED;
        int start = registers[2 * step.operand];
        int length = registers[2 * step.operand + 1] - start;
        if (length > limit - position) {
            hitEnd = true;
            return FAILED;
        }
        for (int i = 0; i < length; i++) {
            if (CharSet.fold(text.charAt(start + i), step.flags) != CharSet.fold(text.charAt(position + i), step.flags))
                return FAILED;
        }
        return position + length;
    }

    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type >= Character.NON_SPACING_MARK && type <= Character.COMBINING_SPACING_MARK;
    }

    /** A character with its marks, modifiers and whatever joiners attach; a flag; or CR LF. */
    private int grapheme(int position, int limit) {
        if (position >= limit) {
            hitEnd = true;
            return FAILED;
        }
        int last = pointAt(position, limit);
        int start = position;
        position += Character.charCount(last);
        while (position < limit) {
            int c = pointAt(position, limit);
            boolean flag = position == start + 2 && Math.min(c, last) >= 0x1f1e6 && Math.max(c, last) <= 0x1f1ff;
            boolean extension =
                    isMark(c) || c == 0x200d || c >= 0x1f3fb && c <= 0x1f3ff || last == 0x200d && c >= 0x2600;
            if (!(last < ' ' ? last == '\r' && c == '\n' : flag || extension)) break;
            position += Character.charCount(last = c);
        }
        return position;
    }

    static boolean isLineEnd(int c, int flags) {
        return c == '\n' || (flags & Pattern.UNIX_LINES) == 0 && (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029);
    }

    private boolean splitsLineEnd(int position, int flags) {
        return (flags & Pattern.UNIX_LINES) == 0 && position > 0 && text.charAt(position - 1) == '\r'
                && text.charAt(position) == '\n';
    }

    private boolean holds(Step anchor, int position) {
        int start = anchoring ? from : 0;
        int end = anchoring ? to : text.length();
        int flags = anchor.flags;
        switch (anchor.operand) {
            case 'A': return position == start;
            case 'G': return position == previousEnd;
            case 'b': return isWordEdge(position, flags);
            case 'B': return !isWordEdge(position, flags);
            case 'z': hitEnd |= position == end; return position == end;
            case '^':
                hitEnd |= position == end;
                return position < end
                        && (position == start
                                || isLineEnd(text.charAt(position - 1), flags) && !splitsLineEnd(position, flags));
            default:
                if (position < end) {
                    if (!isLineEnd(text.charAt(position), flags) || splitsLineEnd(position, flags)) return false;
                    if (anchor.operand == '$') return true;
                    if (position + 1 < end && !(position + 2 == end && splitsLineEnd(position + 1, flags)))
                        return false;
                }
                return hitEnd = requireEnd = true;
        }
    }

    private boolean isWordEdge(int position, int flags) {
        int start = transparent ? 0 : from;
        int end = transparent ? text.length() : to;
        if (position >= end) hitEnd = requireEnd = true;
        return (position > start && isWordAt(before(position, start), start, flags))
                != (position < end && isWordAt(position, start, flags));
    }

    /** A mark belongs to a word if the character that carries it does. */
    private boolean isWordAt(int position, int floor, int flags) {
        int c = Character.codePointAt(text, position);
        while (c >= 128 && position > floor && Character.getType(c) == Character.NON_SPACING_MARK) {
            c = Character.codePointAt(text, position = before(position, floor));
        }
        return c == '_' || Character.isLetterOrDigit(c)
                || (flags & Pattern.UNICODE_CHARACTER_CLASS) != 0 && (Character.isAlphabetic(c) || isMark(c));
    }
}
