package java.nio.charset;

/** What a coder does with input that it cannot convert. */
public class CodingErrorAction {
    public static final CodingErrorAction IGNORE = new CodingErrorAction("IGNORE");
    public static final CodingErrorAction REPLACE = new CodingErrorAction("REPLACE");
    public static final CodingErrorAction REPORT = new CodingErrorAction("REPORT");

    private final String name;

    private CodingErrorAction(String name) { this.name = name; }

    @Override public String toString() { return name; }

    static CodingErrorAction check(CodingErrorAction action) {
        if (action == null) throw new IllegalArgumentException("Null action");
        return action;
    }
}
