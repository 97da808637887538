package java.time;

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
import java.util.Comparator;

public final class OffsetDateTime implements Temporal, TemporalAdjuster, Comparable<OffsetDateTime>, Serializable {
    /** Its zone is an offset. */
    private final ZonedDateTime zoned;

    private OffsetDateTime(ZonedDateTime zoned) {
        this.zoned = zoned;
    }

    public static OffsetDateTime of(LocalDateTime local, ZoneOffset offset) {
        return new OffsetDateTime(local.atZone(offset));
    }

    public static OffsetDateTime of(LocalDate date, LocalTime time, ZoneOffset offset) {
        return of(date.atTime(time), offset);
    }

    public static OffsetDateTime of(
            int year, int month, int day, int hour, int minute, int second, int nano, ZoneOffset offset) {
        return of(LocalDateTime.of(year, month, day, hour, minute, second, nano), offset);
    }

    public static OffsetDateTime ofInstant(Instant instant, ZoneId zone) {
        return instant.atZone(zone).toOffsetDateTime();
    }

    public static OffsetDateTime from(TemporalAccessor temporal) {
        return ofInstant(Instant.from(temporal), ZoneOffset.from(temporal));
    }

    public static OffsetDateTime now() {
        return now(Clock.systemDefaultZone());
    }

    public static OffsetDateTime now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static OffsetDateTime now(Clock clock) {
        return ofInstant(clock.instant(), clock.getZone());
    }

