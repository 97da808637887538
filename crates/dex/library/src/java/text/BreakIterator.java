package java.text;

import java.util.Arrays;
import java.util.Locale;
import seaglass.Unicode;

/** Steps through the boundaries of a text. They are Unicode's default ones for every locale, as on Android. */
public abstract class BreakIterator implements Cloneable {
    public static final int DONE = -1;

    protected BreakIterator() {}

    public static BreakIterator getCharacterInstance() { return new Listed(Unicode.GRAPHEME); }
    public static BreakIterator getCharacterInstance(Locale locale) { return getCharacterInstance(); }
    public static BreakIterator getWordInstance() { return new Listed(Unicode.WORD); }
    public static BreakIterator getWordInstance(Locale locale) { return getWordInstance(); }
    public static BreakIterator getSentenceInstance() { return new Listed(Unicode.SENTENCE); }
    public static BreakIterator getSentenceInstance(Locale locale) { return getSentenceInstance(); }
    public static BreakIterator getLineInstance() { return new Listed(Unicode.LINE); }
    public static BreakIterator getLineInstance(Locale locale) { return getLineInstance(); }

    public abstract int first();
    public abstract int last();
    public abstract int next();
    public abstract int next(int count);
    public abstract int previous();
    public abstract int following(int offset);
    public abstract int current();
    public abstract CharacterIterator getText();
    public abstract void setText(CharacterIterator text);
    public void setText(String text) { setText(new StringCharacterIterator(text)); }

    public boolean isBoundary(int offset) {
        return offset == getText().getBeginIndex() ? first() == offset : following(offset - 1) == offset;
    }

    public int preceding(int offset) {
        int boundary = following(offset) == DONE ? last() : current();
        while (boundary >= offset) boundary = previous();
        return boundary;
    }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private static final class Listed extends BreakIterator {
        private final int unit;
        private CharacterIterator text = new StringCharacterIterator("");
        private int[] boundaries = {0};
        private int index;

        Listed(int unit) { this.unit = unit; }

        private int moveTo(int wanted) {
            index = Math.max(0, Math.min(wanted, boundaries.length - 1));
            return index == wanted ? current() : DONE;
        }

        @Override public int first() { return moveTo(0); }
        @Override public int last() { return moveTo(boundaries.length - 1); }
        @Override public int next() { return next(1); }
        @Override public int next(int count) { return moveTo(index + count); }
        @Override public int previous() { return next(-1); }
        @Override public int current() { return text.getBeginIndex() + boundaries[index]; }
        @Override public CharacterIterator getText() { return text; }

        @Override public int following(int offset) {
            if (offset < text.getBeginIndex() || offset > text.getEndIndex()) {
                throw new IllegalArgumentException("offset out of bounds");
            }
            int found = Arrays.binarySearch(boundaries, offset - text.getBeginIndex());
            return moveTo(found < 0 ? ~found : found + 1);
        }

        @Override public void setText(CharacterIterator given) {
            StringBuilder all = new StringBuilder();
            for (int at = given.getBeginIndex(); at < given.getEndIndex(); at++) all.append(given.setIndex(at));
            boundaries = Unicode.boundaries(all.toString(), unit);
            text = given;
            index = 0;
        }
    }
}
