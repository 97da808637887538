package java.time;

import java.io.Serializable;
import java.time.chrono.ChronoLocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.Objects;
import seaglass.Times;

public final class LocalDateTime implements Temporal, TemporalAdjuster, ChronoLocalDateTime<LocalDate>, Serializable {
    public static final LocalDateTime MIN = of(LocalDate.MIN, LocalTime.MIN);
    public static final LocalDateTime MAX = of(LocalDate.MAX, LocalTime.MAX);
    private final LocalDate date;
    private final LocalTime time;

    private LocalDateTime(LocalDate date, LocalTime time) {
        this.date = Objects.requireNonNull(date, "date");
        this.time = Objects.requireNonNull(time, "time");
    }

    public static LocalDateTime of(LocalDate date, LocalTime time) {
        return new LocalDateTime(date, time);
    }

    public static LocalDateTime of(int year, int month, int day, int hour, int minute) {
        return LocalDate.of(year, month, day).atTime(hour, minute);
    }

    public static LocalDateTime of(int year, int month, int day, int hour, int minute, int second) {
        return LocalDate.of(year, month, day).atTime(hour, minute, second);
    }

    public static LocalDateTime of(int year, int month, int day, int hour, int minute, int second, int nano) {
        return LocalDate.of(year, month, day).atTime(hour, minute, second, nano);
    }

    public static LocalDateTime of(int year, Month month, int day, int hour, int minute) {
        return LocalDate.of(year, month, day).atTime(hour, minute);
    }

    public static LocalDateTime of(int year, Month month, int day, int hour, int minute, int second) {
        return LocalDate.of(year, month, day).atTime(hour, minute, second);
    }

    public static LocalDateTime of(int year, Month month, int day, int hour, int minute, int second, int nano) {
        return LocalDate.of(year, month, day).atTime(hour, minute, second, nano);
    }

    public static LocalDateTime ofEpochSecond(long second, int nano, ZoneOffset offset) {
        long local = second + offset.getTotalSeconds();
        return of(LocalDate.ofEpochDay(Math.floorDiv(local, Times.SECONDS_PER_DAY)),
                LocalTime.ofNanoOfDay(Math.floorMod(local, Times.SECONDS_PER_DAY) * Times.NANOS_PER_SECOND
                        + ChronoField.NANO_OF_SECOND.checkValidValue(nano)));
    }

    public static LocalDateTime ofInstant(Instant instant, ZoneId zone) {
        return ofEpochSecond(instant.getEpochSecond(), instant.getNano(), zone.getRules().getOffset(instant));
    }

    public static LocalDateTime from(TemporalAccessor temporal) {
        return of(LocalDate.from(temporal), LocalTime.from(temporal));
    }

    public static LocalDateTime now() {
        return now(Clock.systemDefaultZone());
    }

    public static LocalDateTime now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static LocalDateTime now(Clock clock) {
        return ofInstant(clock.instant(), clock.getZone());
    }

    public static LocalDateTime parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    public static LocalDateTime parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, LocalDateTime::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getYear() {
        return date.getYear();
    }

    public int getMonthValue() {
        return date.getMonthValue();
    }

    public Month getMonth() {
        return date.getMonth();
    }

    public int getDayOfMonth() {
        return date.getDayOfMonth();
    }

    public int getDayOfYear() {
        return date.getDayOfYear();
    }

    public DayOfWeek getDayOfWeek() {
        return date.getDayOfWeek();
    }

    public int getHour() {
        return time.getHour();
    }

    public int getMinute() {
        return time.getMinute();
    }

    public int getSecond() {
        return time.getSecond();
    }

    public int getNano() {
        return time.getNano();
    }

    public LocalDateTime with(TemporalAdjuster adjuster) {
        return (LocalDateTime) adjuster.adjustInto(this);
    }

    public LocalDateTime plus(TemporalAmount amount) {
        return (LocalDateTime) amount.addTo(this);
    }

    public LocalDateTime minus(TemporalAmount amount) {
        return (LocalDateTime) amount.subtractFrom(this);
    }

    public LocalDateTime minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public LocalDateTime plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public LocalDateTime minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public LocalDateTime plusMonths(long amount) {
        return plus(amount, ChronoUnit.MONTHS);
    }

