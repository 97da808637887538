package java.util.concurrent;

public class CyclicBarrier {
    private final Object lock = new Object();
    private final int parties;
    private final Runnable action;
    private Round round = new Round();

    private static final class Round {
        int arrived;
        boolean broken;
    }

    public CyclicBarrier(int parties) {
        this(parties, null);
    }

    public CyclicBarrier(int parties, Runnable action) {
        if (parties <= 0) throw new IllegalArgumentException();
        this.parties = parties;
        this.action = action;
    }

    public int await() throws InterruptedException, BrokenBarrierException {
        return arrive(Monitors.FOREVER);
    }

    public int await(long timeout, TimeUnit unit)
            throws InterruptedException, BrokenBarrierException, TimeoutException {
        int index = arrive(unit.toNanos(timeout));
        if (index < 0) throw new TimeoutException();
        return index;
    }

    /** The index of arrival, or -1 if the time ran out. Whoever leaves a round unfinished breaks it. */
    private int arrive(long nanos) throws InterruptedException, BrokenBarrierException {
        synchronized (lock) {
            Round mine = round;
            if (mine.broken) throw new BrokenBarrierException();
            int index = parties - ++mine.arrived;
            try {
                Monitors.checkInterrupt();
                if (index == 0) {
                    if (action != null) action.run();
                    round = new Round();
                } else if (!Monitors.await(lock, nanos, () -> round != mine || mine.broken)) {
                    return -1;
                }
            } catch (InterruptedException interrupted) {
                if (round == mine && !mine.broken) throw interrupted;
                Thread.currentThread().interrupt();
            } finally {
                mine.broken |= round == mine;
                if (index == 0 || mine.broken) lock.notifyAll();
            }
            if (mine.broken) throw new BrokenBarrierException();
            return index;
        }
    }

    public void reset() {
        synchronized (lock) {
            round.broken = true;
            round = new Round();
            lock.notifyAll();
        }
    }

    public int getParties() {
        return parties;
    }

    public boolean isBroken() {
        synchronized (lock) {
            return round.broken;
        }
    }

    public int getNumberWaiting() {
        synchronized (lock) {
            return round.broken ? 0 : round.arrived;
        }
    }
}
