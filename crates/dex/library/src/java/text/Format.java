package java.text;

import java.io.Serializable;

/** Turns objects into text and back. */
public abstract class Format implements Serializable, Cloneable {
    protected Format() {}

    public abstract StringBuffer format(Object value, StringBuffer out, FieldPosition field);
    public abstract Object parseObject(String text, ParsePosition position);

    public final String format(Object value) {
        return format(value, new StringBuffer(), new FieldPosition(0)).toString();
    }

    public Object parseObject(String text) throws ParseException {
        return parseOrThrow(text, "Format.parseObject(String) failed");
    }

    final Object parseOrThrow(String text, String complaint) throws ParseException {
        ParsePosition position = new ParsePosition(0);
        Object value = parseObject(text, position);
        if (position.index == 0) throw new ParseException(complaint, position.errorIndex);
        return value;
    }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Names a part of formatted text. */
    public static class Field implements Serializable {
        private final String name;

        protected Field(String name) { this.name = name; }

        protected String getName() { return name; }
        @Override public String toString() { return getClass().getName() + "(" + name + ")"; }
    }
}
