package java.util;

import java.time.ZonedDateTime;

/** The Julian calendar up to a cutover, and the Gregorian from then on. Days are counted from the start of 1970. */
public class GregorianCalendar extends Calendar {
    public static final int BC = 0;
    public static final int AD = 1;
    static final long DAY = 86_400_000;
    private static final String[] NAMES = {"ERA", "YEAR", "MONTH", "WEEK_OF_YEAR", "WEEK_OF_MONTH", "DAY_OF_MONTH",
            "DAY_OF_YEAR", "DAY_OF_WEEK", "DAY_OF_WEEK_IN_MONTH", "AM_PM", "HOUR", "HOUR_OF_DAY", "MINUTE", "SECOND",
            "MILLISECOND", "ZONE_OFFSET", "DST_OFFSET"};
    private static final int[] MINIMA = {0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, -46_800_000, 0};
    private static final int[] LEAST_MAXIMA = {
            1, 292_269_054, 11, 52, 4, 28, 365, 7, 4, 1, 11, 23, 59, 59, 999, 50_400_000, 1_200_000};
    private static final int[] MAXIMA = {
            1, 292_278_994, 11, 53, 6, 31, 366, 7, 6, 1, 11, 23, 59, 59, 999, 50_400_000, 7_200_000};
    /** 15 October 1582. */
    private static final long USUAL_CUTOVER = -141_427 * DAY;
    private long cutover = USUAL_CUTOVER;

    public GregorianCalendar() {
        this(TimeZone.getDefault());
    }

    public GregorianCalendar(TimeZone zone) {
        this(zone, Locale.getDefault());
    }

    public GregorianCalendar(Locale locale) {
        this(TimeZone.getDefault(), locale);
    }

    public GregorianCalendar(TimeZone zone, Locale locale) {
        super(zone, locale);
        setTimeInMillis(System.currentTimeMillis());
    }

    GregorianCalendar(long time, TimeZone zone) {
        super(zone, Locale.US);
        setTimeInMillis(time);
    }

    public GregorianCalendar(int year, int month, int day) {
        this(year, month, day, 0, 0, 0);
    }

    public GregorianCalendar(int year, int month, int day, int hour, int minute) {
        this(year, month, day, hour, minute, 0);
    }

    public GregorianCalendar(int year, int month, int day, int hour, int minute, int second) {
        set(year, month, day, hour, minute, second);
    }

    public static GregorianCalendar from(ZonedDateTime time) {
        GregorianCalendar calendar =
                new GregorianCalendar(time.toInstant().toEpochMilli(), TimeZone.getTimeZone(time.getZone()));
        calendar.setGregorianChange(new Date(Long.MIN_VALUE));
        calendar.setFirstDayOfWeek(MONDAY);
        calendar.setMinimalDaysInFirstWeek(4);
        return calendar;
    }

    public ZonedDateTime toZonedDateTime() {
        return toInstant().atZone(getTimeZone().toZoneId());
    }

    public void setGregorianChange(Date date) {
        cutover = date.getTime();
        areFieldsSet = false;
    }

    public final Date getGregorianChange() {
        return new Date(cutover);
    }

    /** The month counts from 0, and it and the day may be out of range. Years are taken to start in March. */
    private static long dayNumber(long year, long month, long day, long cutover) {
        long marchYear = year + Math.floorDiv(month - 2, 12);
        long julian = marchYear * 365 + Math.floorDiv(marchYear, 4) + (153 * Math.floorMod(month - 2, 12) + 2) / 5 + day
                - 719_471;
        long gregorian = julian + 2 - Math.floorDiv(marchYear, 100) + Math.floorDiv(marchYear, 400);
        return gregorian >= Math.floorDiv(cutover, DAY) ? gregorian : julian;
    }

    static long midnight(int era, int year, int month, int day) {
        return dayNumber(era == BC ? 1 - year : year, month, day, USUAL_CUTOVER) * DAY;
    }

    private long monthStart(long year, long month) {
        return dayNumber(year, month, 1, cutover);
    }

    private int signedYear() {
        return isSet[ERA] && fields[ERA] == BC ? 1 - fields[YEAR] : fields[YEAR];
    }

    private static int dayOfWeek(long day) {
        return Math.floorMod(day + 4, 7) + SUNDAY;
    }

    private static long onOrAfter(long day, int dayOfWeek) {
        return day + Math.floorMod(dayOfWeek - dayOfWeek(day), 7);
    }

    /** The first day of week 1 of a year or month. */
    private long firstWeek(long start) {
        return onOrAfter(start + getMinimalDaysInFirstWeek() - 7, getFirstDayOfWeek());
    }

    private int week(long day, long start) {
        return (int) Math.floorDiv(day - firstWeek(start), 7) + 1;
    }

    private int weekYear(long day, int year) {
        return day >= firstWeek(monthStart(year + 1, 0)) ? year + 1
                : day < firstWeek(monthStart(year, 0))   ? year - 1
                                                         : year;
    }