    public LocalDateTime minusMonths(long amount) {
        return minus(amount, ChronoUnit.MONTHS);
    }

    public LocalDateTime plusWeeks(long amount) {
        return plus(amount, ChronoUnit.WEEKS);
    }

    public LocalDateTime minusWeeks(long amount) {
        return minus(amount, ChronoUnit.WEEKS);
    }

    public LocalDateTime plusDays(long amount) {
        return plus(amount, ChronoUnit.DAYS);
    }

    public LocalDateTime minusDays(long amount) {
        return minus(amount, ChronoUnit.DAYS);
    }

    public LocalDateTime plusHours(long amount) {
        return plus(amount, ChronoUnit.HOURS);
    }

    public LocalDateTime minusHours(long amount) {
        return minus(amount, ChronoUnit.HOURS);
    }

    public LocalDateTime plusMinutes(long amount) {
        return plus(amount, ChronoUnit.MINUTES);
    }

    public LocalDateTime minusMinutes(long amount) {
        return minus(amount, ChronoUnit.MINUTES);
    }

    public LocalDateTime plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public LocalDateTime minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public LocalDateTime plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public LocalDateTime minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public LocalDateTime withYear(int value) {
        return with(ChronoField.YEAR, value);
    }

    public LocalDateTime withMonth(int value) {
        return with(ChronoField.MONTH_OF_YEAR, value);
    }

    public LocalDateTime withDayOfMonth(int value) {
        return with(ChronoField.DAY_OF_MONTH, value);
    }

    public LocalDateTime withDayOfYear(int value) {
        return with(ChronoField.DAY_OF_YEAR, value);
    }

    public LocalDateTime withHour(int value) {
        return with(ChronoField.HOUR_OF_DAY, value);
    }

    public LocalDateTime withMinute(int value) {
        return with(ChronoField.MINUTE_OF_HOUR, value);
    }

    public LocalDateTime withSecond(int value) {
        return with(ChronoField.SECOND_OF_MINUTE, value);
    }

    public LocalDateTime withNano(int value) {
        return with(ChronoField.NANO_OF_SECOND, value);
    }

    public LocalDate toLocalDate() {
        return date;
    }

    public LocalTime toLocalTime() {
        return time;
    }

    public boolean isSupported(TemporalField field) {
        return date.isSupported(field) || time.isSupported(field);
    }

    public boolean isSupported(TemporalUnit unit) {
        return date.isSupported(unit) || time.isSupported(unit);
    }

    public long getLong(TemporalField field) {
        return field.isTimeBased() ? time.getLong(field) : date.getLong(field);
    }

    public LocalDateTime with(TemporalField field, long value) {
        return field.isTimeBased() ? of(date, time.with(field, value)) : of(date.with(field, value), time);
    }

    public LocalDateTime plus(long amount, TemporalUnit unit) {
        return unit.isTimeBased() ? ofInstant(toInstant(ZoneOffset.UTC).plus(amount, unit), ZoneOffset.UTC)
                                  : of(date.plus(amount, unit), time);
    }

    public long until(Temporal temporal, TemporalUnit unit) {
        LocalDateTime end = from(temporal);
        if (unit.isTimeBased()) return toInstant(ZoneOffset.UTC).until(end.toInstant(ZoneOffset.UTC), unit);
        int direction = Integer.signum(end.date.compareTo(date));
        boolean lastDayIncomplete = direction * end.time.compareTo(time) < 0;
        return date.until(lastDayIncomplete ? end.date.minusDays(direction) : end.date, unit);
    }

    public LocalDateTime truncatedTo(TemporalUnit unit) {
        return of(date, time.truncatedTo(unit));
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(date).with(time);
    }

    public ZonedDateTime atZone(ZoneId zone) {
        return ZonedDateTime.of(this, zone);
    }

    public OffsetDateTime atOffset(ZoneOffset offset) {
        return OffsetDateTime.of(this, offset);
    }

    public boolean equals(Object other) {
        return other instanceof LocalDateTime that && compareTo(that) == 0;
    }

    public int hashCode() {
        return date.hashCode() ^ time.hashCode();
    }

    public String toString() {
        return date + "T" + time;
    }
}
