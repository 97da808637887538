package java.time.temporal;

import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.Locale;
import java.util.function.UnaryOperator;

public final class WeekFields implements Serializable {
    public static final WeekFields ISO = of(DayOfWeek.MONDAY, 4);
    public static final WeekFields SUNDAY_START = of(DayOfWeek.SUNDAY, 1);
    private final DayOfWeek firstDay;
    private final int minimalDays;

    private WeekFields(DayOfWeek firstDay, int minimalDays) {
        if (minimalDays < 1 || minimalDays > 7) throw new IllegalArgumentException("Minimal number of days is invalid");
        this.firstDay = firstDay;
        this.minimalDays = minimalDays;
    }

    public static WeekFields of(DayOfWeek firstDay, int minimalDays) {
        return new WeekFields(firstDay, minimalDays);
    }

    public static WeekFields of(Locale locale) {
        Calendar calendar = Calendar.getInstance(locale);
        return of(DayOfWeek.SATURDAY.plus(calendar.getFirstDayOfWeek()), calendar.getMinimalDaysInFirstWeek());
    }

    public DayOfWeek getFirstDayOfWeek() {
        return firstDay;
    }

    public int getMinimalDaysInFirstWeek() {
        return minimalDays;
    }

    private int place(LocalDate date) {
        return Math.floorMod(date.getDayOfWeek().ordinal() - firstDay.ordinal(), 7);
    }

    /** The day of a date's week that decides which year or month the week counts in. */
    private LocalDate pivot(LocalDate date) {
        return date.plusDays(7 - minimalDays - place(date));
    }

    private TemporalField weeks(String name, ValueRange range, ChronoUnit within, UnaryOperator<LocalDate> start) {
        return new DerivedField(name, range, 1, ChronoUnit.WEEKS, within,
                date -> Math.floorDiv(start.apply(date).until(pivot(date), ChronoUnit.DAYS), 7) + 1);
    }

    public TemporalField dayOfWeek() {
        return new DerivedField(
                "DayOfWeek", ValueRange.of(1, 7), 1, ChronoUnit.DAYS, ChronoUnit.WEEKS, date -> place(date) + 1);
    }

    public TemporalField weekOfMonth() {
        return weeks("WeekOfMonth", ValueRange.of(0, 4, 6), ChronoUnit.MONTHS, date -> date.withDayOfMonth(1));
    }

    public TemporalField weekOfYear() {
        return weeks("WeekOfYear", ValueRange.of(0, 52, 54), ChronoUnit.YEARS, date -> date.withDayOfYear(1));
    }

    public TemporalField weekOfWeekBasedYear() {
        return weeks("WeekOfWeekBasedYear", ValueRange.of(1, 52, 53), ChronoUnit.YEARS,
                date -> pivot(date).withDayOfYear(1));
    }

    public TemporalField weekBasedYear() {
        return new DerivedField("WeekBasedYear", ChronoField.YEAR.range(), 1, ChronoUnit.YEARS, ChronoUnit.FOREVER,
                date -> pivot(date).getYear());
    }

    public boolean equals(Object other) {
        return other instanceof WeekFields && hashCode() == other.hashCode();
    }

    public int hashCode() {
        return firstDay.ordinal() * 7 + minimalDays;
    }

    public String toString() {
        return "WeekFields[" + firstDay + "," + minimalDays + "]";
    }
}
