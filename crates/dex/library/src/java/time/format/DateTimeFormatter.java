package java.time.format;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQuery;
import java.util.Locale;
import java.util.Objects;

/** Names of months and days are in English, whatever the locale. */
public final class DateTimeFormatter {
    public static final DateTimeFormatter ISO_LOCAL_DATE = iso(null, "uuuu-MM-dd");
    public static final DateTimeFormatter ISO_OFFSET_DATE = iso(ISO_LOCAL_DATE, "XXXXX");
    public static final DateTimeFormatter ISO_DATE = iso(ISO_LOCAL_DATE, "[XXXXX]");
    public static final DateTimeFormatter ISO_LOCAL_TIME =
            iso(new DateTimeFormatterBuilder()
                            .appendPattern("HH:mm[:ss")
                            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                            .toFormatter(),
                    "");
    public static final DateTimeFormatter ISO_OFFSET_TIME = iso(ISO_LOCAL_TIME, "XXXXX");
    public static final DateTimeFormatter ISO_TIME = iso(ISO_LOCAL_TIME, "[XXXXX]");
    public static final DateTimeFormatter ISO_LOCAL_DATE_TIME = iso(
            new DateTimeFormatterBuilder().append(iso(ISO_LOCAL_DATE, "'T'")).append(ISO_LOCAL_TIME).toFormatter(), "");
    public static final DateTimeFormatter ISO_OFFSET_DATE_TIME = iso(ISO_LOCAL_DATE_TIME, "XXXXX");
    public static final DateTimeFormatter ISO_ZONED_DATE_TIME = withRegion("XXXXX");
    public static final DateTimeFormatter ISO_DATE_TIME = withRegion("[XXXXX");
    public static final DateTimeFormatter ISO_INSTANT =
            iso(new DateTimeFormatterBuilder().appendInstant().toFormatter(), "");
    public static final DateTimeFormatter ISO_ORDINAL_DATE = iso(null, "uuuu-DDD[XXXXX]");
    public static final DateTimeFormatter BASIC_ISO_DATE = iso(null, "uuuuMMdd[XXXX]");
    public static final DateTimeFormatter RFC_1123_DATE_TIME = new DateTimeFormatterBuilder()
                                                                       .parseCaseInsensitive()
                                                                       .appendPattern("[EEE, ]d MMM uuuu HH:mm[:ss] ")
                                                                       .appendOffset("+HHMM", "GMT")
                                                                       .toFormatter();

    final Part root;
    private final Locale locale;
    private final ZoneId zone;
    private final ResolverStyle style;

    DateTimeFormatter(Part root, Locale locale, ZoneId zone, ResolverStyle style) {
        this.root = root;
        this.locale = Objects.requireNonNull(locale, "locale");
        this.zone = zone;
        this.style = style;
    }

    private static DateTimeFormatter iso(DateTimeFormatter start, String rest) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        if (start != null) builder.append(start);
        return builder.appendPattern(rest).toFormatter().withResolverStyle(ResolverStyle.STRICT);
    }

    private static DateTimeFormatter withRegion(String offset) {
        return iso(new DateTimeFormatterBuilder()
                           .append(ISO_LOCAL_DATE_TIME)
                           .appendPattern(offset + "['['")
                           .appendZoneRegionId()
                           .appendLiteral(']')
                           .toFormatter(),
                "");
    }

    public static DateTimeFormatter ofPattern(String pattern) {
        return ofPattern(pattern, Locale.getDefault());
    }

    public static DateTimeFormatter ofPattern(String pattern, Locale locale) {
        return new DateTimeFormatterBuilder().appendPattern(pattern).toFormatter(locale);
    }

    public static DateTimeFormatter ofLocalizedDate(FormatStyle style) {
        return ofLocalizedDateTime(style, null);
    }

    public static DateTimeFormatter ofLocalizedTime(FormatStyle style) {
        return ofLocalizedDateTime(null, style);
    }

    public static DateTimeFormatter ofLocalizedDateTime(FormatStyle style) {
        return ofLocalizedDateTime(style, style);
    }

    public static DateTimeFormatter ofLocalizedDateTime(FormatStyle date, FormatStyle time) {
        return new DateTimeFormatterBuilder().appendLocalized(date, time).toFormatter();
    }

    public Locale getLocale() {
        return locale;
    }

    public DateTimeFormatter withLocale(Locale other) {
        return new DateTimeFormatter(root, other, zone, style);
    }

    public ZoneId getZone() {
        return zone;
    }

    public DateTimeFormatter withZone(ZoneId other) {
        return new DateTimeFormatter(root, locale, other, style);
    }

    public ResolverStyle getResolverStyle() {
        return style;
    }

    public DateTimeFormatter withResolverStyle(ResolverStyle other) {
        return new DateTimeFormatter(root, locale, zone, other);
    }

    public String format(TemporalAccessor value) {
        StringBuilder out = new StringBuilder();
        root.print(zone != null && value.isSupported(ChronoField.INSTANT_SECONDS) ? Instant.from(value).atZone(zone)
                                                                                  : value,
                out);
        return out.toString();
    }

    public void formatTo(TemporalAccessor value, Appendable out) {
        try {
            out.append(format(value));
        } catch (IOException failure) {
            throw new DateTimeException(failure.getMessage(), failure);
        }
    }

    public TemporalAccessor parse(CharSequence text) {
        return parse(text, parsed -> parsed);
    }

    public TemporalAccessor parseBest(CharSequence text, TemporalQuery<?>... queries) {
        return parse(text, parsed -> {
            for (TemporalQuery<?> query : queries) {
                try {
                    return (TemporalAccessor) parsed.query(query);
                } catch (DateTimeException unfit) {
                    continue;
                }
            }
            throw new DateTimeException("Unable to convert parsed text using any of the specified queries");
        });
    }

    public <T> T parse(CharSequence text, TemporalQuery<T> query) {
        String refusal = "Text '" + text + "' could not be parsed";
        Parsed parsed = new Parsed();
        parsed.zone = zone;
        int end = root.parse(text.toString(), 0, parsed);
        if (end < 0) throw new DateTimeParseException(refusal + " at index " + ~end, text, ~end);
        if (end < text.length())
            throw new DateTimeParseException(refusal + ", unparsed text found at index " + end, text, end);
        try {
            parsed.resolve(style);
            return parsed.query(query);
        } catch (DateTimeException | ArithmeticException invalid) {
            throw new DateTimeParseException(refusal + ": " + invalid.getMessage(), text, 0, invalid);
        }
    }
}
