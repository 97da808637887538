package android.os;

/** Clocks that never go back. They start at some time before the program does. */
public final class SystemClock {
    private SystemClock() {}

    public static long elapsedRealtimeNanos() { return System.nanoTime(); }
    public static long elapsedRealtime() { return System.nanoTime() / 1_000_000; }
    public static long uptimeMillis() { return elapsedRealtime(); }

    /** An interruption does not end the sleep, and is kept for later. */
    public static void sleep(long millis) {
        boolean interrupted = false;
        for (long start = uptimeMillis(), left = millis; left > 0; left = millis - (uptimeMillis() - start)) {
            try {
                Thread.sleep(left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
