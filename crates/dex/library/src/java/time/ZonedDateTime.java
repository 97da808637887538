package java.time;

import java.io.Serializable;
import java.time.chrono.ChronoLocalDateTime;
import java.time.chrono.ChronoZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalQuery;
import java.time.temporal.TemporalUnit;
import java.time.zone.ZoneRules;

public final class ZonedDateTime implements Temporal, ChronoZonedDateTime<LocalDate>, Serializable {
    private final LocalDateTime local;
    private final ZoneOffset offset;
    private final ZoneId zone;

    private ZonedDateTime(LocalDateTime local, ZoneOffset offset, ZoneId zone) {
        this.local = local;
        this.offset = offset;
        this.zone = zone;
    }

    public static ZonedDateTime of(LocalDateTime local, ZoneId zone) {
        return ofLocal(local, zone, null);
    }

    public static ZonedDateTime of(LocalDate date, LocalTime time, ZoneId zone) {
        return of(date.atTime(time), zone);
    }

    public static ZonedDateTime of(
            int year, int month, int day, int hour, int minute, int second, int nano, ZoneId zone) {
        return of(LocalDateTime.of(year, month, day, hour, minute, second, nano), zone);
    }

    public static ZonedDateTime ofLocal(LocalDateTime local, ZoneId zone, ZoneOffset preferred) {
        ZoneRules rules = zone.getRules();
        return ofInstant(local,
                preferred != null && rules.isValidOffset(local, preferred) ? preferred : rules.getOffset(local), zone);
    }

    public static ZonedDateTime ofInstant(LocalDateTime local, ZoneOffset offset, ZoneId zone) {
        return ofInstant(local.toInstant(offset), zone);
    }

    public static ZonedDateTime ofInstant(Instant instant, ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(instant);
        return new ZonedDateTime(LocalDateTime.ofInstant(instant, offset), offset, zone);
    }

    public static ZonedDateTime from(TemporalAccessor temporal) {
        return ofInstant(Instant.from(temporal), ZoneId.from(temporal));
    }

    public static ZonedDateTime now() {
        return now(Clock.systemDefaultZone());
    }

    public static ZonedDateTime now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static ZonedDateTime now(Clock clock) {
        return ofInstant(clock.instant(), clock.getZone());
    }

