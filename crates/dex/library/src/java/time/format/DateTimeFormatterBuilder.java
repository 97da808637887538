package java.time.format;

import static java.time.temporal.ChronoField.*;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seaglass.Times;

public final class DateTimeFormatterBuilder {
    private static final String NUMERIC_LETTERS = "uyMLdDHkKhmsnNA";
    private static final ChronoField[] NUMERIC_FIELDS = {YEAR, YEAR_OF_ERA, MONTH_OF_YEAR, MONTH_OF_YEAR, DAY_OF_MONTH,
            DAY_OF_YEAR, HOUR_OF_DAY, CLOCK_HOUR_OF_DAY, HOUR_OF_AMPM, CLOCK_HOUR_OF_AMPM, MINUTE_OF_HOUR,
            SECOND_OF_MINUTE, NANO_OF_SECOND, NANO_OF_DAY, MILLI_OF_DAY};
    private static final String[] OFFSET_FORMS = {"+HHmm", "+HHMM", "+HH:MM", "+HHMMss", "+HH:MM:ss"};

    /** The innermost optional section first. */
    private final Deque<Part.Sequence> open = new ArrayDeque<>(List.of(new Part.Sequence(false)));
    /** A number of variable width that only numbers of fixed width have followed so far. */
    private Part.Number elastic;
    private boolean anyCase;

    public DateTimeFormatterBuilder() {}

    private DateTimeFormatterBuilder add(Part part) {
        open.peek().parts.add(part);
        elastic = null;
        return this;
    }

    private DateTimeFormatterBuilder addDigits(Part part, int width) {
        open.peek().parts.add(part);
        if (elastic != null) elastic.reserved += width;
        return this;
    }

    public DateTimeFormatterBuilder parseCaseSensitive() {
        anyCase = false;
        return this;
    }

    public DateTimeFormatterBuilder parseCaseInsensitive() {
        anyCase = true;
        return this;
    }

    public DateTimeFormatterBuilder parseDefaulting(TemporalField field, long fallback) {
        return add(new Part() {
            public void print(TemporalAccessor value, StringBuilder out) {}
            public int parse(String text, int position, Parsed parsed) {
                parsed.fields.putIfAbsent(field, fallback);
                return position;
            }
        });
    }

    public DateTimeFormatterBuilder append(DateTimeFormatter formatter) {
        return add(formatter.root);
    }

    public DateTimeFormatterBuilder appendOptional(DateTimeFormatter formatter) {
        return optionalStart().append(formatter).optionalEnd();
    }

    public DateTimeFormatterBuilder appendLiteral(char literal) {
        return appendLiteral(String.valueOf(literal));
    }

    public DateTimeFormatterBuilder appendLiteral(String literal) {
        return add(new Part.Literal(literal, anyCase));
    }

    public DateTimeFormatterBuilder appendValue(TemporalField field) {
        return appendElastic(field, 1);
    }

    public DateTimeFormatterBuilder appendValue(TemporalField field, int width) {
        return addDigits(new Part.Number(field, width, width, SignStyle.NOT_NEGATIVE), width);
    }

    private DateTimeFormatterBuilder appendElastic(TemporalField field, int min) {
        return appendValue(field, min, 19, min < 4 ? SignStyle.NORMAL : SignStyle.EXCEEDS_PAD);
    }

    public DateTimeFormatterBuilder appendValue(TemporalField field, int min, int max, SignStyle signs) {
        if (min == max && signs == SignStyle.NOT_NEGATIVE) return appendValue(field, min);
        Part.Number number = new Part.Number(field, min, Math.min(max, 18), signs);
        add(number);
        elastic = number;
        return this;
    }

    public DateTimeFormatterBuilder appendFraction(TemporalField field, int min, int max, boolean point) {
        if (field.getRangeUnit() != ChronoUnit.SECONDS) throw Times.unsupported(field);
        Part fraction = new Part.Fraction(min, max, point);
        return min == max && !point ? addDigits(fraction, min) : add(fraction);
    }

    public DateTimeFormatterBuilder appendText(TemporalField field) {
        return appendText(field, TextStyle.FULL);
    }

    public DateTimeFormatterBuilder appendText(TemporalField field, TextStyle style) {
        IntFunction<String> names = field == MONTH_OF_YEAR ? value
                -> Times.displayName(Month.of(value), style)
                : field == DAY_OF_WEEK
                ? value
                -> Times.displayName(DayOfWeek.of(value), style)
        : field == AMPM_OF_DAY ? List.of("AM", "PM")::get
        : field == ERA         ? List.of("BC", "AD")::get
                               : null;
        return names == null ? appendValue(field) : add(new Part.Name(field, names, anyCase));
    }

    public DateTimeFormatterBuilder appendOffset(String form, String zero) {
        return add(new Part.Offset(form, zero));
    }

    public DateTimeFormatterBuilder appendOffsetId() {
        return appendOffset("+HH:MM:ss", "Z");
    }

    public DateTimeFormatterBuilder appendZoneId() {
        return add(new Part.Place(Part.Place.ID));
    }

    public DateTimeFormatterBuilder appendZoneOrOffsetId() {
        return appendZoneId();
    }

    public DateTimeFormatterBuilder appendZoneText(TextStyle style) {
        return add(new Part.Place(style == TextStyle.FULL ? TimeZone.LONG : TimeZone.SHORT));
    }

    public DateTimeFormatterBuilder appendLocalizedOffset(TextStyle style) {
        return appendLiteral("GMT").appendOffset(style == TextStyle.FULL ? "+HH:MM:ss" : "+H:mm:ss", "");
    }

