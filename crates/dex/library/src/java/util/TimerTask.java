package java.util;

public abstract class TimerTask implements Runnable {
    /** When it is next due, in milliseconds since 1970. This and the period are guarded by its timer. */
    long due;
    long period;
    boolean fixedRate;
    long lastDue;
    volatile boolean scheduled;
    volatile boolean finished;

    protected TimerTask() {}

    public abstract void run();

    public boolean cancel() {
        boolean prevented = scheduled && !finished;
        finished = true;
        return prevented;
    }

    public long scheduledExecutionTime() {
        return lastDue;
    }
}
