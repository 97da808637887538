package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

public class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {
    private final AtomicLong serials = new AtomicLong();
    private volatile boolean periodicOutlivesShutdown;
    private volatile boolean delayedOutlivesShutdown = true;
    private volatile boolean removeOnCancel;

    public ScheduledThreadPoolExecutor(int core) {
        this(core, new AbortPolicy());
    }

    public ScheduledThreadPoolExecutor(int core, ThreadFactory factory) {
        this(core, factory, new AbortPolicy());
    }

    public ScheduledThreadPoolExecutor(int core, RejectedExecutionHandler rejector) {
        this(core, Executors.defaultThreadFactory(), rejector);
    }

    public ScheduledThreadPoolExecutor(int core, ThreadFactory factory, RejectedExecutionHandler rejector) {
        super(core, Integer.MAX_VALUE, 10, TimeUnit.MILLISECONDS,
                (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<>(), factory, rejector);
    }

    private final class Job<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
        private final long serial = serials.getAndIncrement();
        private final long period;
        private final boolean fixedRate;
        private volatile long due;
        /** What stands in the queue: this, or a subclass's decoration of it. */
        RunnableScheduledFuture<V> queued;

        Job(Callable<V> body, long delay, long period, boolean fixedRate) {
            super(body);
            this.period = period;
            this.fixedRate = fixedRate;
            due = System.nanoTime() + delay;
        }

        public boolean isPeriodic() {
            return period > 0;
        }

        public long getDelay(TimeUnit unit) {
            return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        public int compareTo(Delayed other) {
            if (other instanceof Job<?> job)
                return due == job.due ? Long.compare(serial, job.serial) : Long.signum(due - job.due);
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }

        public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            if (cancelled && (removeOnCancel || isShutdown())) remove(queued);
            return cancelled;
        }

        public void run() {
            if (!mayRun(this)) {
                cancel(false);
            } else if (!isPeriodic()) {
                super.run();
            } else if (runAndReset()) {
                due = (fixedRate ? due : System.nanoTime()) + period;
                getQueue().add(queued);
                if (!mayRun(this) && remove(queued)) cancel(false);
            }
        }
    }

    private boolean mayRun(RunnableScheduledFuture<?> job) {
        return !isShutdown()
                || !isStopping() && (job.isPeriodic() ? periodicOutlivesShutdown : delayedOutlivesShutdown);
    }

    /** Bounded, so that differences between times of tasks do not overflow. */
    private static long nanos(long time, TimeUnit unit) {
        return Math.max(0, Math.min(unit.toNanos(time), Long.MAX_VALUE / 2));
    }

    private <V> ScheduledFuture<V> start(Job<V> job, RunnableScheduledFuture<V> decorated) {
        job.queued = decorated;
        if (!enqueue(decorated, Math.max(1, getCorePoolSize())))
            getRejectedExecutionHandler().rejectedExecution(decorated, this);
        return decorated;
    }

    private ScheduledFuture<?> start(Runnable task, long delay, long period, boolean fixedRate, TimeUnit unit) {
        Job<Object> job = new Job<>(Executors.callable(task), nanos(delay, unit), nanos(period, unit), fixedRate);
        return start(job, decorateTask(task, job));
    }

    private static long positive(long period) {
        if (period <= 0) throw new IllegalArgumentException();
        return period;
    }

    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> job) {
        return job;
    }

    protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> job) {
        return job;
    }

    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        Job<V> job = new Job<>(task, nanos(delay, unit), 0, false);
        return start(job, decorateTask(task, job));
    }

    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return start(task, delay, 0, false, unit);
    }

    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        return start(task, delay, positive(period), true, unit);
    }

    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long period, TimeUnit unit) {
        return start(task, delay, positive(period), false, unit);
    }

    public void execute(Runnable task) {
        schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    public Future<?> submit(Runnable task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    public <T> Future<T> submit(Runnable task, T result) {
        return submit(Executors.callable(task, result));
    }

    public <T> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    public void shutdown() {
        super.shutdown();
        dropUnwanted();
    }

    private void dropUnwanted() {
        if (!isShutdown()) return;
        List<Future<?>> dropped = new ArrayList<>();
        getQueue().removeIf(task -> {
            RunnableScheduledFuture<?> job = (RunnableScheduledFuture<?>) task;
            boolean overdue = !job.isPeriodic() && job.getDelay(TimeUnit.NANOSECONDS) <= 0;
            return (job.isCancelled() || !mayRun(job) && !overdue) && dropped.add(job);
        });
        for (Future<?> job : dropped) job.cancel(false);
        terminateIfDone();
    }

    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return periodicOutlivesShutdown;
    }

    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean on) {
        periodicOutlivesShutdown = on;
        dropUnwanted();
    }

    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return delayedOutlivesShutdown;
    }

    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean on) {
        delayedOutlivesShutdown = on;
        dropUnwanted();
    }

    public boolean getRemoveOnCancelPolicy() {
        return removeOnCancel;
    }

    public void setRemoveOnCancelPolicy(boolean on) {
        removeOnCancel = on;
    }
}
