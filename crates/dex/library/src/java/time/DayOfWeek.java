package java.time;

import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalField;
import java.util.Locale;
import seaglass.Times;

public enum DayOfWeek implements TemporalAccessor, TemporalAdjuster {
    MONDAY,
    TUESDAY,
    WEDNESDAY,
    THURSDAY,
    FRIDAY,
    SATURDAY,
    SUNDAY;

    private static final DayOfWeek[] ALL = values();

    public static DayOfWeek of(int value) {
        if (value < 1 || value > 7) throw new DateTimeException("Invalid value for DayOfWeek: " + value);
        return ALL[value - 1];
    }

    public static DayOfWeek from(TemporalAccessor temporal) {
        return of(temporal.get(ChronoField.DAY_OF_WEEK));
    }

    public int getValue() {
        return ordinal() + 1;
    }

    public DayOfWeek plus(long amount) {
        return ALL[Math.floorMod(ordinal() + amount % 7, 7)];
    }

    public DayOfWeek minus(long amount) {
        return plus(-(amount % 7));
    }

    public String getDisplayName(TextStyle style, Locale locale) {
        return Times.displayName(this, style);
    }

    public boolean isSupported(TemporalField field) {
        return field == ChronoField.DAY_OF_WEEK;
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        return getValue();
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(ChronoField.DAY_OF_WEEK, getValue());
    }
}