    public static ZonedDateTime parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ISO_ZONED_DATE_TIME);
    }

    public static ZonedDateTime parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, ZonedDateTime::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getYear() {
        return local.getYear();
    }

    public int getMonthValue() {
        return local.getMonthValue();
    }

    public Month getMonth() {
        return local.getMonth();
    }

    public int getDayOfMonth() {
        return local.getDayOfMonth();
    }

    public int getDayOfYear() {
        return local.getDayOfYear();
    }

    public DayOfWeek getDayOfWeek() {
        return local.getDayOfWeek();
    }

    public int getHour() {
        return local.getHour();
    }

    public int getMinute() {
        return local.getMinute();
    }

    public int getSecond() {
        return local.getSecond();
    }

    public int getNano() {
        return local.getNano();
    }

    public ZonedDateTime with(TemporalAdjuster adjuster) {
        if (adjuster instanceof ChronoLocalDateTime) return moved(local.with(adjuster));
        return (ZonedDateTime) adjuster.adjustInto(this);
    }

    public ZonedDateTime plus(TemporalAmount amount) {
        return (ZonedDateTime) amount.addTo(this);
    }

    public ZonedDateTime minus(TemporalAmount amount) {
        return (ZonedDateTime) amount.subtractFrom(this);
    }

    public ZonedDateTime minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public ZonedDateTime plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public ZonedDateTime minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public ZonedDateTime plusMonths(long amount) {
        return plus(amount, ChronoUnit.MONTHS);
    }

    public ZonedDateTime minusMonths(long amount) {
        return minus(amount, ChronoUnit.MONTHS);
    }

    public ZonedDateTime plusWeeks(long amount) {
        return plus(amount, ChronoUnit.WEEKS);
    }

    public ZonedDateTime minusWeeks(long amount) {
        return minus(amount, ChronoUnit.WEEKS);
    }

    public ZonedDateTime plusDays(long amount) {
        return plus(amount, ChronoUnit.DAYS);
    }

    public ZonedDateTime minusDays(long amount) {
        return minus(amount, ChronoUnit.DAYS);
    }

    public ZonedDateTime plusHours(long amount) {
        return plus(amount, ChronoUnit.HOURS);
    }

    public ZonedDateTime minusHours(long amount) {
        return minus(amount, ChronoUnit.HOURS);
    }

    public ZonedDateTime plusMinutes(long amount) {
        return plus(amount, ChronoUnit.MINUTES);
    }

    public ZonedDateTime minusMinutes(long amount) {
        return minus(amount, ChronoUnit.MINUTES);
    }

    public ZonedDateTime plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public ZonedDateTime minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public ZonedDateTime plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public ZonedDateTime minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public ZonedDateTime withYear(int value) {
        return with(ChronoField.YEAR, value);
    }

    public ZonedDateTime withMonth(int value) {
        return with(ChronoField.MONTH_OF_YEAR, value);
    }

    public ZonedDateTime withDayOfMonth(int value) {
        return with(ChronoField.DAY_OF_MONTH, value);
    }

    public ZonedDateTime withDayOfYear(int value) {
        return with(ChronoField.DAY_OF_YEAR, value);
    }

    public ZonedDateTime withHour(int value) {
        return with(ChronoField.HOUR_OF_DAY, value);
    }

    public ZonedDateTime withMinute(int value) {
        return with(ChronoField.MINUTE_OF_HOUR, value);
    }

    public ZonedDateTime withSecond(int value) {
        return with(ChronoField.SECOND_OF_MINUTE, value);
    }

    public ZonedDateTime withNano(int value) {
        return with(ChronoField.NANO_OF_SECOND, value);
    }

    public ZoneOffset getOffset() {
        return offset;
    }

    public ZoneId getZone() {
        return zone;
    }

    public LocalDateTime toLocalDateTime() {
        return local;
    }

    public LocalDate toLocalDate() {
        return local.toLocalDate();
    }

    public LocalTime toLocalTime() {
        return local.toLocalTime();
    }

    public OffsetDateTime toOffsetDateTime() {
        return local.atOffset(offset);
    }

    private ZonedDateTime moved(LocalDateTime other) {
        return ofLocal(other, zone, offset);
    }

    public ZonedDateTime withZoneSameLocal(ZoneId other) {
        return ofLocal(local, other, offset);
    }

    public ZonedDateTime withZoneSameInstant(ZoneId other) {
        return ofInstant(local, offset, other);
    }

    public ZonedDateTime withFixedOffsetZone() {
        return withZoneSameLocal(offset);
    }

    public ZonedDateTime withEarlierOffsetAtOverlap() {
        return of(local, zone);
    }

    public ZonedDateTime withLaterOffsetAtOverlap() {
        return ofLocal(local, zone, plusDays(1).offset);
    }

    public boolean isSupported(TemporalField field) {
        return field instanceof ChronoField || local.isSupported(field);
    }

    public boolean isSupported(TemporalUnit unit) {
        return local.isSupported(unit);
    }

    public long getLong(TemporalField field) {
        if (field == ChronoField.INSTANT_SECONDS) return toEpochSecond();
        return field == ChronoField.OFFSET_SECONDS ? offset.getTotalSeconds() : local.getLong(field);
    }

    public <R> R query(TemporalQuery<R> query) {
        return query == TemporalQueries.zoneId() ? (R) zone : query.queryFrom(this);
    }

    public ZonedDateTime with(TemporalField field, long value) {
        if (field == ChronoField.INSTANT_SECONDS) return ofInstant(toInstant().with(field, value), zone);
        return field == ChronoField.OFFSET_SECONDS ? ofLocal(local, zone, ZoneOffset.ofTotalSeconds((int) value))
                                                   : moved(local.with(field, value));
    }

    public ZonedDateTime plus(long amount, TemporalUnit unit) {
        return unit.isTimeBased() ? ofInstant(toInstant().plus(amount, unit), zone) : moved(local.plus(amount, unit));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return unit.isTimeBased() ? toInstant().until(end, unit) : local.until(Instant.from(end).atZone(zone), unit);
    }

    public ZonedDateTime truncatedTo(TemporalUnit unit) {
        return moved(local.truncatedTo(unit));
    }

    public boolean equals(Object other) {
        return other instanceof ZonedDateTime that && compareTo(that) == 0;
    }

    public int hashCode() {
        return local.hashCode() ^ offset.hashCode() ^ Integer.rotateLeft(zone.hashCode(), 3);
    }

    public String toString() {
        return "" + local + offset + (zone instanceof ZoneOffset ? "" : "[" + zone + "]");
    }
}
