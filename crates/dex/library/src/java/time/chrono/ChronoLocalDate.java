package java.time.chrono;

import java.time.temporal.Temporal;
import java.time.temporal.TemporalAdjuster;

/** The only chronology is ISO 8601's. */
public interface ChronoLocalDate extends Temporal, TemporalAdjuster, Comparable<ChronoLocalDate> {
    long toEpochDay();
    int lengthOfMonth();
    int lengthOfYear();
    boolean isLeapYear();
    int compareTo(ChronoLocalDate other);

    default boolean isAfter(ChronoLocalDate other) {
        return compareTo(other) > 0;
    }

    default boolean isBefore(ChronoLocalDate other) {
        return compareTo(other) < 0;
    }

    default boolean isEqual(ChronoLocalDate other) {
        return compareTo(other) == 0;
    }
}