    private long today() {
        complete();
        return monthStart(signedYear(), 0) + fields[DAY_OF_YEAR] - 1;
    }

    protected void computeFields() {
        int offset = getTimeZone().getOffset(time);
        fields[DST_OFFSET] = getTimeZone().savingsAt(time);
        fields[ZONE_OFFSET] = offset - fields[DST_OFFSET];
        long rest = Math.floorMod(time, DAY) + offset;
        long day = Math.floorDiv(time, DAY) + Math.floorDiv(rest, DAY);
        int millis = (int) Math.floorMod(rest, DAY);
        boolean gregorian = day >= Math.floorDiv(cutover, DAY);
        long rule = gregorian ? Long.MIN_VALUE : Long.MAX_VALUE;
        int year = (int) (1971 + day / (gregorian ? 365.2425 : 365.25));
        while (dayNumber(year, 0, 1, rule) > day) year--;
        int month = (int) (day - dayNumber(year, 0, 1, rule)) / 31;
        if (dayNumber(year, month + 1, 1, rule) <= day) month++;
        fields[ERA] = year > 0 ? AD : BC;
        fields[YEAR] = year > 0 ? year : 1 - year;
        fields[MONTH] = month;
        fields[DATE] = (int) (day - dayNumber(year, month, 0, rule));
        fields[DAY_OF_YEAR] = (int) (day - monthStart(year, 0)) + 1;
        fields[DAY_OF_WEEK] = dayOfWeek(day);
        fields[DAY_OF_WEEK_IN_MONTH] = (fields[DATE] + 6) / 7;
        fields[WEEK_OF_YEAR] = week(day, monthStart(weekYear(day, year), 0));
        fields[WEEK_OF_MONTH] = week(day, monthStart(year, month));
        fields[HOUR_OF_DAY] = millis / 3_600_000;
        fields[AM_PM] = fields[HOUR_OF_DAY] / 12;
        fields[HOUR] = fields[HOUR_OF_DAY] % 12;
        fields[MINUTE] = millis / 60_000 % 60;
        fields[SECOND] = millis / 1000 % 60;
        fields[MILLISECOND] = millis % 1000;
    }

    /** How recent a way of naming the day is. A way by weeks needs the day of the week as well. */
    private long weight(int field) {
        if (field == DATE || field == DAY_OF_YEAR) return recency(field);
        return isSet[field] && isSet[DAY_OF_WEEK] ? Math.max(recency(field), recency(DAY_OF_WEEK)) : 0;
    }

    private long chosenDay() {
        int way = DATE;
        int[] others = {WEEK_OF_MONTH, DAY_OF_WEEK_IN_MONTH, DAY_OF_YEAR, WEEK_OF_YEAR};
        for (int field : others) {
            if (weight(field) > weight(way)
                    || weight(field) == weight(way) && weight(way) > 0 && recency(field) > recency(way))
                way = field;
        }
        if (weight(way) == 0) {
            if (isSet[DAY_OF_WEEK]) way = DAY_OF_WEEK_IN_MONTH;
            for (int field : others) {
                if (isSet[field]) way = field;
            }
        }
        int year = isSet[YEAR] ? signedYear() : 1970;
        int month = fields[MONTH];
        int value = isSet[way] ? fields[way] : 1;
        int weekday = isSet[DAY_OF_WEEK] ? fields[DAY_OF_WEEK] : getFirstDayOfWeek();
        return switch (way) {
            case DATE -> dayNumber(year, month, value, cutover);
            case DAY_OF_YEAR -> monthStart(year, 0) + value - 1;
            case DAY_OF_WEEK_IN_MONTH ->
                onOrAfter(value < 0 ? monthStart(year, month + 1) + 7L * value
                                    : monthStart(year, month) + 7L * (value - 1),
                        weekday);
            default ->
                onOrAfter(firstWeek(monthStart(year, way == WEEK_OF_YEAR ? 0 : month)) + 7L * (value - 1), weekday);
        };
    }

    private boolean isGiven(int field) {
        return recency(field) > 1;
    }

    protected void computeTime() {
        boolean byHalves = Math.max(recency(HOUR), recency(AM_PM)) > recency(HOUR_OF_DAY);
        long hour = byHalves ? fields[HOUR] + 12L * fields[AM_PM] : fields[HOUR_OF_DAY];
        long local =
                chosenDay() * DAY + ((hour * 60 + fields[MINUTE]) * 60 + fields[SECOND]) * 1000 + fields[MILLISECOND];
        int offset = getTimeZone().offsetForLocal(local);
        int savings = getTimeZone().savingsAt(local - offset);
        time = local - (isGiven(ZONE_OFFSET) ? fields[ZONE_OFFSET] : offset - savings)
                - (isGiven(DST_OFFSET) ? fields[DST_OFFSET] : savings);
        if (!isLenient()) checkFields();
    }

