package java.lang;

import java.util.ArrayList;
import java.util.List;
import seaglass.Traces;

/** A set of threads, and of other groups. */
public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    static final ThreadGroup SYSTEM = new ThreadGroup();
    static final ThreadGroup MAIN = new ThreadGroup(SYSTEM, "main");

    private final ThreadGroup parent;
    private final String name;
    private final ArrayList<Thread> threads = new ArrayList<>();
    private final ArrayList<ThreadGroup> groups = new ArrayList<>();
    private int maxPriority = Thread.MAX_PRIORITY;
    private boolean daemon;

    private ThreadGroup() {
        parent = null;
        name = "system";
    }

    public ThreadGroup(String name) { this(Thread.currentThread().getThreadGroup(), name); }

    public ThreadGroup(ThreadGroup parent, String name) {
        this.parent = parent;
        this.name = name;
        maxPriority = parent.maxPriority;
        daemon = parent.daemon;
        synchronized (parent.threads) {
            parent.groups.add(this);
        }
    }

    final void add(Thread thread) {
        synchronized (threads) {
            threads.add(thread);
        }
    }

    final void remove(Thread thread) {
        synchronized (threads) {
            int index = threads.size() - 1;
            while (index >= 0 && threads.get(index) != thread) index--;
            if (index >= 0) threads.remove(index);
        }
    }

    final List<Thread> threads(boolean recurse) {
        List<Thread> found;
        synchronized (threads) {
            found = new ArrayList<>(threads);
        }
        if (recurse) {
            for (ThreadGroup group : groups(true)) found.addAll(group.threads(false));
        }
        return found;
    }

    private List<ThreadGroup> groups(boolean recurse) {
        List<ThreadGroup> found;
        synchronized (threads) {
            found = new ArrayList<>(groups);
        }
        for (int i = 0; recurse && i < found.size(); i++) found.addAll(found.get(i).groups(false));
        return found;
    }

    private static <T> int copy(List<T> from, T[] to) {
        int count = Math.min(from.size(), to.length);
        for (int i = 0; i < count; i++) to[i] = from.get(i);
        return count;
    }

    public final String getName() { return name; }
    public final ThreadGroup getParent() { return parent; }
    public final int getMaxPriority() { return maxPriority; }
    public final boolean isDaemon() { return daemon; }
    public final void setDaemon(boolean daemon) { this.daemon = daemon; }
    public boolean isDestroyed() { return false; }
    public final void destroy() {}
    public final void checkAccess() {}

    public final boolean parentOf(ThreadGroup group) {
        return group != null && (group == this || parentOf(group.parent));
    }

    public int activeCount() { return threads(true).size(); }
    public int activeGroupCount() { return groups(true).size(); }
    public int enumerate(Thread[] list) { return enumerate(list, true); }
    public int enumerate(Thread[] list, boolean recurse) { return copy(threads(recurse), list); }
    public int enumerate(ThreadGroup[] list) { return enumerate(list, true); }
    public int enumerate(ThreadGroup[] list, boolean recurse) { return copy(groups(recurse), list); }

    public final void setMaxPriority(int priority) {
        if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY) return;
        maxPriority = parent == null ? priority : Math.min(priority, parent.maxPriority);
        for (ThreadGroup group : groups(false)) group.setMaxPriority(priority);
    }

    public final void interrupt() {
        for (Thread thread : threads(true)) thread.interrupt();
    }

    @Override public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler next = parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (next != null) {
            next.uncaughtException(thread, thrown);
        } else if (!(thrown instanceof ThreadDeath)) {
            System.err.print("Exception in thread \"" + thread.getName() + "\" " + Traces.format(thrown, true));
        }
    }

    @Override public String toString() {
        return getClass().getName() + "[name=" + name + ",maxpri=" + maxPriority + "]";
    }
}
