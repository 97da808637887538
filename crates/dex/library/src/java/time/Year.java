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

public final class Year implements Temporal, TemporalAdjuster, Comparable<Year>, Serializable {
    public static final int MIN_VALUE = -999_999_999;
    public static final int MAX_VALUE = 999_999_999;
    private static final ChronoField COUNT = ChronoField.YEAR;
    private final LocalDate firstDay;

    private Year(LocalDate firstDay) {
        this.firstDay = firstDay;
    }

    public static Year of(int year) {
        return new Year(LocalDate.of(year, 1, 1));
    }

    public static Year from(TemporalAccessor temporal) {
        return of(temporal.get(COUNT));
    }

    public static boolean isLeap(long year) {
        return year % (year % 100 == 0 ? 400 : 4) == 0;
    }

    public int getValue() {
        return firstDay.getYear();
    }

    public boolean isLeap() {
        return firstDay.isLeapYear();
    }

    public int length() {
        return firstDay.lengthOfYear();
    }

    public LocalDate atDay(int day) {
        return firstDay.withDayOfYear(day);
    }

    public YearMonth atMonth(int month) {
        return YearMonth.of(getValue(), month);
    }

    public YearMonth atMonth(Month month) {
        return atMonth(month.getValue());
    }

    public String toString() {
        return Integer.toString(getValue());
    }

    public static Year parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ofPattern("u"));
    }

    public static Year parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, Year::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public static Year now() {
        return now(Clock.systemDefaultZone());
    }

    public static Year now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static Year now(Clock clock) {
        return from(LocalDate.now(clock));
    }

    public Year with(TemporalAdjuster adjuster) {
        return (Year) adjuster.adjustInto(this);
    }

    public Year plus(TemporalAmount amount) {
        return (Year) amount.addTo(this);
    }

    public Year minus(TemporalAmount amount) {
        return (Year) amount.subtractFrom(this);
    }

    public Year minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public Year plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public Year minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public boolean isAfter(Year other) {
        return compareTo(other) > 0;
    }

    public boolean isBefore(Year other) {
        return compareTo(other) < 0;
    }

    public boolean equals(Object other) {
        return other instanceof Year that && compareTo(that) == 0;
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

    public Year with(TemporalField field, long value) {
        return new Year(firstDayIf(isSupported(field), field).with(field, value));
    }

    public Year plus(long amount, TemporalUnit unit) {
        return new Year(firstDayIf(isSupported(unit), unit).plus(amount, unit));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return firstDayIf(isSupported(unit), unit).until(from(end).firstDay, unit);
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(COUNT, getLong(COUNT));
    }

    public int compareTo(Year other) {
        return firstDay.compareTo(other.firstDay);
    }

    public int hashCode() {
        return Long.hashCode(getLong(COUNT));
    }
}
