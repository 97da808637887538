package seaglass;

import java.time.DateTimeException;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.util.Locale;

/** What the packages of java.time share. */
public final class Times {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final int SECONDS_PER_DAY = 86_400;
    public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

    private Times() {}

    public static DateTimeException unsupported(Object what) {
        return new UnsupportedTemporalTypeException(
                "Unsupported " + (what instanceof TemporalUnit ? "unit: " : "field: ") + what);
    }

    public static DateTimeException unobtainable(String type, TemporalAccessor from) {
        return new DateTimeException("Unable to obtain " + type + " from TemporalAccessor: " + from + " of type "
                + from.getClass().getName());
    }

    /** {@code DAY_OF_WEEK} as {@code DayOfWeek}. */
    public static String camelCase(String constant) {
        StringBuilder text = new StringBuilder();
        for (String word : constant.split("_"))
            text.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
        return text.toString();
    }

    public static String displayName(Enum<?> constant, TextStyle style) {
        String name = camelCase(constant.name());
        return style.asNormal() == TextStyle.FULL ? name
                                                  : name.substring(0, style.asNormal() == TextStyle.SHORT ? 3 : 1);
    }

    public static String padded(long value, int width) {
        String digits = Long.toString(Math.abs(value));
        return (value < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    /** A point and as many groups of digits as the nanoseconds need; nothing for zero. */
    public static String fraction(int nanos, int group) {
        String digits = padded(nanos, 9);
        int end = 9;
        while (end > 0 && digits.startsWith("0".repeat(group), end - group)) end -= group;
        return end == 0 ? "" : "." + digits.substring(0, end);
    }

    /** The length of a unit that a day can be cut into. */
    public static long truncation(TemporalUnit unit) {
        if (unit.getDuration().getSeconds() > SECONDS_PER_DAY)
            throw new UnsupportedTemporalTypeException("Unit is too large to be used for truncation");
        return unit.getDuration().toNanos();
    }
}
