package java.util;

import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Month;
import java.time.format.TextStyle;
import seaglass.Times;

public abstract class Calendar implements Serializable, Cloneable, Comparable<Calendar> {
    public static final int ERA = 0;
    public static final int YEAR = 1;
    public static final int MONTH = 2;
    public static final int WEEK_OF_YEAR = 3;
    public static final int WEEK_OF_MONTH = 4;
    public static final int DATE = 5;
    public static final int DAY_OF_MONTH = 5;
    public static final int DAY_OF_YEAR = 6;
    public static final int DAY_OF_WEEK = 7;
    public static final int DAY_OF_WEEK_IN_MONTH = 8;
    public static final int AM_PM = 9;
    public static final int HOUR = 10;
    public static final int HOUR_OF_DAY = 11;
    public static final int MINUTE = 12;
    public static final int SECOND = 13;
    public static final int MILLISECOND = 14;
    public static final int ZONE_OFFSET = 15;
    public static final int DST_OFFSET = 16;
    public static final int FIELD_COUNT = 17;

    public static final int SUNDAY = 1;
    public static final int MONDAY = 2;
    public static final int TUESDAY = 3;
    public static final int WEDNESDAY = 4;
    public static final int THURSDAY = 5;
    public static final int FRIDAY = 6;
    public static final int SATURDAY = 7;

    public static final int JANUARY = 0;
    public static final int FEBRUARY = 1;
    public static final int MARCH = 2;
    public static final int APRIL = 3;
    public static final int MAY = 4;
    public static final int JUNE = 5;
    public static final int JULY = 6;
    public static final int AUGUST = 7;
    public static final int SEPTEMBER = 8;
    public static final int OCTOBER = 9;
    public static final int NOVEMBER = 10;
    public static final int DECEMBER = 11;
    public static final int UNDECIMBER = 12;

    public static final int AM = 0;
    public static final int PM = 1;

    public static final int ALL_STYLES = 0;
    public static final int SHORT = 1;
    public static final int LONG = 2;
    public static final int SHORT_FORMAT = 1;
    public static final int LONG_FORMAT = 2;
    public static final int NARROW_FORMAT = 4;
    public static final int SHORT_STANDALONE = 0x8001;
    public static final int LONG_STANDALONE = 0x8002;
    public static final int NARROW_STANDALONE = 0x8004;

    protected int[] fields = new int[FIELD_COUNT];
    protected boolean[] isSet = new boolean[FIELD_COUNT];
    protected long time;
    protected boolean isTimeSet;
    protected boolean areFieldsSet;
    /** When each field was last set by a caller, or 0 if it was computed. Where fields disagree, the latest wins. */
    private long[] stamps = new long[FIELD_COUNT];
    private long clock;
    private boolean lenient = true;
    private TimeZone zone;
    private int firstDayOfWeek;
    private int minimalDays;

    protected Calendar() {
        this(TimeZone.getDefault(), Locale.getDefault());
    }

    protected Calendar(TimeZone zone, Locale locale) {
        this.zone = zone;
        String country = locale.getCountry();
        boolean european =
                country.length() == 2 && "AT BE CH CZ DE DK ES FI FR GB HU IT NL NO PL RU SE".contains(country);
        firstDayOfWeek = european ? MONDAY : SUNDAY;
        minimalDays = european ? 4 : 1;
    }

    protected abstract void computeTime();
    protected abstract void computeFields();
    public abstract void add(int field, int amount);
    public abstract void roll(int field, boolean up);
    public abstract int getMinimum(int field);
    public abstract int getMaximum(int field);
    public abstract int getGreatestMinimum(int field);
    public abstract int getLeastMaximum(int field);

    public static Calendar getInstance() {
        return new GregorianCalendar();
    }

    public static Calendar getInstance(TimeZone zone) {
        return new GregorianCalendar(zone);
    }

    public static Calendar getInstance(Locale locale) {
        return new GregorianCalendar(locale);
    }

    public static Calendar getInstance(TimeZone zone, Locale locale) {
        return new GregorianCalendar(zone, locale);
    }

    public static Locale[] getAvailableLocales() {
        return Locale.getAvailableLocales();
    }

    /** Orders the fields by when they were set: 0 if unset, 1 if computed, and higher the later a caller set them. */
    final long recency(int field) {
        return isSet[field] ? stamps[field] + 1 : 0;
    }

    protected void complete() {
        if (!isTimeSet) {
            computeTime();
            isTimeSet = true;
            areFieldsSet = false;
        }
        if (areFieldsSet) return;
        computeFields();
        Arrays.fill(isSet, true);
        Arrays.fill(stamps, 0);
        areFieldsSet = true;
    }

    public long getTimeInMillis() {
        if (!isTimeSet) complete();
        return time;
    }

    public void setTimeInMillis(long millis) {
        time = millis;
        isTimeSet = true;
        areFieldsSet = false;
        complete();
    }

    public final Date getTime() {
        return new Date(getTimeInMillis());
    }

