package java.lang;

/** Ends a thread without a report. */
public class ThreadDeath extends Error {
    public ThreadDeath() {}
}
