package java.lang;

import java.util.HashMap;
import java.util.Map;
import seaglass.Machine;
import seaglass.Memory;
import seaglass.Waits;

/** A thread of the system. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    @FunctionalInterface
    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    private static final int INTERRUPTED = Memory.fieldOffset(Thread.class, "interrupted");
    private static final Object NUMBERING = new Object();
    private static long lastId;
    private static int unnamed;
    private static volatile UncaughtExceptionHandler defaultHandler;

    private final Waits waits = new Waits();
    private final long id;
    private final long stackSize;
    private volatile String name;
    private volatile boolean interrupted;
    private volatile boolean started;
    private volatile boolean ended;
    private volatile UncaughtExceptionHandler handler;
    private Runnable target;
    private ThreadGroup group;
    private ClassLoader contextClassLoader;
    private int priority = NORM_PRIORITY;
    private boolean daemon;
    ThreadLocal.Table locals;

    public Thread() { this(null, null, nextName()); }
    public Thread(Runnable target) { this(null, target, nextName()); }
    public Thread(String name) { this(null, null, name); }
    public Thread(Runnable target, String name) { this(null, target, name); }
    public Thread(ThreadGroup group, Runnable target) { this(group, target, nextName()); }
    public Thread(ThreadGroup group, String name) { this(group, null, name); }
    public Thread(ThreadGroup group, Runnable target, String name) { this(group, target, name, 0); }

    public Thread(ThreadGroup group, Runnable target, String name, long stackSize) {
        this(group, target, name, stackSize, true);
    }

    public Thread(ThreadGroup group, Runnable target, String name, long stackSize, boolean inheritThreadLocals) {
        if (name == null) throw new NullPointerException("name cannot be null");
        Thread parent = currentThread();
        this.name = name;
        this.target = target;
        this.stackSize = stackSize;
        this.group = group != null ? group : parent.group;
        daemon = parent.daemon;
        priority = Math.min(parent.priority, this.group.getMaxPriority());
        contextClassLoader = parent.contextClassLoader;
        if (inheritThreadLocals && parent.locals != null) locals = parent.locals.inherited();
        id = nextId();
    }

    /** The main thread's. */
    private Thread(ThreadGroup group) {
        this.group = group;
        name = "main";
        stackSize = 0;
        id = nextId();
        contextClassLoader = ClassLoader.getSystemClassLoader();
        started = true;
    }

    private static String nextName() {
        synchronized (NUMBERING) {
            return "Thread-".concat(Integer.toString(unnamed++));
        }
    }

    private static long nextId() {
        synchronized (NUMBERING) {
            return ++lastId;
        }
    }

    public static native Thread currentThread();
    public static native boolean holdsLock(Object object);
    private static native int becomeMain(Thread thread);
    private static native void spawn(Thread thread, boolean daemon, long stackSize);
    private static native boolean awaitNotice(Object object, long nanos, int flag);
    private static native boolean isContending(int number);
    private static native void giveWay();

    /** The machine calls this when the main thread first asks for its object. */
    private static void adoptMain() {
        Thread main = new Thread(ThreadGroup.MAIN);
        main.waits.number = becomeMain(main);
        main.group.add(main);
    }

    /** The machine calls this if {@code main} throws. Says whether it was dealt with, or is left to the host. */
    private static boolean offerToHandler(Throwable thrown, boolean othersGoOn) {
        Thread main = currentThread();
        if (main.handler == null && defaultHandler == null && !othersGoOn) return false;
        main.getUncaughtExceptionHandler().uncaughtException(main, thrown);
        return true;
    }

    /** And this when {@code main} is over. */
    private static void endMain() { currentThread().end(); }

    /** And this on a new thread. */
    private void runToEnd(int number) {
        waits.number = number;
        try {
            run();
        } catch (Throwable thrown) {
            getUncaughtExceptionHandler().uncaughtException(this, thrown);
        } finally {
            end();
        }
    }

    private synchronized void end() {
        group.remove(this);
        target = null;
        locals = null;
        ended = true;
        notifyAll();
    }

    public synchronized void start() {
        if (started) throw new IllegalThreadStateException();
        started = true;
        group.add(this);
        try {
            spawn(this, daemon, stackSize);
        } catch (OutOfMemoryError refused) {
            group.remove(this);
            started = false;
            throw refused;
        }
    }

    @Override public void run() {
        if (target != null) target.run();
    }

    public final Waits waits() { return waits; }
    /** The flag itself, whatever a subclass says. The parameter keeps guests from calling this. */
    public final boolean hasInterrupt(Waits waits) { return interrupted; }

    public void interrupt() {
        interrupted = true;
        waits.wake();
    }

    public boolean isInterrupted() { return interrupted; }

    public static boolean interrupted() {
        Thread thread = currentThread();
        if (!thread.interrupted) return false;
        thread.interrupted = false;
        return true;
    }

    static long nanos(long millis, int nanos) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (nanos < 0 || nanos > 999_999) throw new IllegalArgumentException("nanosecond timeout value out of range");
        return millis >= Long.MAX_VALUE / 1_000_000 ? Machine.FOREVER : millis * 1_000_000 + nanos;
    }

    static void waitOn(Object object, long nanos) throws InterruptedException {
        Waits waits = currentThread().waits;
        waits.state = nanos == Machine.FOREVER ? State.WAITING : State.TIMED_WAITING;
        try {
            if (!awaitNotice(object, nanos, INTERRUPTED) && interrupted()) throw new InterruptedException();
        } finally {
            waits.state = null;
        }
    }

    public static void yield() { giveWay(); }
    public static void onSpinWait() {}
    public static void sleep(long millis) throws InterruptedException { sleep(millis, 0); }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        Thread thread = currentThread();
        thread.waits.pause(thread, nanos(millis, nanos), false);
        if (interrupted()) throw new InterruptedException("sleep interrupted");
    }

    public final void join() throws InterruptedException { join(0, 0); }
    public final void join(long millis) throws InterruptedException { join(millis, 0); }

    public final synchronized void join(long millis, int nanos) throws InterruptedException {
        long time = nanos(millis, nanos), start = Machine.nanoTime();
        for (long left = time == 0 ? Machine.FOREVER : time; left > 0 && isAlive(); ) {
            waitOn(this, left);
            if (left != Machine.FOREVER) left = time - (Machine.nanoTime() - start);
        }
    }

    public final boolean isAlive() { return started && !ended; }

    public State getState() {
        if (!isAlive()) return started ? State.TERMINATED : State.NEW;
        State state = waits.state;
        return isContending(waits.number) ? State.BLOCKED : state != null ? state : State.RUNNABLE;
    }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
        this.priority = Math.min(priority, group.getMaxPriority());
    }

    public final void setName(String name) {
        if (name == null) throw new NullPointerException("name cannot be null");
        this.name = name;
    }

    public final void setDaemon(boolean daemon) {
        if (isAlive()) throw new IllegalThreadStateException();
        this.daemon = daemon;
    }

    public final int getPriority() { return priority; }
    public final String getName() { return name; }
    public final boolean isDaemon() { return daemon; }
    public final ThreadGroup getThreadGroup() { return ended ? null : group; }
    public long getId() { return id; }
    public final void checkAccess() {}
    public ClassLoader getContextClassLoader() { return contextClassLoader; }
    public void setContextClassLoader(ClassLoader loader) { contextClassLoader = loader; }
    public static int activeCount() { return currentThread().group.activeCount(); }
    public static int enumerate(Thread[] threads) { return currentThread().group.enumerate(threads); }
    public static void dumpStack() { new Exception("Stack trace").printStackTrace(); }

    /** Only the current thread's can be had; that of another is empty. */
    public StackTraceElement[] getStackTrace() {
        return this == currentThread() ? new Throwable().getStackTrace() : new StackTraceElement[0];
    }

    public static Map<Thread, StackTraceElement[]> getAllStackTraces() {
        currentThread();
        Map<Thread, StackTraceElement[]> traces = new HashMap<>();
        for (Thread thread : ThreadGroup.SYSTEM.threads(true)) traces.put(thread, thread.getStackTrace());
        return traces;
    }

    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() { return defaultHandler; }

    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
        // The machine looks for a handler only if the main thread has an object.
        currentThread();
        defaultHandler = handler;
    }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler != null ? handler : getThreadGroup();
    }

    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }
    public final void stop() { throw new UnsupportedOperationException("Thread.stop is not supported"); }
    public final void suspend() { throw new UnsupportedOperationException("Thread.suspend is not supported"); }
    public final void resume() { throw new UnsupportedOperationException("Thread.resume is not supported"); }
    @Override protected Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }

    @Override public String toString() {
        return "Thread[" + name + "," + priority + "," + (ended ? "" : group.getName()) + "]";
    }
}
