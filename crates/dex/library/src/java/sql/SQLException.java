package java.sql;

import java.util.Objects;

/** A database failed. */
public class SQLException extends Exception {
    private final String state;
    private final int code;
    private SQLException next;

    public SQLException() { this((String) null); }
    public SQLException(String reason) { this(reason, null, 0); }
    public SQLException(String reason, String state) { this(reason, state, 0); }
    public SQLException(Throwable cause) { this(Objects.toString(cause, null), cause); }
    public SQLException(String reason, Throwable cause) { this(reason, null, 0, cause); }
    public SQLException(String reason, String state, Throwable cause) { this(reason, state, 0, cause); }

    public SQLException(String reason, String state, int code, Throwable cause) {
        this(reason, state, code);
        initCause(cause);
    }

    public SQLException(String reason, String state, int code) {
        super(reason);
        this.state = state;
        this.code = code;
    }

    public String getSQLState() { return state; }
    public int getErrorCode() { return code; }
    public SQLException getNextException() { return next; }

    public void setNextException(SQLException last) {
        if (next == null) next = last;
        else next.setNextException(last);
    }
}