    public static OffsetDateTime parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    }

    public static OffsetDateTime parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, OffsetDateTime::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getYear() {
        return zoned.getYear();
    }

    public int getMonthValue() {
        return zoned.getMonthValue();
    }

    public Month getMonth() {
        return zoned.getMonth();
    }

    public int getDayOfMonth() {
        return zoned.getDayOfMonth();
    }

    public int getDayOfYear() {
        return zoned.getDayOfYear();
    }

    public DayOfWeek getDayOfWeek() {
        return zoned.getDayOfWeek();
    }

    public int getHour() {
        return zoned.getHour();
    }

    public int getMinute() {
        return zoned.getMinute();
    }

    public int getSecond() {
        return zoned.getSecond();
    }

    public int getNano() {
        return zoned.getNano();
    }

    public OffsetDateTime with(TemporalAdjuster adjuster) {
        return (OffsetDateTime) adjuster.adjustInto(this);
    }

    public OffsetDateTime plus(TemporalAmount amount) {
        return (OffsetDateTime) amount.addTo(this);
    }

    public OffsetDateTime minus(TemporalAmount amount) {
        return (OffsetDateTime) amount.subtractFrom(this);
    }

    public OffsetDateTime minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public OffsetDateTime plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public OffsetDateTime minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public OffsetDateTime plusMonths(long amount) {
        return plus(amount, ChronoUnit.MONTHS);
    }

    public OffsetDateTime minusMonths(long amount) {
        return minus(amount, ChronoUnit.MONTHS);
    }

    public OffsetDateTime plusWeeks(long amount) {
        return plus(amount, ChronoUnit.WEEKS);
    }

    public OffsetDateTime minusWeeks(long amount) {
        return minus(amount, ChronoUnit.WEEKS);
    }

    public OffsetDateTime plusDays(long amount) {
        return plus(amount, ChronoUnit.DAYS);
    }

    public OffsetDateTime minusDays(long amount) {
        return minus(amount, ChronoUnit.DAYS);
    }

    public OffsetDateTime plusHours(long amount) {
        return plus(amount, ChronoUnit.HOURS);
    }

    public OffsetDateTime minusHours(long amount) {
        return minus(amount, ChronoUnit.HOURS);
    }

    public OffsetDateTime plusMinutes(long amount) {
        return plus(amount, ChronoUnit.MINUTES);
    }

    public OffsetDateTime minusMinutes(long amount) {
        return minus(amount, ChronoUnit.MINUTES);
    }

    public OffsetDateTime plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public OffsetDateTime minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public OffsetDateTime plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public OffsetDateTime minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public OffsetDateTime withYear(int value) {
        return with(ChronoField.YEAR, value);
    }

    public OffsetDateTime withMonth(int value) {
        return with(ChronoField.MONTH_OF_YEAR, value);
    }

    public OffsetDateTime withDayOfMonth(int value) {
        return with(ChronoField.DAY_OF_MONTH, value);
    }

    public OffsetDateTime withDayOfYear(int value) {
        return with(ChronoField.DAY_OF_YEAR, value);
    }

    public OffsetDateTime withHour(int value) {
        return with(ChronoField.HOUR_OF_DAY, value);
    }

    public OffsetDateTime withMinute(int value) {
        return with(ChronoField.MINUTE_OF_HOUR, value);
    }

    public OffsetDateTime withSecond(int value) {
        return with(ChronoField.SECOND_OF_MINUTE, value);
    }

    public OffsetDateTime withNano(int value) {
        return with(ChronoField.NANO_OF_SECOND, value);
    }

    public ZoneOffset getOffset() {
        return zoned.getOffset();
    }

    public LocalDateTime toLocalDateTime() {
        return zoned.toLocalDateTime();
    }

    public LocalDate toLocalDate() {
        return zoned.toLocalDate();
    }

    public LocalTime toLocalTime() {
        return zoned.toLocalTime();
    }

    public Instant toInstant() {
        return zoned.toInstant();
    }

    public long toEpochSecond() {
        return zoned.toEpochSecond();
    }

    public int hashCode() {
        return toLocalDateTime().hashCode() ^ getOffset().hashCode();
    }

    public String toString() {
        return zoned.toString();
    }

    public int compareTo(OffsetDateTime other) {
        return zoned.compareTo(other.zoned);
    }

    public boolean isAfter(OffsetDateTime other) {
        return zoned.isAfter(other.zoned);
    }

    public boolean isBefore(OffsetDateTime other) {
        return zoned.isBefore(other.zoned);
    }

    public boolean isEqual(OffsetDateTime other) {
        return zoned.isEqual(other.zoned);
    }

    public ZonedDateTime toZonedDateTime() {
        return zoned;
    }

    public ZonedDateTime atZoneSameInstant(ZoneId zone) {
        return zoned.withZoneSameInstant(zone);
    }

    public ZonedDateTime atZoneSimilarLocal(ZoneId zone) {
        return zoned.withZoneSameLocal(zone);
    }

    public OffsetDateTime withOffsetSameInstant(ZoneOffset offset) {
        return ofInstant(toInstant(), offset);
    }

    public OffsetDateTime withOffsetSameLocal(ZoneOffset offset) {
        return of(toLocalDateTime(), offset);
    }

    public boolean isSupported(TemporalField field) {
        return zoned.isSupported(field);
    }

    public boolean isSupported(TemporalUnit unit) {
        return zoned.isSupported(unit);
    }

    public long getLong(TemporalField field) {
        return zoned.getLong(field);
    }

    public OffsetDateTime with(TemporalField field, long value) {
        return field == ChronoField.OFFSET_SECONDS ? withOffsetSameLocal(ZoneOffset.ofTotalSeconds((int) value))
                                                   : new OffsetDateTime(zoned.with(field, value));
    }

    public OffsetDateTime plus(long amount, TemporalUnit unit) {
        return new OffsetDateTime(zoned.plus(amount, unit));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return zoned.until(end, unit);
    }

    public OffsetDateTime truncatedTo(TemporalUnit unit) {
        return new OffsetDateTime(zoned.truncatedTo(unit));
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(toLocalDateTime()).with(getOffset());
    }

    public boolean equals(Object other) {
        return other instanceof OffsetDateTime that && zoned.equals(that.zoned);
    }

    public static Comparator<OffsetDateTime> timeLineOrder() {
        return Comparator.comparing(OffsetDateTime::toInstant);
    }
}
