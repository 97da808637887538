package seaglass;

import java.util.IdentityHashMap;
import java.util.Map;

/** Stack traces. A place is a function's number above a dex pc. */
public final class Traces {
    private final StringBuilder text = new StringBuilder();
    private final Map<Throwable, Throwable> seen = new IdentityHashMap<>();
    private final boolean showsPcs;

    private Traces(boolean showsPcs) { this.showsPcs = showsPcs; }

    public static native long[] backtrace();
    public static native long[] places(Throwable throwable);
    /** What the instruction that threw was doing with null, or null if the exception was made with {@code new}. */
    public static native String nullMessage(Throwable throwable);
    public static native Class<?> owner(long place);
    /** The method's name and signature. */
    public static native String selector(long place);
    private static native String sourceFile(long place);
    private static native int line(long place);

    public static StackTraceElement element(long place) {
        String selector = selector(place);
        String name = selector.substring(0, selector.indexOf('('));
        return new StackTraceElement(owner(place).getName(), name, sourceFile(place), line(place));
    }

    public static StackTraceElement[] elements(Throwable throwable) {
        long[] places = places(throwable);
        StackTraceElement[] elements = new StackTraceElement[places.length];
        for (int i = 0; i < places.length; i++) elements[i] = element(places[i]);
        return elements;
    }

    /** For the host: the message and the trace. */
    static String[] describe(Throwable throwable) {
        return new String[] {throwable.getMessage(), format(throwable, true)};
    }

    public static String format(Throwable throwable, boolean showsPcs) {
        Traces traces = new Traces(showsPcs);
        traces.add(throwable, "", "", new StackTraceElement[0]);
        return traces.text.toString();
    }

    /** Adds a throwable and its causes, leaving out the frames that each shares with the one before. */
    private void add(Throwable throwable, String indent, String caption, StackTraceElement[] enclosing) {
        for (; throwable != null; throwable = throwable.getCause(), caption = "Caused by: ") {
            text.append(indent).append(caption);
            if (seen.put(throwable, throwable) != null) {
                text.append("[CIRCULAR REFERENCE: ").append(throwable).append("]\n");
                return;
            }
            text.append(throwable).append('\n');
            StackTraceElement[] trace = throwable.getStackTrace();
            long[] places = showsPcs ? places(throwable) : new long[0];
            int own = trace.length;
            for (int outer = enclosing.length; own > 0 && outer > 0 && trace[own - 1].equals(enclosing[--outer]); ) {
                own--;
            }
            for (int i = 0; i < own; i++) {
                text.append(indent).append("\tat ").append(trace[i]);
                if (i < places.length && !trace[i].isNativeMethod()) text.append(" pc ").append((int) places[i]);
                text.append('\n');
            }
            if (own < trace.length) text.append(indent).append("\t... ").append(trace.length - own).append(" more\n");
            for (Throwable suppressed : throwable.getSuppressed()) {
                add(suppressed, indent + "\t", "Suppressed: ", trace);
            }
            enclosing = trace;
        }
    }
}
