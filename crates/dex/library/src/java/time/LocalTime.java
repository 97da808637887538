package java.time;

import static java.time.temporal.ChronoField.*;
import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import seaglass.Times;

public final class LocalTime implements Temporal, TemporalAdjuster, Comparable<LocalTime>, Serializable {
    public static final LocalTime MIDNIGHT = new LocalTime(0);
    public static final LocalTime NOON = new LocalTime(Times.NANOS_PER_DAY / 2);
    public static final LocalTime MIN = MIDNIGHT;
    public static final LocalTime MAX = new LocalTime(Times.NANOS_PER_DAY - 1);
    private final long nanoOfDay;

    private LocalTime(long nanoOfDay) {
        this.nanoOfDay = nanoOfDay;
    }

    public static LocalTime of(int hour, int minute) {
        return of(hour, minute, 0, 0);
    }

    public static LocalTime of(int hour, int minute, int second) {
        return of(hour, minute, second, 0);
    }

    public static LocalTime of(int hour, int minute, int second, int nano) {
        long seconds = HOUR_OF_DAY.checkValidValue(hour) * 3600 + MINUTE_OF_HOUR.checkValidValue(minute) * 60
                + SECOND_OF_MINUTE.checkValidValue(second);
        return new LocalTime(seconds * Times.NANOS_PER_SECOND + NANO_OF_SECOND.checkValidValue(nano));
    }

    public static LocalTime ofSecondOfDay(long second) {
        return MIDNIGHT.with(SECOND_OF_DAY, second);
    }

    public static LocalTime ofNanoOfDay(long nano) {
        return new LocalTime(NANO_OF_DAY.checkValidValue(nano));
    }

    public static LocalTime ofInstant(Instant instant, ZoneId zone) {
        return LocalDateTime.ofInstant(instant, zone).toLocalTime();
    }

    public static LocalTime from(TemporalAccessor temporal) {
        if (!temporal.isSupported(NANO_OF_DAY)) throw Times.unobtainable("LocalTime", temporal);
        return ofNanoOfDay(temporal.getLong(NANO_OF_DAY));
    }

    public static LocalTime now() {
        return now(Clock.systemDefaultZone());
    }

    public static LocalTime now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static LocalTime now(Clock clock) {
        return ofInstant(clock.instant(), clock.getZone());
    }

    public static LocalTime parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ISO_LOCAL_TIME);
    }

    public static LocalTime parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, LocalTime::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getHour() {
        return toSecondOfDay() / 3600;
    }

    public int getMinute() {
        return toSecondOfDay() / 60 % 60;
    }

    public int getSecond() {
        return toSecondOfDay() % 60;
    }

    public int getNano() {
        return (int) (nanoOfDay % Times.NANOS_PER_SECOND);
    }

    public int toSecondOfDay() {
        return (int) (nanoOfDay / Times.NANOS_PER_SECOND);
    }

    public long toNanoOfDay() {
        return nanoOfDay;
    }

    public boolean isSupported(TemporalField field) {
        return field != null && field.isTimeBased();
    }

    public boolean isSupported(TemporalUnit unit) {
        return unit != null && unit.isTimeBased();
    }

    private long nanos(TemporalUnit unit) {
        if (!isSupported(unit)) throw Times.unsupported(unit);
        return unit.getDuration().toNanos();
    }

    /** Every field counts its base unit within its range unit; the clock hours put zero last. */
    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        long count = nanoOfDay % field.getRangeUnit().getDuration().toNanos() / nanos(field.getBaseUnit());
        return count < field.range().getMinimum() ? field.range().getMaximum() : count;
    }

    public LocalTime with(TemporalField field, long value) {
        long old = getLong(field);
        long span = field.getRangeUnit().getDuration().dividedBy(field.getBaseUnit().getDuration());
        LocalTime moved = plus(field.range().checkValidValue(value, field) % span - old % span, field.getBaseUnit());
        return field.getBaseUnit().getDuration().getSeconds() == 0 ? moved.truncatedTo(field.getBaseUnit()) : moved;
    }

    public LocalTime plus(long amount, TemporalUnit unit) {
        long each = nanos(unit);
        return new LocalTime(
                Math.floorMod(nanoOfDay + amount % (Times.NANOS_PER_DAY / each) * each, Times.NANOS_PER_DAY));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return (from(end).nanoOfDay - nanoOfDay) / nanos(unit);
    }

    public LocalTime truncatedTo(TemporalUnit unit) {
        return new LocalTime(nanoOfDay - nanoOfDay % Times.truncation(unit));
    }

    public LocalTime with(TemporalAdjuster adjuster) {
        return (LocalTime) adjuster.adjustInto(this);
    }

    public LocalTime plus(TemporalAmount amount) {
        return (LocalTime) amount.addTo(this);
    }

    public LocalTime minus(TemporalAmount amount) {
        return (LocalTime) amount.subtractFrom(this);
    }

    public LocalTime minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public LocalTime plusHours(long amount) {
        return plus(amount, ChronoUnit.HOURS);
    }

    public LocalTime minusHours(long amount) {
        return minus(amount, ChronoUnit.HOURS);
    }

    public LocalTime plusMinutes(long amount) {
        return plus(amount, ChronoUnit.MINUTES);
    }

    public LocalTime minusMinutes(long amount) {
        return minus(amount, ChronoUnit.MINUTES);
    }

    public LocalTime plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public LocalTime minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public LocalTime plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public LocalTime minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public LocalTime withHour(int value) {
        return with(ChronoField.HOUR_OF_DAY, value);
    }

    public LocalTime withMinute(int value) {
        return with(ChronoField.MINUTE_OF_HOUR, value);
    }

    public LocalTime withSecond(int value) {
        return with(ChronoField.SECOND_OF_MINUTE, value);
    }

    public LocalTime withNano(int value) {
        return with(ChronoField.NANO_OF_SECOND, value);
    }

    public boolean isAfter(LocalTime other) {
        return compareTo(other) > 0;
    }

    public boolean isBefore(LocalTime other) {
        return compareTo(other) < 0;
    }

    public boolean equals(Object other) {
        return other instanceof LocalTime that && compareTo(that) == 0;
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(NANO_OF_DAY, nanoOfDay);
    }

    public LocalDateTime atDate(LocalDate date) {
        return date.atTime(this);
    }

    public int compareTo(LocalTime other) {
        return Long.compare(nanoOfDay, other.nanoOfDay);
    }

    public int hashCode() {
        return Long.hashCode(nanoOfDay);
    }

    public String toString() {
        String text = Times.padded(getHour(), 2) + ":" + Times.padded(getMinute(), 2);
        return getSecond() == 0 && getNano() == 0
                ? text
                : text + ":" + Times.padded(getSecond(), 2) + Times.fraction(getNano(), 3);
    }
}
