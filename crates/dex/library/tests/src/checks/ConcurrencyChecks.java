package checks;

import static checks.Report.*;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** java.util.concurrent under contention. No result depends on the schedule. */
public final class ConcurrencyChecks {
    private static final int THREADS = 4;
    private static final int ROUNDS = 300;
    private static int guarded;

    private static void together(Callable<?> body) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        for (Future<?> future : pool.invokeAll(Collections.nCopies(THREADS, body))) future.get();
        pool.shutdown();
        show(pool.awaitTermination(1, TimeUnit.MINUTES), guarded);
    }

    private static void locks() throws Exception {
        ReadWriteLock shared = new ReentrantReadWriteLock();
        for (Lock lock : List.of(new ReentrantLock(), new ReentrantLock(true), shared.writeLock())) {
            together(() -> {
                for (int i = 0; i < ROUNDS; i++) {
                    lock.lock();
                    lock.lockInterruptibly();
                    guarded++;
                    lock.unlock();
                    lock.unlock();
                    shared.readLock().lock();
                    shared.readLock().unlock();
                }
                return null;
            });
        }
        Lock lock = new ReentrantLock();
        Condition turned = lock.newCondition();
        AtomicInteger seats = new AtomicInteger();
        together(() -> {
            int seat = seats.getAndIncrement();
            for (int i = 0; i < 30; i++) {
                lock.lock();
                while (guarded % THREADS != seat) turned.await();
                guarded++;
                turned.signalAll();
                lock.unlock();
            }
            return null;
        });
        refused(lock::unlock);
        refused(turned::signal);
        lock.lock();
        show(turned.await(1, TimeUnit.MILLISECONDS));
        Thread.currentThread().interrupt();
        refused(turned::await);
        Semaphore permit = new Semaphore(1);
        CyclicBarrier barrier = new CyclicBarrier(THREADS, () -> guarded += 1000);
        Phaser phaser = new Phaser(THREADS);
        together(() -> {
            for (int i = 0; i < 20; i++) {
                permit.acquire();
                guarded++;
                permit.release();
                barrier.await();
                phaser.arriveAndAwaitAdvance();
            }
            return null;
        });
        show(phaser.getPhase(), permit.tryAcquire(2, 1, TimeUnit.MILLISECONDS));
        refused(() -> barrier.await(1, TimeUnit.MILLISECONDS));
        refused(barrier::await);
    }

    private static void containers() throws Exception {
        Map<Integer, Integer> counts = new ConcurrentHashMap<>();
        LongAdder made = new LongAdder();
        together(() -> {
            for (int i = 0; i < ROUNDS; i++) {
                counts.computeIfAbsent(i, key -> {
                    made.increment();
                    return 0;
                });
                counts.merge(i, 1, Integer::sum);
                counts.put(-1, i);
                counts.remove(-1);
            }
            return null;
        });
        show(counts.size(), made, Set.copyOf(counts.values()));
        for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(
                     new ArrayBlockingQueue<>(2), new SynchronousQueue<>(), new LinkedTransferQueue<>())) {
            AtomicInteger roles = new AtomicInteger();
            AtomicLong sum = new AtomicLong();
            together(() -> {
                boolean producer = roles.getAndIncrement() % 2 == 0;
                for (int i = 0; i < 100; i++) {
                    if (producer) {
                        queue.put(i);
                    } else {
                        sum.addAndGet(queue.take());
                    }
                }
                return null;
            });
            show(sum, queue.poll(1, TimeUnit.MILLISECONDS));
        }
    }

    private static final class Fibonacci extends RecursiveTask<Integer> {
        private final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        protected Integer compute() {
            if (n < 2) return n;
            ForkJoinTask<Integer> forked = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + forked.join();
        }
    }

    private static void executors() throws Exception {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1));
        CountDownLatch started = new CountDownLatch(1);
        Future<?> stuck = pool.submit(() -> {
            started.countDown();
            return new SynchronousQueue<>().take();
        });
        started.await();
        Future<?> waiting = pool.submit(() -> 1);
        refused(() -> pool.submit(() -> 2));
        refused(() -> waiting.get(1, TimeUnit.MILLISECONDS));
        show(pool.shutdownNow().size(), waiting.cancel(true), pool.awaitTermination(1, TimeUnit.MINUTES));
        attempt(stuck::get);
        refused(waiting::get);
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch ticks = new CountDownLatch(3);
        Future<?> periodic = timer.scheduleAtFixedRate(ticks::countDown, 0, 1, TimeUnit.MILLISECONDS);
        ticks.await();
        Future<String> late = timer.schedule(() -> "late", 5, TimeUnit.MILLISECONDS);
        timer.shutdown();
        show(late.get(), timer.awaitTermination(1, TimeUnit.MINUTES), periodic.isCancelled(),
                new ForkJoinPool(2).invoke(new Fibonacci(14)));
        CountDownLatch rung = new CountDownLatch(2);
        new Timer(true).schedule(new TimerTask() {
            public void run() {
                rung.countDown();
            }
        }, 1, 1);
        show(rung.await(1, TimeUnit.MINUTES));
    }

    private static void stages() {
        CompletableFuture<Integer> start = new CompletableFuture<>();
        CompletableFuture<Integer> chain = start;
        for (int i = 0; i < 5000; i++) chain = chain.thenApply(x -> x + 1);
        CompletableFuture<String> both =
                chain.thenCombine(CompletableFuture.supplyAsync(() -> "!"), (x, mark) -> x + mark)
                        .thenComposeAsync(text -> CompletableFuture.supplyAsync(() -> text + text));
        CompletableFuture<Integer> failed = start.thenApply(x -> 1 / x).thenApplyAsync(x -> x);
        start.complete(0);
        show(both.join(), failed.handle((value, failure) -> failure).join(),
                failed.exceptionally(failure -> - 1).join());
        attempt(failed::get);
        attempt(CompletableFuture.allOf(both, failed)::join);
        attempt(new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS)::get);
    }

    public static void main(String[] args) throws Exception {
        locks();
        containers();
        executors();
        stages();
        StampedLock stamped = new StampedLock();
        stamped.asReadLock().lock();
        show(stamped.asWriteLock().tryLock(), stamped.tryUnlockRead(), stamped.asWriteLock().tryLock(),
                stamped.tryOptimisticRead(), stamped.tryUnlockWrite());
        ConcurrentHashMap<Integer, Integer> squares = new ConcurrentHashMap<>(Map.of(2, 4, 3, 9));
        show(squares.reduceToInt(Long.MAX_VALUE, (key, value) -> key * value, 0, Integer::sum),
                squares.reduceKeys(Long.MAX_VALUE, key -> -key, Math::min));
    }
}
