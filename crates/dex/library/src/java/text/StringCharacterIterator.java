package java.text;

/** Walks a range of a string. */
public final class StringCharacterIterator implements CharacterIterator {
    private String text;
    private int begin;
    private int end;
    private int index;

    public StringCharacterIterator(String text) { this(text, 0); }
    public StringCharacterIterator(String text, int index) { this(text, 0, text.length(), index); }

    public StringCharacterIterator(String text, int begin, int end, int index) {
        if (begin < 0 || begin > end || end > text.length()) {
            throw new IllegalArgumentException("Invalid substring range");
        }
        this.text = text;
        this.begin = begin;
        this.end = end;
        setIndex(index);
    }

    public void setText(String replacement) {
        text = replacement;
        begin = index = 0;
        end = text.length();
    }

    @Override public char setIndex(int target) {
        if (target < begin || target > end) throw new IllegalArgumentException("Invalid index");
        index = target;
        return current();
    }

    @Override public char current() { return index < end ? text.charAt(index) : DONE; }
    @Override public char first() { return setIndex(begin); }
    @Override public char last() { return setIndex(Math.max(end - 1, begin)); }
    @Override public char next() { return setIndex(Math.min(index + 1, end)); }
    @Override public char previous() { return index > begin ? setIndex(index - 1) : DONE; }
    @Override public int getBeginIndex() { return begin; }
    @Override public int getEndIndex() { return end; }
    @Override public int getIndex() { return index; }
    @Override public Object clone() { return new StringCharacterIterator(text, begin, end, index); }
}
