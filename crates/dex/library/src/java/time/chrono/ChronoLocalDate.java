package java.time.chrono;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.util.Comparator;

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

    default ChronoLocalDateTime<?> atTime(LocalTime time) {
        return LocalDateTime.of(LocalDate.from(this), time);
    }

    default String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    static ChronoLocalDate from(TemporalAccessor value) {
        return LocalDate.from(value);
    }

    static Comparator<ChronoLocalDate> timeLineOrder() {
        return Comparator.comparingLong(ChronoLocalDate::toEpochDay);
    }
}
