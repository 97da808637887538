package java.util;

import java.util.concurrent.atomic.AtomicInteger;

public class Timer {
    private static final AtomicInteger SERIAL = new AtomicInteger();
    private final PriorityQueue<TimerTask> queue = new PriorityQueue<>(Comparator.comparingLong(task -> task.due));
    private boolean cancelled;

    public Timer() {
        this(false);
    }

    public Timer(boolean daemon) {
        this("Timer-" + SERIAL.getAndIncrement(), daemon);
    }

    public Timer(String name) {
        this(name, false);
    }

    public Timer(String name, boolean daemon) {
        Thread thread = new Thread(this::serve, name);
        thread.setDaemon(daemon);
        thread.start();
    }

    private void serve() {
        try {
            for (TimerTask task; (task = awaitTask()) != null;) task.run();
        } finally {
            stop();
        }
    }

    private TimerTask awaitTask() {
        synchronized (queue) {
            while (!cancelled) {
                TimerTask task = queue.peek();
                long now = System.currentTimeMillis();
                if (task == null || !task.finished && task.due > now) {
                    try {
                        queue.wait(task == null ? 0 : task.due - now);
                    } catch (InterruptedException ignored) {
                        // Only cancel() ends a timer.
                    }
                    continue;
                }
                queue.poll();
                if (task.finished) continue;
                task.lastDue = task.due;
                if (task.period == 0) {
                    task.finished = true;
                } else {
                    task.due = (task.fixedRate ? task.due : now) + task.period;
                    queue.add(task);
                }
                return task;
            }
            return null;
        }
    }

    private void add(TimerTask task, long due, long period, boolean fixedRate) {
        if (due < 0) throw new IllegalArgumentException("Illegal execution time.");
        synchronized (queue) {
            if (cancelled) throw new IllegalStateException("Timer already cancelled.");
            if (task.scheduled || task.finished) throw new IllegalStateException("Task already scheduled or cancelled");
            task.scheduled = true;
            task.due = due;
            task.period = period;
            task.fixedRate = fixedRate;
            queue.add(task);
            queue.notify();
        }
    }

    private static long after(long delay) {
        if (delay < 0) throw new IllegalArgumentException("Negative delay.");
        return System.currentTimeMillis() + delay;
    }

    private static long positive(long period) {
        if (period <= 0) throw new IllegalArgumentException("Non-positive period.");
        return Math.min(period, Long.MAX_VALUE / 2);
    }

    public void schedule(TimerTask task, long delay) {
        add(task, after(delay), 0, false);
    }

    public void schedule(TimerTask task, Date time) {
        add(task, time.getTime(), 0, false);
    }

    public void schedule(TimerTask task, long delay, long period) {
        add(task, after(delay), positive(period), false);
    }

    public void schedule(TimerTask task, Date first, long period) {
        add(task, first.getTime(), positive(period), false);
    }

    public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
        add(task, after(delay), positive(period), true);
    }

    public void scheduleAtFixedRate(TimerTask task, Date first, long period) {
        add(task, first.getTime(), positive(period), true);
    }

    public void cancel() {
        stop();
    }

    private void stop() {
        synchronized (queue) {
            cancelled = true;
            queue.clear();
            queue.notify();
        }
    }

    public int purge() {
        synchronized (queue) {
            int before = queue.size();
            queue.removeIf(task -> task.finished);
            return before - queue.size();
        }
    }
}
