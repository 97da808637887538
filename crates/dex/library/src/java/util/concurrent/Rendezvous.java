package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;

/** Pairs threads of two kinds, in the order of their arrival, and swaps what they bring. */
final class Rendezvous {
    /** What {@link #meet} returns if nobody came in time. */
    static final Object NOBODY = new Object();

    /** All of one kind. */
    private final ArrayDeque<Party> waiting = new ArrayDeque<>();

    private static final class Party {
        final Thread thread = Thread.currentThread();
        int kind;
        Object offered;
        volatile Object received = NOBODY;
    }

    /** Waits for a party of the {@code wanted} kind. An interrupt ends the wait, and stays set. */
    Object meet(int kind, int wanted, Object offered, long nanos) {
        Party self = new Party();
        self.kind = kind;
        self.offered = offered;
        synchronized (this) {
            if (!waiting.isEmpty() && waiting.peek().kind == wanted) {
                Party other = waiting.poll();
                other.received = offered;
                LockSupport.unpark(other.thread);
                return other.offered;
            }
            if (nanos <= 0) return NOBODY;
            waiting.add(self);
        }
        for (long start = System.nanoTime(), waited = 0; self.received == NOBODY; waited = System.nanoTime() - start) {
            if (waited >= nanos || self.thread.isInterrupted()) {
                synchronized (this) {
                    waiting.remove(self);
                    break;
                }
            }
            if (nanos == Monitors.FOREVER) {
                LockSupport.park();
            } else {
                LockSupport.parkNanos(nanos - waited);
            }
        }
        return self.received;
    }

    Object meetInterruptibly(int kind, int wanted, Object offered, long nanos) throws InterruptedException {
        Monitors.checkInterrupt();
        Object received = meet(kind, wanted, offered, nanos);
        if (received == NOBODY) Monitors.checkInterrupt();
        return received;
    }
}
