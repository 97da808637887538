package java.text;

import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;

/** Turns instants into text and back. The standard styles are those of American English in every locale. */
public abstract class DateFormat extends Format {
    public static final int FULL = 0, LONG = 1, MEDIUM = 2, SHORT = 3, DEFAULT = MEDIUM;
    public static final int ERA_FIELD = 0, YEAR_FIELD = 1, MONTH_FIELD = 2, DATE_FIELD = 3, HOUR_OF_DAY1_FIELD = 4,
        HOUR_OF_DAY0_FIELD = 5, MINUTE_FIELD = 6, SECOND_FIELD = 7, MILLISECOND_FIELD = 8, DAY_OF_WEEK_FIELD = 9,
        DAY_OF_YEAR_FIELD = 10, DAY_OF_WEEK_IN_MONTH_FIELD = 11, WEEK_OF_YEAR_FIELD = 12, WEEK_OF_MONTH_FIELD = 13,
        AM_PM_FIELD = 14, HOUR1_FIELD = 15, HOUR0_FIELD = 16, TIMEZONE_FIELD = 17;

    private static final String[] DATES = {"EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "M/d/yy"};
    private static final String[] TIMES = {"h:mm:ss a zzzz", "h:mm:ss a z", "h:mm:ss a", "h:mm a"};

    protected Calendar calendar;
    protected NumberFormat numberFormat;

    protected DateFormat() {}

    public abstract StringBuffer format(Date date, StringBuffer out, FieldPosition field);
    public abstract Date parse(String text, ParsePosition position);

    private static String style(String[] patterns, int style) {
        if (style < FULL || style > SHORT) {
            throw new IllegalArgumentException("Illegal " + (patterns == DATES ? "date" : "time") + " style " + style);
        }
        return patterns[style];
    }

    public static final DateFormat getInstance() { return getDateTimeInstance(SHORT, SHORT); }
    public static final DateFormat getDateInstance() { return getDateInstance(DEFAULT); }
    public static final DateFormat getDateInstance(int style) { return getDateInstance(style, Locale.getDefault()); }

    public static final DateFormat getDateInstance(int style, Locale locale) {
        return new SimpleDateFormat(style(DATES, style), locale);
    }

    public static final DateFormat getTimeInstance() { return getTimeInstance(DEFAULT); }
    public static final DateFormat getTimeInstance(int style) { return getTimeInstance(style, Locale.getDefault()); }

    public static final DateFormat getTimeInstance(int style, Locale locale) {
        return new SimpleDateFormat(style(TIMES, style), locale);
    }

    public static final DateFormat getDateTimeInstance() { return getDateTimeInstance(DEFAULT, DEFAULT); }

    public static final DateFormat getDateTimeInstance(int date, int time) {
        return getDateTimeInstance(date, time, Locale.getDefault());
    }

    public static final DateFormat getDateTimeInstance(int date, int time, Locale locale) {
        return new SimpleDateFormat(style(DATES, date) + (date <= LONG ? " 'at' " : ", ") + style(TIMES, time), locale);
    }

    @Override public final StringBuffer format(Object value, StringBuffer out, FieldPosition field) {
        if (value instanceof Number number) value = new Date(number.longValue());
        if (value instanceof Date date) return format(date, out, field);
        throw new IllegalArgumentException("Cannot format given Object as a Date");
    }

    public final String format(Date date) { return format(date, new StringBuffer(), new FieldPosition(0)).toString(); }

    public Date parse(String text) throws ParseException {
        return (Date) parseOrThrow(text, "Unparseable date: \"" + text + "\"");
    }

    @Override public Object parseObject(String text, ParsePosition position) { return parse(text, position); }
    public Calendar getCalendar() { return calendar; }
    public void setCalendar(Calendar calendar) { this.calendar = calendar; }

    public NumberFormat getNumberFormat() {
        return numberFormat != null ? numberFormat : (numberFormat = NumberFormat.getIntegerInstance());
    }

    public void setNumberFormat(NumberFormat format) { numberFormat = format; }
    public TimeZone getTimeZone() { return calendar.getTimeZone(); }
    public void setTimeZone(TimeZone zone) { calendar.setTimeZone(zone); }
    public boolean isLenient() { return calendar.isLenient(); }
    public void setLenient(boolean lenient) { calendar.setLenient(lenient); }

    @Override public Object clone() {
        DateFormat copy = (DateFormat) super.clone();
        if (calendar != null) copy.calendar = (Calendar) calendar.clone();
        return copy;
    }

    public static Locale[] getAvailableLocales() { return Locale.getAvailableLocales(); }
}
