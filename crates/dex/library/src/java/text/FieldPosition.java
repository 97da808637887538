package java.text;

/** Asks a format where it puts one field. */
public class FieldPosition {
    private final Format.Field attribute;
    private final int field;
    private int begin;
    private int end;

    public FieldPosition(int field) { this(null, field); }
    public FieldPosition(Format.Field attribute) { this(attribute, -1); }

    public FieldPosition(Format.Field attribute, int field) {
        this.attribute = attribute;
        this.field = field;
    }

    public Format.Field getFieldAttribute() { return attribute; }
    public int getField() { return field; }
    public int getBeginIndex() { return begin; }
    public int getEndIndex() { return end; }
    public void setBeginIndex(int index) { begin = index; }
    public void setEndIndex(int index) { end = index; }

    void note(int written, int from, int to) {
        if (written != field) return;
        begin = from;
        end = to;
    }
}