    /** Refuses what a caller set if it does not read back the same. */
    private void checkFields() {
        GregorianCalendar result = (GregorianCalendar) clone();
        if (isGiven(ZONE_OFFSET)) result.setTimeZone(new SimpleTimeZone(fields[ZONE_OFFSET] + fields[DST_OFFSET], ""));
        result.computeFields();
        for (int field = 0; field < FIELD_COUNT; field++) {
            if (isGiven(field) && (fields[field] < MINIMA[field] || fields[field] > MAXIMA[field]))
                throw new IllegalArgumentException(NAMES[field]);
        }
        for (int field = 0; field < ZONE_OFFSET; field++) {
            if (isGiven(field) && fields[field] != result.fields[field])
                throw new IllegalArgumentException(NAMES[field] + ": " + fields[field] + " -> " + result.fields[field]);
        }
    }

    /** Moves by whole days, keeping the time by the wall clock. */
    private void moveTo(long day) {
        long local = time + fields[ZONE_OFFSET] + fields[DST_OFFSET] + (day - today()) * DAY;
        setTimeInMillis(local - getTimeZone().offsetForLocal(local));
    }

    private void addMonths(long months) {
        long month = fields[MONTH] + months;
        moveTo(Math.min(
                dayNumber(signedYear(), month, fields[DATE], cutover), monthStart(signedYear(), month + 1) - 1));
    }

    public void add(int field, int amount) {
        if (amount == 0) return;
        if (field < 0 || field >= ZONE_OFFSET) throw new IllegalArgumentException();
        complete();
        switch (field) {
            case ERA -> set(ERA, amount > 0 ? AD : BC);
            case YEAR -> addMonths((fields[ERA] == AD ? 12L : -12L) * amount);
            case MONTH -> addMonths(amount);
            case WEEK_OF_YEAR, WEEK_OF_MONTH, DAY_OF_WEEK_IN_MONTH -> moveTo(today() + 7L * amount);
            case DATE, DAY_OF_YEAR, DAY_OF_WEEK -> moveTo(today() + amount);
            case AM_PM -> setTimeInMillis(time + amount * DAY / 2);
            case HOUR, HOUR_OF_DAY -> setTimeInMillis(time + amount * 3_600_000L);
            case MINUTE -> setTimeInMillis(time + amount * 60_000L);
            case SECOND -> setTimeInMillis(time + amount * 1000L);
            default -> setTimeInMillis(time + amount);
        }
    }

    public void roll(int field, boolean up) {
        roll(field, up ? 1 : -1);
    }

    public void roll(int field, int amount) {
        if (amount == 0) return;
        int least = getActualMinimum(field);
        int span = getActualMaximum(field) - least + 1;
        int place = field == DAY_OF_WEEK ? Math.floorMod(get(field) - getFirstDayOfWeek(), 7) : get(field) - least;
        add(field, Math.floorMod((long) place + amount, span) - place);
    }

    public int getMinimum(int field) {
        return MINIMA[field];
    }

    public int getGreatestMinimum(int field) {
        return MINIMA[field];
    }

    public int getMaximum(int field) {
        return MAXIMA[field];
    }

    public int getLeastMaximum(int field) {
        return LEAST_MAXIMA[field];
    }

    public int getActualMinimum(int field) {
        if (field != WEEK_OF_MONTH) return MINIMA[field];
        long start = today() - fields[DATE] + 1;
        return week(start, start);
    }

    public int getActualMaximum(int field) {
        long day = today();
        int year = signedYear();
        long monthEnd = monthStart(year, fields[MONTH] + 1) - 1;
        return switch (field) {
            case DATE -> (int) (monthEnd - day) + fields[DATE];
            case DAY_OF_YEAR -> (int) (monthStart(year + 1, 0) - monthStart(year, 0));
            case WEEK_OF_YEAR -> weeksIn(year);
            case WEEK_OF_MONTH -> week(monthEnd, monthStart(year, fields[MONTH]));
            case DAY_OF_WEEK_IN_MONTH -> fields[field] + (int) (monthEnd - day) / 7;
            default -> MAXIMA[field];
        };
    }

    private int weeksIn(int year) {
        return week(firstWeek(monthStart(year + 1, 0)) - 1, monthStart(year, 0));
    }

    public boolean isLeapYear(int year) {
        return monthStart(year, MARCH) - monthStart(year, FEBRUARY) == 29;
    }

    public final boolean isWeekDateSupported() {
        return true;
    }

    public int getWeekYear() {
        return weekYear(today(), signedYear());
    }

    public int getWeeksInWeekYear() {
        return weeksIn(getWeekYear());
    }

    public void setWeekDate(int year, int week, int day) {
        complete();
        moveTo(onOrAfter(firstWeek(monthStart(year, 0)) + 7L * (week - 1), day));
    }

    public String getCalendarType() {
        return "gregory";
    }
}
