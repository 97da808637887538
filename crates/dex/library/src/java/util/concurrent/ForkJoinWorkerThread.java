package java.util.concurrent;

public class ForkJoinWorkerThread extends Thread {
    private final ForkJoinPool pool;
    private final int index;
    Runnable work;

    protected ForkJoinWorkerThread(ForkJoinPool pool) {
        this.pool = pool;
        index = pool.workersMade.getAndIncrement();
        setName(pool.name + "-worker-" + (index + 1));
        setDaemon(true);
    }

    public ForkJoinPool getPool() {
        return pool;
    }

    public int getPoolIndex() {
        return index;
    }

    protected void onStart() {}

    protected void onTermination(Throwable failure) {}

    public void run() {
        onStart();
        try {
            work.run();
        } finally {
            onTermination(null);
        }
    }
}
