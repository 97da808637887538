package java.util.concurrent;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The set of workers is also the monitor that guards the pool's state. The queue synchronizes itself. */
public class ThreadPoolExecutor extends AbstractExecutorService {
    private static final int RUNNING = 0;
    private static final int DRAINING = 1;
    private static final int STOPPING = 2;
    private static final int TIDYING = 3;
    private static final int TERMINATED = 4;

    private final Set<Worker> workers = new LinkedHashSet<>();
    private final BlockingQueue<Runnable> queue;
    private volatile int state;
    private volatile int poolSize;
    private volatile int coreSize;
    private volatile int maximumSize;
    private volatile long keepAliveNanos;
    private volatile boolean coreTimesOut;
    private volatile ThreadFactory factory;
    private volatile RejectedExecutionHandler rejector;
    private int largestSize;
    private final AtomicLong completed = new AtomicLong();

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(core, maximum, keepAlive, unit, queue, new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory) {
        this(core, maximum, keepAlive, unit, queue, factory, new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            RejectedExecutionHandler rejector) {
        this(core, maximum, keepAlive, unit, queue, Executors.defaultThreadFactory(), rejector);
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory, RejectedExecutionHandler rejector) {
        resize(core, maximum);
        if (keepAlive < 0) throw new IllegalArgumentException();
        keepAliveNanos = unit.toNanos(keepAlive);
        this.queue = Objects.requireNonNull(queue);
        this.factory = Objects.requireNonNull(factory);
        this.rejector = Objects.requireNonNull(rejector);
    }

    private final class Worker implements Runnable {
        Thread thread;
        Runnable first;
        /** Guarded by the worker, so that a nudge never interrupts a task. */
        private boolean busy;

        synchronized boolean isBusy() {
            return busy;
        }

        synchronized void setBusy(boolean now) {
            busy = now;
        }

        /** Makes it look at the pool's state again, unless it is running a task. */
        synchronized void nudge() {
            if (!busy) thread.interrupt();
        }

        public void run() {
            Runnable task = first;
            first = null;
            try {
                for (; task != null || (task = awaitTask(this)) != null; task = null) perform(task);
            } finally {
                retire(this, task != null);
            }
        }

        private void perform(Runnable task) {
            setBusy(true);
            Thread.interrupted();
            if (state >= STOPPING) thread.interrupt();
            try {
                beforeExecute(thread, task);
                Throwable failure = null;
                try {
                    task.run();
                } catch (Throwable thrown) {
                    failure = thrown;
                    throw thrown;
                } finally {
                    afterExecute(task, failure);
                }
            } finally {
                completed.incrementAndGet();
                setBusy(false);
            }
        }
    }

    private boolean isOutOfWork() {
        return state >= STOPPING || state == DRAINING && queue.isEmpty();
    }

    /** Starts a worker, if there are fewer than {@code limit}. */
    private boolean hire(Runnable first, int limit) {
        if (poolSize >= limit) return false;
        synchronized (workers) {
            if (poolSize >= limit || (first == null ? isOutOfWork() : state != RUNNING)) return false;
            Worker worker = new Worker();
            worker.first = first;
            worker.setBusy(first != null);
            worker.thread = factory.newThread(worker);
            if (worker.thread == null) return false;
            // The new thread may look at the size at once.
            poolSize++;
            try {
                worker.thread.start();
                workers.add(worker);
            } finally {
                poolSize = workers.size();
            }
            largestSize = Math.max(largestSize, poolSize);
            return true;
        }
    }

    /**
     * Null if the worker is to end. It is then out of the set already, so that two do not both think themselves
     * surplus.
     */
    private Runnable awaitTask(Worker worker) {
        for (boolean idle = false; !isOutOfWork();) {
            if (idle || poolSize > maximumSize) {
                synchronized (workers) {
                    boolean surplus = poolSize > maximumSize || idle && (coreTimesOut || poolSize > coreSize);
                    if (surplus && (poolSize > 1 || queue.isEmpty())) {
                        dismiss(worker);
                        return null;
                    }
                }
            }
            try {
                Runnable task = coreTimesOut || poolSize > coreSize ? queue.poll(keepAliveNanos, TimeUnit.NANOSECONDS)
                                                                    : queue.take();
                if (task != null) return task;
                idle = true;
            } catch (InterruptedException nudged) {
                idle = false;
            }
        }
        return null;
    }

    private void dismiss(Worker worker) {
        workers.remove(worker);
        poolSize = workers.size();
    }

    private void retire(Worker worker, boolean failed) {
        synchronized (workers) {
            dismiss(worker);
        }
        hire(null, failed ? maximumSize : queue.isEmpty() ? 0 : 1);
        terminateIfDone();
    }

    private void nudgeAll() {
        synchronized (workers) {
            for (Worker worker : workers) worker.nudge();
        }
    }

    final void terminateIfDone() {
        if (state == RUNNING) return;
        synchronized (workers) {
            if (state >= TIDYING || !isOutOfWork()) return;
            nudgeAll();
            if (!workers.isEmpty()) return;
            state = TIDYING;
            try {
                terminated();
            } finally {
                state = TERMINATED;
                workers.notifyAll();
            }
        }
    }

    /** Queues a task, and sees to it that there are at least so many workers. False if the task is to be rejected. */
    final boolean enqueue(Runnable task, int wanted) {
        if (state != RUNNING || !queue.offer(task)) return false;
        if (state != RUNNING && remove(task)) return false;
        hire(null, wanted);
        return true;
    }

    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        if (!hire(task, coreSize) && !enqueue(task, 1) && !hire(task, maximumSize))
            rejector.rejectedExecution(task, this);
    }

