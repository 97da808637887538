package java.util;

import static java.time.temporal.ChronoField.*;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;

/** The {@code %t} conversions of Formatter, in English. */
final class DateFields {
    static final String LETTERS = "HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc";

    private DateFields() {}

    /** Null if the value is no date or time, or lacks the field. */
    static String format(Object value, char field) {
        if (value instanceof Long millis) value = new Date(millis);
        if (value instanceof Date date) value = Instant.ofEpochMilli(date.getTime()).atZone(ZoneId.systemDefault());
        if (value instanceof Calendar calendar) value = calendar.toInstant().atZone(calendar.getTimeZone().toZoneId());
        try {
            return value instanceof TemporalAccessor time ? field(time, field) : null;
        } catch (DateTimeException unsupported) {
            return null;
        }
    }

    private static String padded(long number, int width) {
        return String.format("%0" + width + "d", number);
    }

    /** Expands each letter of a template. */
    private static String composite(TemporalAccessor time, String template) {
        StringBuilder text = new StringBuilder();
        for (char c : template.toCharArray()) text.append(Character.isLetter(c) ? field(time, c) : c);
        return text.toString();
    }

    private static String field(TemporalAccessor time, char field) {
        return switch (field) {
            case 'H' -> padded(time.get(HOUR_OF_DAY), 2);
            case 'I' -> padded(time.get(CLOCK_HOUR_OF_AMPM), 2);
            case 'k' -> padded(time.get(HOUR_OF_DAY), 1);
            case 'l' -> padded(time.get(CLOCK_HOUR_OF_AMPM), 1);
            case 'M' -> padded(time.get(MINUTE_OF_HOUR), 2);
            case 'S' -> padded(time.get(SECOND_OF_MINUTE), 2);
            case 'L' -> padded(time.get(MILLI_OF_SECOND), 3);
            case 'N' -> padded(time.get(NANO_OF_SECOND), 9);
            case 'p' -> time.get(AMPM_OF_DAY) == 0 ? "am" : "pm";
            case 'z' -> DateTimeFormatter.ofPattern("Z").format(time);
            case 'Z' -> DateTimeFormatter.ofPattern("z").format(time);
            case 's' -> padded(time.getLong(INSTANT_SECONDS), 1);
            case 'Q' -> padded(Instant.from(time).toEpochMilli(), 1);
            case 'B' -> Month.from(time).getDisplayName(TextStyle.FULL, Locale.US);
            case 'b', 'h' -> field(time, 'B').substring(0, 3);
            case 'A' -> DayOfWeek.from(time).getDisplayName(TextStyle.FULL, Locale.US);
            case 'a' -> field(time, 'A').substring(0, 3);
            case 'C' -> padded(time.get(YEAR_OF_ERA) / 100, 2);
            case 'Y' -> padded(time.get(YEAR_OF_ERA), 4);
            case 'y' -> padded(time.get(YEAR_OF_ERA) % 100, 2);
            case 'j' -> padded(time.get(DAY_OF_YEAR), 3);
            case 'm' -> padded(time.get(MONTH_OF_YEAR), 2);
            case 'd' -> padded(time.get(DAY_OF_MONTH), 2);
            case 'e' -> padded(time.get(DAY_OF_MONTH), 1);
            case 'R' -> composite(time, "H:M");
            case 'T' -> composite(time, "H:M:S");
            case 'r' -> composite(time, "I:M:S p").toUpperCase(Locale.ROOT);
            case 'D' -> composite(time, "m/d/y");
            case 'F' -> composite(time, "Y-m-d");
            default -> composite(time, "a b d T Z Y");
        };
    }
}
