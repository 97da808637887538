package java.time.temporal;

import static java.time.temporal.ChronoField.*;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.function.UnaryOperator;

public final class TemporalAdjusters {
    private TemporalAdjusters() {}

    public static TemporalAdjuster ofDateAdjuster(UnaryOperator<LocalDate> adjuster) {
        return date -> date.with(adjuster.apply(LocalDate.from(date)));
    }

    public static TemporalAdjuster firstDayOfMonth() {
        return date -> date.with(DAY_OF_MONTH, 1);
    }

    public static TemporalAdjuster lastDayOfMonth() {
        return date -> date.with(DAY_OF_MONTH, date.range(DAY_OF_MONTH).getMaximum());
    }

    public static TemporalAdjuster firstDayOfNextMonth() {
        return date -> date.with(DAY_OF_MONTH, 1).plus(1, ChronoUnit.MONTHS);
    }

    public static TemporalAdjuster firstDayOfYear() {
        return date -> date.with(DAY_OF_YEAR, 1);
    }

    public static TemporalAdjuster lastDayOfYear() {
        return date -> date.with(DAY_OF_YEAR, date.range(DAY_OF_YEAR).getMaximum());
    }

    public static TemporalAdjuster firstDayOfNextYear() {
        return date -> date.with(DAY_OF_YEAR, 1).plus(1, ChronoUnit.YEARS);
    }

    public static TemporalAdjuster firstInMonth(DayOfWeek day) {
        return dayOfWeekInMonth(1, day);
    }

    public static TemporalAdjuster lastInMonth(DayOfWeek day) {
        return dayOfWeekInMonth(-1, day);
    }

    public static TemporalAdjuster dayOfWeekInMonth(int ordinal, DayOfWeek day) {
        return date
                -> date.with(ordinal < 0 ? firstDayOfNextMonth() : firstDayOfMonth())
                           .with(nextOrSame(day))
                           .plus(ordinal < 0 ? ordinal : ordinal - 1, ChronoUnit.WEEKS);
    }

    /** The first such day that is at least so many days on. */
    private static TemporalAdjuster from(int days, DayOfWeek day) {
        return date
                -> date.plus(days + Math.floorMod(day.getValue() - date.get(DAY_OF_WEEK) - days, 7), ChronoUnit.DAYS);
    }

    public static TemporalAdjuster next(DayOfWeek day) {
        return from(1, day);
    }

    public static TemporalAdjuster nextOrSame(DayOfWeek day) {
        return from(0, day);
    }

    public static TemporalAdjuster previous(DayOfWeek day) {
        return from(-7, day);
    }

    public static TemporalAdjuster previousOrSame(DayOfWeek day) {
        return from(-6, day);
    }
}