    public DateTimeFormatterBuilder appendLocalized(FormatStyle date, FormatStyle time) {
        if (date != null) appendPattern(date.datePattern);
        if (date != null && time != null) appendLiteral(date.compareTo(FormatStyle.MEDIUM) < 0 ? " at " : ", ");
        return time == null ? this : appendPattern(time.timePattern);
    }

    public DateTimeFormatterBuilder appendText(TemporalField field, Map<Long, String> names) {
        Map<Long, String> copy = new HashMap<>(names);
        return add(new Part.Name(field, value -> copy.getOrDefault((long) value, Integer.toString(value)), anyCase));
    }

    public DateTimeFormatterBuilder appendZoneRegionId() {
        return add(new Part.Place(Part.Place.REGION_ONLY));
    }

    public DateTimeFormatterBuilder appendInstant() {
        return add(new Part() {
            public void print(TemporalAccessor value, StringBuilder out) {
                out.append(Instant.from(value));
            }
            public int parse(String text, int position, Parsed parsed) {
                return DateTimeFormatter.ISO_OFFSET_DATE_TIME.root.parse(text, position, parsed);
            }
        });
    }

    public DateTimeFormatterBuilder optionalStart() {
        Part.Sequence section = new Part.Sequence(true);
        add(section);
        open.push(section);
        return this;
    }

    public DateTimeFormatterBuilder optionalEnd() {
        if (open.size() == 1)
            throw new IllegalStateException(
                    "Cannot call optionalEnd() as there was no previous call to optionalStart()");
        open.pop();
        elastic = null;
        return this;
    }

    public DateTimeFormatterBuilder appendPattern(String pattern) {
        Matcher token = Pattern.compile("(?s)(\\p{Alpha})\\1*|'((?:[^']|'')*+)'|.").matcher(pattern);
        while (token.find()) {
            String text = token.group();
            if (token.group(1) != null) {
                appendLetters(text.charAt(0), text.length());
            } else if (token.group(2) != null) {
                appendLiteral(text.length() == 2 ? "'" : token.group(2).replace("''", "'"));
            } else {
                switch (text) {
                    case "[" -> optionalStart();
                    case "]" -> optionalEnd();
                    case "'" ->
                        throw new IllegalArgumentException(
                                "Pattern ends with an incomplete string literal: " + pattern);
                    case "{", "}", "#" ->
                        throw new IllegalArgumentException("Pattern includes reserved character: '" + text + "'");
                    default -> appendLiteral(text);
                }
            }
        }
        return this;
    }

    private DateTimeFormatterBuilder appendLetters(char letter, int count) {
        TextStyle style = count < 4 ? TextStyle.SHORT : count == 4 ? TextStyle.FULL : TextStyle.NARROW;
        int numeric = NUMERIC_LETTERS.indexOf(letter);
        if (numeric >= 0) {
            ChronoField field = NUMERIC_FIELDS[numeric];
            if (field == MONTH_OF_YEAR && count > 2) return appendText(field, style);
            return count == 1 || count > 2 && field.getBaseUnit() == ChronoUnit.YEARS ? appendElastic(field, count)
                                                                                      : appendValue(field, count);
        }
        String form = OFFSET_FORMS[Math.min(count, 5) - 1];
        return switch (letter) {
            case 'G' -> appendText(ERA, style);
            case 'E' -> appendText(DAY_OF_WEEK, style);
            case 'a' -> appendText(AMPM_OF_DAY, style);
            case 'S' -> appendFraction(NANO_OF_SECOND, count, count, false);
            case 'Q', 'q' ->
                (count == 3 ? appendLiteral('Q') : this).appendValue(IsoFields.QUARTER_OF_YEAR, count == 2 ? 2 : 1);
            case 'Y' -> appendWeekField(WeekFields::weekBasedYear, count);
            case 'w' -> appendWeekField(WeekFields::weekOfWeekBasedYear, count);
            case 'W' -> appendWeekField(WeekFields::weekOfMonth, count);
            case 'e', 'c' -> count > 2 ? appendText(DAY_OF_WEEK, style) : appendWeekField(WeekFields::dayOfWeek, count);
            case 'F' -> appendValue(ALIGNED_DAY_OF_WEEK_IN_MONTH);
            case 'O' -> appendLocalizedOffset(style);
            case 'V' -> appendZoneId();
            case 'z' -> appendZoneText(style);
            case 'X' -> appendOffset(form, "Z");
            case 'x' -> appendOffset(form, form.replaceAll(":?(mm|ss)", "").replaceAll("[HM]", "0"));
            case 'Z' ->
                count < 4            ? appendOffset("+HHMM", "+0000")
                        : count == 4 ? appendLiteral("GMT").appendOffset("+HH:MM:ss", "")
                                     : appendOffsetId();
            default ->
                throw new IllegalArgumentException(
                        ("Bgpv".indexOf(letter) < 0 ? "Unknown" : "Unsupported") + " pattern letter: " + letter);
        };
    }

    /** Weeks are counted as in the default locale. */
    private DateTimeFormatterBuilder appendWeekField(Function<WeekFields, TemporalField> select, int count) {
        TemporalField field = select.apply(WeekFields.of(Locale.getDefault()));
        return count == 2 ? appendValue(field, 2) : appendElastic(field, count);
    }

    public DateTimeFormatter toFormatter() {
        return toFormatter(Locale.getDefault());
    }

    public DateTimeFormatter toFormatter(Locale locale) {
        Part.Sequence root = new Part.Sequence(false);
        root.parts.addAll(open.getLast().parts);
        return new DateTimeFormatter(root, locale, null, ResolverStyle.SMART);
    }
}
