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
import seaglass.Times;

public final class YearMonth implements Temporal, TemporalAdjuster, Comparable<YearMonth>, Serializable {
    private static final ChronoField COUNT = ChronoField.PROLEPTIC_MONTH;
    private final LocalDate firstDay;

    private YearMonth(LocalDate firstDay) {
        this.firstDay = firstDay;
    }

    public static YearMonth of(int year, int month) {
        return new YearMonth(LocalDate.of(year, month, 1));
    }

    public static YearMonth of(int year, Month month) {
        return of(year, month.getValue());
    }

    public static YearMonth from(TemporalAccessor temporal) {
        return of(temporal.get(ChronoField.YEAR), temporal.get(ChronoField.MONTH_OF_YEAR));
    }

    public int getYear() {
        return firstDay.getYear();
    }

    public int getMonthValue() {
        return firstDay.getMonthValue();
    }

    public Month getMonth() {
        return firstDay.getMonth();
    }

    public boolean isLeapYear() {
        return firstDay.isLeapYear();
    }

    public int lengthOfMonth() {
        return firstDay.lengthOfMonth();
    }

    public int lengthOfYear() {
        return firstDay.lengthOfYear();
    }

    public YearMonth plusMonths(long amount) {
        return plus(amount, ChronoUnit.MONTHS);
    }

    public YearMonth minusMonths(long amount) {
        return minus(amount, ChronoUnit.MONTHS);
    }

    public YearMonth withYear(int value) {
        return with(ChronoField.YEAR, value);
    }

    public YearMonth withMonth(int value) {
        return with(ChronoField.MONTH_OF_YEAR, value);
    }

    public static YearMonth parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ofPattern("uuuu-MM"));
    }

    public static YearMonth parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, YearMonth::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public boolean isValidDay(int day) {
        return day >= 1 && day <= lengthOfMonth();
    }

    public LocalDate atDay(int day) {
        return firstDay.withDayOfMonth(day);
    }

    public LocalDate atEndOfMonth() {
        return atDay(lengthOfMonth());
    }

    public String toString() {
        return Times.padded(getYear(), 4) + "-" + Times.padded(getMonthValue(), 2);
    }

    public static YearMonth now() {
        return now(Clock.systemDefaultZone());
    }

    public static YearMonth now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static YearMonth now(Clock clock) {
        return from(LocalDate.now(clock));
    }

    public YearMonth with(TemporalAdjuster adjuster) {
        return (YearMonth) adjuster.adjustInto(this);
    }

    public YearMonth plus(TemporalAmount amount) {
        return (YearMonth) amount.addTo(this);
    }

    public YearMonth minus(TemporalAmount amount) {
        return (YearMonth) amount.subtractFrom(this);
    }

    public YearMonth minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public YearMonth plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public YearMonth minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public boolean isAfter(YearMonth other) {
        return compareTo(other) > 0;
    }

    public boolean isBefore(YearMonth other) {
        return compareTo(other) < 0;
    }

    public boolean equals(Object other) {
        return other instanceof YearMonth that && compareTo(that) == 0;
    }

    public boolean isSupported(TemporalUnit unit) {
        return firstDay.isSupported(unit) && unit.getDuration().compareTo(COUNT.getBaseUnit().getDuration()) >= 0;
    }

    public boolean isSupported(TemporalField field) {
        return field != null && isSupported(field.getBaseUnit());
    }

    private LocalDate firstDayIf(boolean supported, Object what) {
        if (!supported) throw Times.unsupported(what);
        return firstDay;
    }

    public long getLong(TemporalField field) {
        return firstDayIf(isSupported(field), field).getLong(field);
    }

    public YearMonth with(TemporalField field, long value) {
        return new YearMonth(firstDayIf(isSupported(field), field).with(field, value));
    }

    public YearMonth plus(long amount, TemporalUnit unit) {
        return new YearMonth(firstDayIf(isSupported(unit), unit).plus(amount, unit));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return firstDayIf(isSupported(unit), unit).until(from(end).firstDay, unit);
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(COUNT, getLong(COUNT));
    }

    public int compareTo(YearMonth other) {
        return firstDay.compareTo(other.firstDay);
    }

    public int hashCode() {
        return getYear() ^ getMonthValue() << 27;
    }
}
