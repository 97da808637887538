package checks;

import static checks.MachineChecks.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/** Monitors, waiting, interruption, thread states and thread-local variables. */
public class ThreadChecks {
    static final Object LOCK = new Object();
    static int count;
    static int turn;
    volatile int word;
    volatile String text;

    static class Slow {
        static final int VALUE;

        static {
            for (int i = 0; i < 50; i++) Thread.yield();
            VALUE = ++count;
        }
    }

    interface Work { void run(int number) throws Exception; }

    static Thread start(Work work, int number) {
        Thread thread = new Thread(() -> {
            try {
                work.run(number);
            } catch (Exception thrown) {
                System.out.println(thrown + " " + Thread.currentThread().isInterrupted());
            }
        });
        thread.start();
        return thread;
    }

    static void together(int threads, Work work) throws InterruptedException {
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < threads; i++) started.add(start(work, i));
        for (Thread thread : started) thread.join();
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void interrupt(Work work, Thread.State state) throws InterruptedException {
        Thread thread = start(work, 0);
        await(thread, state);
        thread.interrupt();
        thread.join();
        System.out.println(thread.getState());
    }

    public static void main(String[] args) throws Exception {
        together(4, number -> turn = Slow.VALUE);
        System.out.println("initialized " + turn + " " + count);

        // Hashing a lock while others hold it must neither lose the hash nor break the lock.
        Object[] locks = new Object[40];
        int[] counts = new int[locks.length];
        Arrays.setAll(locks, index -> new Object());
        Set<Integer> hashes = ConcurrentHashMap.newKeySet();
        together(4, number -> {
            for (int i = 0; i < 1120; i++) {
                Object lock = locks[i % locks.length];
                if (i % 7 == number) hashes.add(lock.hashCode());
                synchronized (lock) {
                    synchronized (lock) {
                        counts[i % locks.length] += new int[] {1, 2}.clone()[0];
                    }
                    if (i % 100 == 0) Thread.yield();
                }
            }
        });
        System.out.println(Arrays.stream(counts).sum() + " " + hashes.size());

        turn = 0;
        together(3, number -> {
            for (int i = 0; i < 100; i++) {
                synchronized (LOCK) {
                    synchronized (LOCK) {
                        while (turn % 3 != number) LOCK.wait();
                    }
                    turn++;
                    LOCK.notifyAll();
                }
            }
        });
        System.out.println("turns " + turn);

        interrupt(number -> { synchronized (LOCK) { LOCK.wait(); } }, Thread.State.WAITING);
        interrupt(number -> Thread.sleep(100_000), Thread.State.TIMED_WAITING);
        interrupt(number -> { while (!Thread.interrupted()) LockSupport.park(); }, Thread.State.WAITING);
        Thread blocked;
        synchronized (LOCK) {
            blocked = start(number -> { synchronized (LOCK) { System.out.println("entered"); } }, 0);
            await(blocked, Thread.State.BLOCKED);
            System.gc();
            System.out.println("blocked");
        }
        blocked.join();
        show("notify unowned", () -> { LOCK.notify(); return null; });
        show("timed wait", () -> { synchronized (LOCK) { LOCK.wait(1); return Thread.holdsLock(LOCK); } });
        show("start twice", () -> { blocked.start(); return null; });
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();

        ThreadLocal<Integer> own = ThreadLocal.withInitial(() -> 1);
        InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
        own.set(2);
        inherited.set("parent");
        for (int i = 0; i < 100; i++) new ThreadLocal<Integer>().set(i);
        together(1, number -> System.out.println(own.get() + " " + inherited.get()));
        System.out.println(own.get());
        own.remove();
        System.out.println(own.get() + " " + Thread.currentThread());

        AtomicIntegerFieldUpdater<ThreadChecks> words = AtomicIntegerFieldUpdater.newUpdater(ThreadChecks.class,
                "word");
        AtomicReferenceFieldUpdater<ThreadChecks, String> texts =
                AtomicReferenceFieldUpdater.newUpdater(ThreadChecks.class, String.class, "text");
        ThreadChecks shared = new ThreadChecks();
        together(3, number -> { for (int i = 0; i < 1000; i++) words.incrementAndGet(shared); });
        System.out.println(shared.word + " " + texts.compareAndSet(shared, null, "set") + " "
                + texts.getAndSet(shared, "again"));
        show("wrong value", () -> ((AtomicReferenceFieldUpdater) texts).getAndSet(shared, 1));

        Thread failing = new Thread(() -> { throw new IllegalStateException("uncaught"); }, "failing");
        failing.setUncaughtExceptionHandler((thread, thrown) -> System.out.println(thread.getName() + " " + thrown));
        failing.start();
        failing.join();

        Thread main = Thread.currentThread(), daemon = new Thread(() -> { for (;;) LockSupport.park(); });
        daemon.setDaemon(true);
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        start(number -> { main.join(); System.out.println("after main"); }, 0);
    }
}
