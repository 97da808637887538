package java.util.concurrent;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

public enum TimeUnit {
    NANOSECONDS(1),
    MICROSECONDS(1_000),
    MILLISECONDS(1_000_000),
    SECONDS(1_000_000_000),
    MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L),
    DAYS(86_400_000_000_000L);

    private final long nanos;

    TimeUnit(long nanos) {
        this.nanos = nanos;
    }

    /** Saturates on overflow. */
    public long convert(long amount, TimeUnit unit) {
        if (unit.nanos <= nanos) return amount / (nanos / unit.nanos);
        long factor = unit.nanos / nanos;
        long limit = Long.MAX_VALUE / factor;
        return amount > limit ? Long.MAX_VALUE : amount < -limit ? Long.MIN_VALUE : amount * factor;
    }

    public long convert(Duration duration) {
        try {
            return duration.dividedBy(Duration.ofNanos(nanos));
        } catch (ArithmeticException overflow) {
            return duration.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    public long toNanos(long amount) {
        return NANOSECONDS.convert(amount, this);
    }

    public long toMicros(long amount) {
        return MICROSECONDS.convert(amount, this);
    }

    public long toMillis(long amount) {
        return MILLISECONDS.convert(amount, this);
    }

    public long toSeconds(long amount) {
        return SECONDS.convert(amount, this);
    }

    public long toMinutes(long amount) {
        return MINUTES.convert(amount, this);
    }

    public long toHours(long amount) {
        return HOURS.convert(amount, this);
    }

    public long toDays(long amount) {
        return DAYS.convert(amount, this);
    }

    private int oddNanos(long amount) {
        return (int) (toNanos(amount) % MILLISECONDS.nanos);
    }

    public void timedWait(Object monitor, long timeout) throws InterruptedException {
        if (timeout > 0) monitor.wait(toMillis(timeout), oddNanos(timeout));
    }

    public void timedJoin(Thread thread, long timeout) throws InterruptedException {
        if (timeout > 0) thread.join(toMillis(timeout), oddNanos(timeout));
    }

    public void sleep(long timeout) throws InterruptedException {
        if (timeout > 0) Thread.sleep(toMillis(timeout), oddNanos(timeout));
    }

    public ChronoUnit toChronoUnit() {
        return this == DAYS ? ChronoUnit.DAYS : ChronoUnit.values()[ordinal()];
    }

    public static TimeUnit of(ChronoUnit unit) {
        for (TimeUnit candidate : values()) {
            if (unit.equals(candidate.toChronoUnit())) return candidate;
        }
        throw new IllegalArgumentException("No TimeUnit equivalent for " + unit);
    }
}
