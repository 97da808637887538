package java.time;

import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalField;
import seaglass.Times;

public final class MonthDay implements TemporalAccessor, TemporalAdjuster, Comparable<MonthDay>, Serializable {
    private final LocalDate inLeapYear;

    private MonthDay(int month, int day) {
        inLeapYear = LocalDate.of(2000, month, day);
    }

    public static MonthDay of(int month, int day) {
        return new MonthDay(month, day);
    }

    public static MonthDay of(Month month, int day) {
        return of(month.getValue(), day);
    }

    public static MonthDay from(TemporalAccessor temporal) {
        return of(temporal.get(ChronoField.MONTH_OF_YEAR), temporal.get(ChronoField.DAY_OF_MONTH));
    }

    public static MonthDay now() {
        return from(LocalDate.now());
    }

    public static MonthDay parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ofPattern("--MM-dd"));
    }

    public static MonthDay parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, MonthDay::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getMonthValue() {
        return inLeapYear.getMonthValue();
    }

    public Month getMonth() {
        return inLeapYear.getMonth();
    }

    public int getDayOfMonth() {
        return inLeapYear.getDayOfMonth();
    }

    public LocalDate atYear(int year) {
        return inLeapYear.withYear(year);
    }

    public boolean isValidYear(int year) {
        return atYear(year).getDayOfMonth() == getDayOfMonth();
    }

    public boolean isSupported(TemporalField field) {
        return field == ChronoField.MONTH_OF_YEAR || field == ChronoField.DAY_OF_MONTH;
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        return inLeapYear.getLong(field);
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(atYear(temporal.get(ChronoField.YEAR)));
    }

    public int compareTo(MonthDay other) {
        return inLeapYear.compareTo(other.inLeapYear);
    }

    public boolean isAfter(MonthDay other) {
        return compareTo(other) > 0;
    }

    public boolean isBefore(MonthDay other) {
        return compareTo(other) < 0;
    }

    public boolean equals(Object other) {
        return other instanceof MonthDay that && compareTo(that) == 0;
    }

    public int hashCode() {
        return getMonthValue() * 64 + getDayOfMonth();
    }

    public String toString() {
        return "-" + inLeapYear.toString().substring(4);
    }
}
