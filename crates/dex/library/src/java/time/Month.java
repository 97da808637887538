package java.time;

import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalField;
import java.util.Locale;
import seaglass.Times;

public enum Month implements TemporalAccessor, TemporalAdjuster {
    JANUARY,
    FEBRUARY,
    MARCH,
    APRIL,
    MAY,
    JUNE,
    JULY,
    AUGUST,
    SEPTEMBER,
    OCTOBER,
    NOVEMBER,
    DECEMBER;

    private static final Month[] ALL = values();

    public static Month of(int value) {
        if (value < 1 || value > 12) throw new DateTimeException("Invalid value for MonthOfYear: " + value);
        return ALL[value - 1];
    }

    public static Month from(TemporalAccessor temporal) {
        return of(temporal.get(ChronoField.MONTH_OF_YEAR));
    }

    public int getValue() {
        return ordinal() + 1;
    }

    public Month plus(long amount) {
        return ALL[Math.floorMod(ordinal() + amount % 12, 12)];
    }

    public Month minus(long amount) {
        return plus(-(amount % 12));
    }

    public String getDisplayName(TextStyle style, Locale locale) {
        return Times.displayName(this, style);
    }

    public boolean isSupported(TemporalField field) {
        return field == ChronoField.MONTH_OF_YEAR;
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        return getValue();
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(ChronoField.MONTH_OF_YEAR, getValue());
    }

    public int length(boolean leap) {
        return this == FEBRUARY ? (leap ? 29 : 28) : 31 - ordinal() % 7 % 2;
    }

    public int minLength() {
        return length(false);
    }

    public int maxLength() {
        return length(true);
    }

    public int firstDayOfYear(boolean leap) {
        return (367 * ordinal() + 5) / 12 + 1 - (ordinal() < 2 ? 0 : leap ? 1 : 2);
    }

    public Month firstMonthOfQuarter() {
        return ALL[ordinal() / 3 * 3];
    }
}
