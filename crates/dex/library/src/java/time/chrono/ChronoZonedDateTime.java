package java.time.chrono;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;

public interface ChronoZonedDateTime<D extends ChronoLocalDate> extends Temporal, Comparable<ChronoZonedDateTime<?>> {
    ChronoLocalDateTime<D> toLocalDateTime();
    ZoneOffset getOffset();
    ZoneId getZone();

    ChronoZonedDateTime<D> withZoneSameInstant(ZoneId zone);

    ChronoZonedDateTime<D> withZoneSameLocal(ZoneId zone);

    default D toLocalDate() {
        return toLocalDateTime().toLocalDate();
    }

    default LocalTime toLocalTime() {
        return toLocalDateTime().toLocalTime();
    }

    default String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    default long toEpochSecond() {
        return toLocalDateTime().toEpochSecond(getOffset());
    }

    default Instant toInstant() {
        return toLocalDateTime().toInstant(getOffset());
    }

    default int compareTo(ChronoZonedDateTime<?> other) {
        int order = toInstant().compareTo(other.toInstant());
        if (order == 0) order = toLocalDateTime().compareTo(other.toLocalDateTime());
        return order == 0 ? getZone().getId().compareTo(other.getZone().getId()) : order;
    }

    default boolean isAfter(ChronoZonedDateTime<?> other) {
        return toInstant().isAfter(other.toInstant());
    }

    default boolean isBefore(ChronoZonedDateTime<?> other) {
        return toInstant().isBefore(other.toInstant());
    }

    default boolean isEqual(ChronoZonedDateTime<?> other) {
        return toInstant().equals(other.toInstant());
    }
}
