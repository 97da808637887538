package java.util.concurrent.locks;

import java.util.Collection;
import java.util.Objects;

/** The state of a reentrant lock: the owner's holds in its low bits, and above them the readers' holds. */
final class LockState extends AbstractQueuedSynchronizer {
    final boolean fair;
    /** One read hold. */
    private final int readUnit;
    private transient ThreadLocal<int[]> ownReads;

    LockState(boolean fair, boolean withReaders) {
        this.fair = fair;
        readUnit = withReaders ? 1 << 16 : Integer.MIN_VALUE;
        readResolve();
    }

    /** A lock that is read from a stream is free. */
    private Object readResolve() {
        setState(0);
        if (readUnit > 0) ownReads = ThreadLocal.withInitial(() -> new int[1]);
        return this;
    }

    private int writesIn(int state) {
        return state & (readUnit - 1);
    }

    boolean isWriteLocked() {
        return writesIn(getState()) != 0;
    }

    int writeHolds() {
        return isHeldExclusively() ? writesIn(getState()) : 0;
    }

    int readHolds() {
        return ownReads.get()[0];
    }

    int readers() {
        return getState() >>> 16;
    }

    Thread owner() {
        return isWriteLocked() ? getExclusiveOwnerThread() : null;
    }

    protected boolean isHeldExclusively() {
        return getExclusiveOwnerThread() == Thread.currentThread();
    }

    boolean tryWrite(int holds, boolean inTurn) {
        int state = getState();
        if (state == 0) {
            if (inTurn && hasQueuedPredecessors() || !compareAndSetState(0, holds)) return false;
            setExclusiveOwnerThread(Thread.currentThread());
            return true;
        }
        if (!isHeldExclusively()) return false;
        if (writesIn(state + holds) == 0) throw new Error("Maximum lock count exceeded");
        setState(state + holds);
        return true;
    }

    /** A thread that holds the lock already never waits its turn, as that would deadlock. */
    boolean tryRead(boolean inTurn) {
        int[] own = ownReads.get();
        boolean owner = isHeldExclusively();
        if (inTurn && own[0] == 0 && !owner && (fair ? hasQueuedPredecessors() : isExclusiveWaiterFirst()))
            return false;
        while (true) {
            int state = getState();
            if (writesIn(state) != 0 && !owner) return false;
            if (state >>> 16 == 0xffff) throw new Error("Maximum lock count exceeded");
            if (compareAndSetState(state, state + readUnit)) break;
        }
        own[0]++;
        return true;
    }

    protected boolean tryAcquire(int holds) {
        return tryWrite(holds, fair);
    }

    protected boolean tryRelease(int holds) {
        if (!isHeldExclusively()) throw new IllegalMonitorStateException();
        int state = getState() - holds;
        if (writesIn(state) == 0) setExclusiveOwnerThread(null);
        setState(state);
        return writesIn(state) == 0;
    }

    protected int tryAcquireShared(int unused) {
        return tryRead(true) ? 1 : -1;
    }

    protected boolean tryReleaseShared(int unused) {
        int[] own = ownReads.get();
        if (own[0] == 0)
            throw new IllegalMonitorStateException("attempt to unlock read lock, not locked by current thread");
        own[0]--;
        while (true) {
            int state = getState();
            if (compareAndSetState(state, state - readUnit)) return state == readUnit;
        }
    }

    Collection<Thread> waitingOn(Condition condition) {
        if (Objects.requireNonNull(condition) instanceof ConditionObject own) return getWaitingThreads(own);
        throw new IllegalArgumentException("not owner");
    }

    String describeOwner() {
        Thread owner = owner();
        return owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]";
    }
}
