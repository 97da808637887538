package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import seaglass.Machine;

/** A thread pool with one queue. Idle workers take the oldest task, and whoever joins an unstarted task runs it. */
public class ForkJoinPool extends AbstractExecutorService {
    public static final ForkJoinWorkerThreadFactory defaultForkJoinWorkerThreadFactory = ForkJoinWorkerThread::new;
    private static final AtomicInteger POOLS = new AtomicInteger(-1);
    private static final ForkJoinPool COMMON = new ForkJoinPool(Math.max(1, Machine.availableProcessors() - 1));

    final String name;
    final AtomicInteger workersMade = new AtomicInteger();
    private final int parallelism;
    private final ForkJoinWorkerThreadFactory factory;
    private final Thread.UncaughtExceptionHandler handler;
    private final boolean asyncMode;
    private final LinkedBlockingDeque<Runnable> queue = new LinkedBlockingDeque<>();
    private final ThreadPoolExecutor threads;

    public interface ForkJoinWorkerThreadFactory {
        ForkJoinWorkerThread newThread(ForkJoinPool pool);
    }
    public interface ManagedBlocker {
        boolean block() throws InterruptedException;
        boolean isReleasable();
    }

    public ForkJoinPool() {
        this(Machine.availableProcessors());
    }

    public ForkJoinPool(int parallelism) {
        this(parallelism, defaultForkJoinWorkerThreadFactory, null, false);
    }

    public ForkJoinPool(int parallelism, ForkJoinWorkerThreadFactory factory, Thread.UncaughtExceptionHandler handler,
            boolean asyncMode) {
        int serial = POOLS.incrementAndGet();
        name = serial == 0 ? "ForkJoinPool.commonPool" : "ForkJoinPool-" + serial;
        this.parallelism = parallelism;
        this.factory = Objects.requireNonNull(factory);
        this.handler = handler;
        this.asyncMode = asyncMode;
        threads = new ThreadPoolExecutor(parallelism, parallelism, 60, TimeUnit.SECONDS, queue, this::newWorker);
        threads.allowCoreThreadTimeOut(true);
    }

    final Thread newWorker(Runnable work) {
        ForkJoinWorkerThread thread = factory.newThread(this);
        thread.work = work;
        if (handler != null) thread.setUncaughtExceptionHandler(handler);
        return thread;
    }

    /** Queues a forked task. After a shutdown it is left to its joiner. */
    final void offer(ForkJoinTask<?> task) {
        threads.enqueue(task.runner, parallelism);
    }

    final boolean withdraw(ForkJoinTask<?> task) {
        return queue.removeLastOccurrence(task.runner);
    }

    public static ForkJoinPool commonPool() {
        return COMMON;
    }

    public static int getCommonPoolParallelism() {
        return COMMON.parallelism;
    }

    public static void managedBlock(ManagedBlocker blocker) throws InterruptedException {
        while (!blocker.isReleasable() && !blocker.block()) continue;
    }

    public void execute(Runnable task) {
        threads.execute(task);
    }

    public void execute(ForkJoinTask<?> task) {
        threads.execute(task.runner);
    }

    public <T> T invoke(ForkJoinTask<T> task) {
        return submit(task).join();
    }

    public <T> ForkJoinTask<T> submit(ForkJoinTask<T> task) {
        execute(task);
        return task;
    }

    public <T> ForkJoinTask<T> submit(Callable<T> task) {
        return submit(ForkJoinTask.adapt(task));
    }

    public <T> ForkJoinTask<T> submit(Runnable task, T result) {
        return submit(ForkJoinTask.adapt(task, result));
    }

    public ForkJoinTask<?> submit(Runnable task) {
        return submit(task, null);
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) {
        List<Future<T>> futures = new ArrayList<>();
        for (Callable<T> task : tasks) futures.add(submit(task));
        for (Future<T> future : futures) ((ForkJoinTask<T>) future).quietlyJoin();
        return futures;
    }

    public int getParallelism() {
        return parallelism;
    }

    public ForkJoinWorkerThreadFactory getFactory() {
        return factory;
    }

    public Thread.UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler;
    }

    public boolean getAsyncMode() {
        return asyncMode;
    }

    public int getPoolSize() {
        return threads.getPoolSize();
    }

    public int getActiveThreadCount() {
        return threads.getActiveCount();
    }

    public int getRunningThreadCount() {
        return getActiveThreadCount();
    }

    /** Submissions and forked tasks share one queue. */
    public int getQueuedSubmissionCount() {
        return queue.size();
    }

    public boolean hasQueuedSubmissions() {
        return !queue.isEmpty();
    }

    public long getQueuedTaskCount() {
        return queue.size();
    }

    public boolean isQuiescent() {
        return queue.isEmpty() && threads.getActiveCount() == 0;
    }

    public boolean awaitQuiescence(long timeout, TimeUnit unit) {
        for (long start = System.nanoTime(); !isQuiescent(); LockSupport.parkNanos(200_000)) {
            if (System.nanoTime() - start >= unit.toNanos(timeout)) return false;
        }
        return true;
    }

    public void shutdown() {
        if (this != COMMON) threads.shutdown();
    }

    public List<Runnable> shutdownNow() {
        if (this == COMMON) return List.of();
        for (Runnable task : threads.shutdownNow()) {
            if (task instanceof ForkJoinTask<?>.Runner runner) runner.cancel();
        }
        return List.of();
    }

    public boolean isShutdown() {
        return threads.isShutdown();
    }

    public boolean isTerminating() {
        return threads.isTerminating();
    }

    public boolean isTerminated() {
        return threads.isTerminated();
    }

    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        if (this != COMMON) return threads.awaitTermination(timeout, unit);
        awaitQuiescence(timeout, unit);
        return false;
    }
}
