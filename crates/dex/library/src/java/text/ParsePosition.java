package java.text;

/** How far parsing has come, and where it failed. */
public class ParsePosition {
    int index;
    int errorIndex = -1;

    public ParsePosition(int index) { this.index = index; }

    public int getIndex() { return index; }
    public void setIndex(int index) { this.index = index; }
    public int getErrorIndex() { return errorIndex; }
    public void setErrorIndex(int index) { errorIndex = index; }

    @Override public boolean equals(Object other) {
        return other instanceof ParsePosition that && index == that.index && errorIndex == that.errorIndex;
    }

    @Override public int hashCode() { return errorIndex << 16 | index; }

    @Override public String toString() {
        return getClass().getName() + "[index=" + index + ",errorIndex=" + errorIndex + "]";
    }

    /** Notes a failure, and gives the null that parsers return for one. */
    <T> T fail(int at) {
        errorIndex = at;
        return null;
    }
}