    public void shutdown() {
        synchronized (workers) {
            state = Math.max(state, DRAINING);
        }
        terminateIfDone();
    }

    public List<Runnable> shutdownNow() {
        List<Runnable> waiting = new ArrayList<>();
        synchronized (workers) {
            state = Math.max(state, STOPPING);
            queue.drainTo(waiting);
            for (Runnable task : queue.toArray(new Runnable[0])) {
                if (queue.remove(task)) waiting.add(task);
            }
            for (Worker worker : workers) worker.thread.interrupt();
        }
        terminateIfDone();
        return waiting;
    }

    public boolean isShutdown() {
        return state != RUNNING;
    }

    final boolean isStopping() {
        return state >= STOPPING;
    }

    public boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    public boolean isTerminated() {
        return state == TERMINATED;
    }

    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        synchronized (workers) {
            return Monitors.await(workers, unit.toNanos(timeout), () -> state == TERMINATED);
        }
    }

    protected void beforeExecute(Thread thread, Runnable task) {}

    protected void afterExecute(Runnable task, Throwable failure) {}

    protected void terminated() {}

    private void resize(int core, int maximum) {
        if (core < 0 || maximum <= 0 || maximum < core) throw new IllegalArgumentException();
        coreSize = core;
        maximumSize = maximum;
        nudgeAll();
    }

    public int getCorePoolSize() {
        return coreSize;
    }

    public void setCorePoolSize(int size) {
        resize(size, maximumSize);
        for (int waiting = queue.size(); waiting > 0 && hire(null, size);) waiting--;
    }

    public int getMaximumPoolSize() {
        return maximumSize;
    }

    public void setMaximumPoolSize(int size) {
        resize(coreSize, size);
    }

    public boolean prestartCoreThread() {
        return hire(null, coreSize);
    }

    public int prestartAllCoreThreads() {
        int started = 0;
        while (hire(null, coreSize)) started++;
        return started;
    }

    private void setIdling(long nanos, boolean includingCore) {
        if (nanos < 0) throw new IllegalArgumentException();
        if (nanos == 0 && includingCore)
            throw new IllegalArgumentException("Core threads must have nonzero keep alive times");
        keepAliveNanos = nanos;
        coreTimesOut = includingCore;
        nudgeAll();
    }

    public boolean allowsCoreThreadTimeOut() {
        return coreTimesOut;
    }

    public void allowCoreThreadTimeOut(boolean allow) {
        setIdling(keepAliveNanos, allow);
    }

    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(keepAliveNanos, TimeUnit.NANOSECONDS);
    }

    public void setKeepAliveTime(long time, TimeUnit unit) {
        setIdling(unit.toNanos(time), coreTimesOut);
    }

    public ThreadFactory getThreadFactory() {
        return factory;
    }

    public void setThreadFactory(ThreadFactory other) {
        factory = Objects.requireNonNull(other);
    }

    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return rejector;
    }

    public void setRejectedExecutionHandler(RejectedExecutionHandler other) {
        rejector = Objects.requireNonNull(other);
    }

    public BlockingQueue<Runnable> getQueue() {
        return queue;
    }

    public boolean remove(Runnable task) {
        boolean removed = queue.remove(task);
        terminateIfDone();
        return removed;
    }

    public void purge() {
        queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled());
        terminateIfDone();
    }

    public int getPoolSize() {
        return poolSize;
    }

    public int getLargestPoolSize() {
        synchronized (workers) {
            return largestSize;
        }
    }

    public int getActiveCount() {
        synchronized (workers) {
            return (int) workers.stream().filter(Worker::isBusy).count();
        }
    }

    public long getCompletedTaskCount() {
        return completed.get();
    }

    public long getTaskCount() {
        return completed.get() + getActiveCount() + queue.size();
    }

    public String toString() {
        return super.toString() + "["
                + (isTerminated()              ? "Terminated"
                                : isShutdown() ? "Shutting down"
                                               : "Running")
                + ", pool size = " + poolSize + ", active threads = " + getActiveCount()
                + ", queued tasks = " + queue.size() + ", completed tasks = " + completed + "]";
    }

    public static class AbortPolicy implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            throw new RejectedExecutionException("Task " + task + " rejected from " + executor);
        }
    }

    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (!executor.isShutdown()) task.run();
        }
    }

    public static class DiscardPolicy implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {}
    }

    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            if (executor.isShutdown()) return;
            executor.getQueue().poll();
            executor.execute(task);
        }
    }
}
