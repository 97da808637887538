package seaglass;

/** What a thread needs to sleep, park and be interrupted. */
public final class Waits {
    private static final int PERMIT = Memory.fieldOffset(Waits.class, "permit");

    /** The machine's number for the thread, or zero until it runs. */
    public volatile int number;
    public volatile Object blocker;
    /** Null while the thread does not wait. */
    public volatile Thread.State state;
    private volatile int permit;

    public void wake() {
        if (number != 0) Machine.wake(number);
    }

    public void unpark() {
        if (Memory.compareAndSetInt(this, PERMIT, 0, 1) && state != null) wake();
    }

    public void park(Thread thread, long nanos) {
        if (permit == 0) pause(thread, nanos, true);
        permit = 0;
    }

    /** Sleeps until the time passes or the thread is interrupted, or gets a permit if that is wanted. */
    public void pause(Thread thread, long nanos, boolean wantsPermit) {
        boolean isTimed = nanos != Machine.FOREVER;
        long start = isTimed ? Machine.nanoTime() : 0;
        state = isTimed || !wantsPermit ? Thread.State.TIMED_WAITING : Thread.State.WAITING;
        for (long left = nanos; left > 0 && !(wantsPermit && permit != 0) && !thread.hasInterrupt(this); ) {
            Machine.sleep(left);
            if (isTimed) left = nanos - (Machine.nanoTime() - start);
        }
        state = null;
    }
}