    public final void setTime(Date date) {
        setTimeInMillis(date.getTime());
    }

    public final Instant toInstant() {
        return Instant.ofEpochMilli(getTimeInMillis());
    }

    public int get(int field) {
        complete();
        return fields[field];
    }

    protected final int internalGet(int field) {
        return fields[field];
    }

    public final boolean isSet(int field) {
        return isSet[field];
    }

    private void change(int field, int value, boolean present) {
        fields[field] = value;
        isSet[field] = present;
        stamps[field] = ++clock;
        isTimeSet = areFieldsSet = false;
    }

    public void set(int field, int value) {
        change(field, value, true);
    }

    public final void set(int year, int month, int day) {
        set(YEAR, year);
        set(MONTH, month);
        set(DATE, day);
    }

    public final void set(int year, int month, int day, int hour, int minute) {
        set(year, month, day);
        set(HOUR_OF_DAY, hour);
        set(MINUTE, minute);
    }

    public final void set(int year, int month, int day, int hour, int minute, int second) {
        set(year, month, day, hour, minute);
        set(SECOND, second);
    }

    public final void clear(int field) {
        change(field, 0, false);
    }

    public final void clear() {
        for (int field = 0; field < FIELD_COUNT; field++) clear(field);
    }

    public void roll(int field, int amount) {
        for (; amount != 0; amount -= Integer.signum(amount)) roll(field, amount > 0);
    }

    public int getActualMinimum(int field) {
        return getGreatestMinimum(field);
    }

    public int getActualMaximum(int field) {
        return getLeastMaximum(field);
    }

    public String getDisplayName(int field, int style, Locale locale) {
        return name(field, get(field), style);
    }

    private static String name(int field, int value, int style) {
        TextStyle form = (style & 7) == LONG ? TextStyle.FULL
                : (style & 7) == SHORT       ? TextStyle.SHORT
                                             : TextStyle.NARROW;
        return switch (field) {
            case MONTH -> Times.displayName(Month.of(value + 1), form);
            case DAY_OF_WEEK -> Times.displayName(DayOfWeek.SATURDAY.plus(value), form);
            case AM_PM -> value == AM ? "AM" : "PM";
            case ERA -> value == 0 ? "BC" : "AD";
            default -> null;
        };
    }

    public Map<String, Integer> getDisplayNames(int field, int style, Locale locale) {
        if (field != MONTH && field != DAY_OF_WEEK && field != AM_PM && field != ERA) return null;
        Map<String, Integer> names = new HashMap<>();
        for (int value = getMinimum(field); value <= getMaximum(field); value++) {
            for (int each : style == ALL_STYLES ? new int[] {SHORT, LONG} : new int[] {style})
                names.put(name(field, value, each), value);
        }
        return names;
    }

    public TimeZone getTimeZone() {
        return zone;
    }

    public void setTimeZone(TimeZone other) {
        zone = other;
        areFieldsSet = false;
    }

    public boolean isLenient() {
        return lenient;
    }

    public void setLenient(boolean on) {
        lenient = on;
    }

    public int getFirstDayOfWeek() {
        return firstDayOfWeek;
    }

    public void setFirstDayOfWeek(int day) {
        firstDayOfWeek = day;
        areFieldsSet = false;
    }

    public int getMinimalDaysInFirstWeek() {
        return minimalDays;
    }

    public void setMinimalDaysInFirstWeek(int days) {
        minimalDays = days;
        areFieldsSet = false;
    }

    public boolean isWeekDateSupported() {
        return false;
    }

    public int getWeekYear() {
        throw new UnsupportedOperationException();
    }

    public int getWeeksInWeekYear() {
        throw new UnsupportedOperationException();
    }

    public void setWeekDate(int year, int week, int day) {
        throw new UnsupportedOperationException();
    }

    public String getCalendarType() {
        return getClass().getName();
    }

    public int compareTo(Calendar other) {
        return Long.compare(getTimeInMillis(), other.getTimeInMillis());
    }

    public boolean before(Object other) {
        return other instanceof Calendar that && compareTo(that) < 0;
    }

    public boolean after(Object other) {
        return other instanceof Calendar that && compareTo(that) > 0;
    }

    public boolean equals(Object other) {
        return other instanceof Calendar that && compareTo(that) == 0 && lenient == that.lenient
                && firstDayOfWeek == that.firstDayOfWeek && minimalDays == that.minimalDays && zone.equals(that.zone);
    }

    public int hashCode() {
        return Long.hashCode(getTimeInMillis()) ^ zone.hashCode();
    }

    public Object clone() {
        try {
            Calendar copy = (Calendar) super.clone();
            copy.fields = fields.clone();
            copy.isSet = isSet.clone();
            copy.stamps = stamps.clone();
            copy.zone = (TimeZone) zone.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public String toString() {
        return getClass().getName() + "[time=" + (isTimeSet ? time : "?") + ",zone=" + zone + "]";
    }
}
