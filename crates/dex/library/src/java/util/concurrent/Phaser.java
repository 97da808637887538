package java.util.concurrent;

/** A phaser without a parent. A negative phase means that it has terminated. */
public class Phaser {
    private final Object lock = new Object();
    private volatile int phase;
    private volatile int parties;
    private volatile int arrived;

    public Phaser() {}

    public Phaser(int parties) {
        if (parties >>> 16 != 0) throw new IllegalArgumentException("Illegal number of parties");
        this.parties = parties;
    }

    public int register() {
        return bulkRegister(1);
    }

    public int bulkRegister(int count) {
        if (count < 0) throw new IllegalArgumentException();
        synchronized (lock) {
            if (phase >= 0) parties += count;
            return phase;
        }
    }

    private int arrive(boolean leaving) {
        synchronized (lock) {
            int current = phase;
            if (current < 0) return current;
            if (arrived == parties)
                throw new IllegalStateException("Attempted arrival of unregistered party for " + this);
            if (leaving) {
                parties--;
            } else {
                arrived++;
            }
            if (arrived < parties) return current;
            boolean last = onAdvance(current, parties);
            arrived = 0;
            phase = (current + 1) & Integer.MAX_VALUE | (last ? Integer.MIN_VALUE : 0);
            lock.notifyAll();
            return current;
        }
    }

    public int arrive() {
        return arrive(false);
    }

    public int arriveAndDeregister() {
        return arrive(true);
    }

    public int arriveAndAwaitAdvance() {
        return awaitAdvance(arrive(false));
    }

    public int awaitAdvance(int current) {
        if (current < 0) return current;
        synchronized (lock) {
            Monitors.awaitUninterruptibly(lock, () -> phase != current);
            return phase;
        }
    }

    public int awaitAdvanceInterruptibly(int current) throws InterruptedException {
        if (current < 0) return current;
        synchronized (lock) {
            while (phase == current) lock.wait();
            return phase;
        }
    }

    public int awaitAdvanceInterruptibly(int current, long timeout, TimeUnit unit)
            throws InterruptedException, TimeoutException {
        if (current < 0) return current;
        synchronized (lock) {
            if (!Monitors.await(lock, unit.toNanos(timeout), () -> phase != current)) throw new TimeoutException();
            return phase;
        }
    }

    public void forceTermination() {
        synchronized (lock) {
            phase |= Integer.MIN_VALUE;
            lock.notifyAll();
        }
    }

    protected boolean onAdvance(int finished, int registered) {
        return registered == 0;
    }

    public final int getPhase() {
        return phase;
    }

    public int getRegisteredParties() {
        return parties;
    }

    public int getArrivedParties() {
        return arrived;
    }

    public int getUnarrivedParties() {
        return parties - arrived;
    }

    public boolean isTerminated() {
        return phase < 0;
    }

    public String toString() {
        return super.toString() + "[phase = " + phase + " parties = " + parties + " arrived = " + arrived + "]";
    }
}
