package java.text;

/** Walks text in both directions. */
public interface CharacterIterator extends Cloneable {
    char DONE = 0xffff;

    char first();
    char last();
    char current();
    char next();
    char previous();
    char setIndex(int index);
    int getBeginIndex();
    int getEndIndex();
    int getIndex();
    Object clone();
}
