package java.time.format;

import static java.time.temporal.ChronoField.*;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalQuery;
import java.util.HashMap;
import java.util.Map;
import seaglass.Times;

/** The fields read from a text, and once resolved, the date and time that they name. */
final class Parsed implements TemporalAccessor {
    Map<TemporalField, Long> fields = new HashMap<>();
    ZoneId zone;
    private LocalDate date;
    private LocalTime time;

    private int value(TemporalField field, int fallback) {
        return Math.toIntExact(fields.getOrDefault(field, (long) fallback));
    }

    void resolve(ResolverStyle style) {
        if (style != ResolverStyle.LENIENT)
            fields.forEach((field, value) -> field.range().checkValidValue(value, field));
        if (fields.containsKey(YEAR_OF_ERA))
            fields.put(YEAR, value(ERA, 1) == 1 ? fields.get(YEAR_OF_ERA) : 1 - fields.get(YEAR_OF_ERA));
        if (fields.containsKey(YEAR)) resolveDate(style);
        if (fields.containsKey(CLOCK_HOUR_OF_DAY)) fields.put(HOUR_OF_DAY, fields.get(CLOCK_HOUR_OF_DAY) % 24);
        int hour = value(HOUR_OF_AMPM, value(CLOCK_HOUR_OF_AMPM, -1));
        if (hour >= 0 && fields.containsKey(AMPM_OF_DAY))
            fields.put(HOUR_OF_DAY, hour % 12 + 12 * fields.get(AMPM_OF_DAY));
        if (fields.containsKey(HOUR_OF_DAY))
            time = LocalTime.of(value(HOUR_OF_DAY, 0), value(MINUTE_OF_HOUR, 0), value(SECOND_OF_MINUTE, 0),
                    value(NANO_OF_SECOND, value(MILLI_OF_SECOND, 0) * 1_000_000));
        if (date != null && fields.containsKey(DAY_OF_WEEK) && value(DAY_OF_WEEK, 0) != date.get(DAY_OF_WEEK)) {
            throw new DateTimeException("Conflict found: Field DayOfWeek " + date.get(DAY_OF_WEEK)
                    + " differs from DayOfWeek " + value(DAY_OF_WEEK, 0) + " derived from " + date);
        }
        ZoneId place = fields.containsKey(OFFSET_SECONDS) ? ZoneOffset.from(this) : zone;
        if (date != null && time != null && place != null)
            fields.put(INSTANT_SECONDS, date.atTime(time).atZone(place).toEpochSecond());
    }

    private void resolveDate(ResolverStyle style) {
        int year = value(YEAR, 0);
        if (fields.containsKey(DAY_OF_YEAR)) date = LocalDate.ofYearDay(year, value(DAY_OF_YEAR, 0));
        if (!fields.containsKey(MONTH_OF_YEAR) || !fields.containsKey(DAY_OF_MONTH)) return;
        int month = value(MONTH_OF_YEAR, 0);
        int day = value(DAY_OF_MONTH, 0);
        if (style == ResolverStyle.SMART) day = Math.min(day, YearMonth.of(year, month).lengthOfMonth());
        date = style == ResolverStyle.LENIENT ? LocalDate.of(year, 1, 1).plusMonths(month - 1).plusDays(day - 1)
                                              : LocalDate.of(year, month, day);
    }

    public boolean isSupported(TemporalField field) {
        return fields.containsKey(field) || date != null && date.isSupported(field)
                || time != null && time.isSupported(field);
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        if (date != null && date.isSupported(field)) return date.getLong(field);
        return time != null && time.isSupported(field) ? time.getLong(field) : fields.get(field);
    }

    public <R> R query(TemporalQuery<R> query) {
        return query == TemporalQueries.zoneId() ? (R) zone : query.queryFrom(this);
    }

    public String toString() {
        return fields.toString();
    }
}
