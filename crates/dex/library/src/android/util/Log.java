package android.util;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Android's log, written to standard error as {@code priority/tag: message}. */
public final class Log {
    public static final int VERBOSE = 2, DEBUG = 3, INFO = 4, WARN = 5, ERROR = 6, ASSERT = 7;

    private Log() {}

    public static int v(String tag, String message) { return println(VERBOSE, tag, message); }
    public static int d(String tag, String message) { return println(DEBUG, tag, message); }
    public static int i(String tag, String message) { return println(INFO, tag, message); }
    public static int w(String tag, String message) { return println(WARN, tag, message); }
    public static int e(String tag, String message) { return println(ERROR, tag, message); }
    public static int wtf(String tag, String message) { return println(ASSERT, tag, message); }
    public static int v(String tag, String message, Throwable thrown) { return v(tag, withTrace(message, thrown)); }
    public static int d(String tag, String message, Throwable thrown) { return d(tag, withTrace(message, thrown)); }
    public static int i(String tag, String message, Throwable thrown) { return i(tag, withTrace(message, thrown)); }
    public static int w(String tag, String message, Throwable thrown) { return w(tag, withTrace(message, thrown)); }
    public static int e(String tag, String message, Throwable thrown) { return e(tag, withTrace(message, thrown)); }
    public static int wtf(String tag, String message, Throwable thrown) { return wtf(tag, withTrace(message, thrown)); }
    public static int w(String tag, Throwable thrown) { return w(tag, getStackTraceString(thrown)); }
    public static int wtf(String tag, Throwable thrown) { return wtf(tag, thrown.getMessage(), thrown); }
    public static boolean isLoggable(String tag, int priority) { return priority >= INFO; }

    private static String withTrace(String message, Throwable thrown) {
        return message + "\n" + getStackTraceString(thrown).stripTrailing();
    }

    public static String getStackTraceString(Throwable thrown) {
        StringWriter text = new StringWriter();
        if (thrown != null) thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    public static int println(int priority, String tag, String message) {
        String line = (priority < VERBOSE || priority > ASSERT ? '?' : "VDIWEA".charAt(priority - VERBOSE)) + "/" + tag
                + ": " + message;
        System.err.println(line);
        return line.length();
    }
}
