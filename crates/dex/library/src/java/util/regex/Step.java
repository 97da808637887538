package java.util.regex;

/** An instruction of a compiled pattern. {@link Engine} says what each kind does. */
final class Step {
    static final int ACCEPT = 0;
    static final int CHARACTER = 1;
    static final int SET = 2;
    static final int RUN = 3;
    static final int CHOICE = 4;
    static final int OPEN = 5;
    static final int CLOSE = 6;
    static final int ANCHOR = 7;
    static final int REFERENCE = 8;
    static final int ENTER_LOOP = 9;
    static final int LOOP = 10;
    static final int ATOMIC = 11;
    static final int AHEAD = 12;
    static final int BEHIND = 13;
    /** End the bodies of the three kinds above. */
    static final int RETURN = 14;
    static final int RETURN_AT_TARGET = 15;
    static final int GRAPHEME = 16;

    static final int GREEDY = 0;
    static final int LAZY = 1;
    static final int POSSESSIVE = 2;

    final int kind;
    /** Its index in the program. */
    int number;
    Step next;
    /** A choice's second way, or the body of a loop or of an assertion. */
    Step other;
    /** A character, an anchor's letter, a group or a register. */
    int operand;
    /** For the end of a group: the register that holds where it began. */
    int opening;
    int flags;
    CharSet set;
    int min;
    int max;
    int greed;
    boolean negated;
    /** For a loop whose outcome depends on the position alone: which set records where it was tried. Else -1. */
    int memo = -1;

    Step(int kind) {
        this.kind = kind;
    }
}
