package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;
import seaglass.Machine;

/** Parks threads, each of which has at most one permit. */
public class LockSupport {
    private LockSupport() {}

    public static void unpark(Thread thread) {
        if (thread != null) thread.waits().unpark();
    }

    public static void park() { parkNanos(Machine.FOREVER); }
    public static void park(Object blocker) { parkNanos(blocker, Machine.FOREVER); }
    public static void parkUntil(long deadline) { parkUntil(null, deadline); }
    public static Object getBlocker(Thread thread) { return thread.waits().blocker; }
    public static void setCurrentBlocker(Object blocker) { Thread.currentThread().waits().blocker = blocker; }

    public static void parkNanos(long nanos) {
        Thread thread = Thread.currentThread();
        if (nanos > 0) thread.waits().park(thread, nanos);
    }

    public static void parkNanos(Object blocker, long nanos) {
        setCurrentBlocker(blocker);
        parkNanos(nanos);
        setCurrentBlocker(null);
    }

    public static void parkUntil(Object blocker, long deadline) {
        long now = System.currentTimeMillis();
        parkNanos(blocker, deadline <= now ? 1 : TimeUnit.MILLISECONDS.toNanos(deadline - now));
    }
}
