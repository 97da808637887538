package java.util;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import seaglass.Zone;

/** A fixed offset, with summer time between two yearly dates if they are given. Their times are by the wall clock. */
public class SimpleTimeZone extends TimeZone {
    private int rawOffset;
    private int savings = 3_600_000;
    /** Month, day, day of the week and time, encoded as for the constructor. */
    private int[] start = new int[4];
    private int[] end = new int[4];

    public SimpleTimeZone(int rawOffset, String id) {
        this.rawOffset = rawOffset;
        setID(id);
    }

    public SimpleTimeZone(int rawOffset, String id, int startMonth, int startDay, int startDayOfWeek, int startTime,
            int endMonth, int endDay, int endDayOfWeek, int endTime) {
        this(rawOffset, id, startMonth, startDay, startDayOfWeek, startTime, endMonth, endDay, endDayOfWeek, endTime,
                3_600_000);
    }

    public SimpleTimeZone(int rawOffset, String id, int startMonth, int startDay, int startDayOfWeek, int startTime,
            int endMonth, int endDay, int endDayOfWeek, int endTime, int savings) {
        this(rawOffset, id);
        setStartRule(startMonth, startDay, startDayOfWeek, startTime);
        setEndRule(endMonth, endDay, endDayOfWeek, endTime);
        setDSTSavings(savings);
    }

    public void setStartRule(int month, int day, int dayOfWeek, int time) {
        start = new int[] {month, day, dayOfWeek, time};
    }

    public void setEndRule(int month, int day, int dayOfWeek, int time) {
        end = new int[] {month, day, dayOfWeek, time};
    }

    public void setDSTSavings(int millis) {
        if (millis <= 0) throw new IllegalArgumentException("Illegal daylight saving value: " + millis);
        savings = millis;
    }

    private static long moment(int year, int[] rule) {
        LocalDate date = LocalDate.of(year, rule[0] + 1, rule[2] > 0 ? 1 : Math.abs(rule[1]));
        DayOfWeek day = DayOfWeek.SATURDAY.plus(Math.abs(rule[2]));
        if (rule[2] > 0) date = date.with(TemporalAdjusters.dayOfWeekInMonth(rule[1], day));
        if (rule[2] < 0)
            date = date.with(rule[1] > 0 ? TemporalAdjusters.nextOrSame(day) : TemporalAdjusters.previousOrSame(day));
        return date.toEpochDay() * GregorianCalendar.DAY + rule[3];
    }

    public boolean inDaylightTime(Date date) {
        if (!useDaylightTime()) return false;
        long local = date.getTime() + rawOffset;
        int year = LocalDate.ofEpochDay(Math.floorDiv(local, GregorianCalendar.DAY)).getYear();
        long from = moment(year, start);
        long to = moment(year, end) - savings;
        return local >= from == local < to == from < to;
    }

    public int getOffset(int era, int year, int month, int day, int dayOfWeek, int millis) {
        return getOffset(GregorianCalendar.midnight(era, year, month, day) + millis - rawOffset);
    }

    public int getRawOffset() {
        return rawOffset;
    }

    public void setRawOffset(int offset) {
        rawOffset = offset;
    }

    public int getDSTSavings() {
        return useDaylightTime() ? savings : 0;
    }

    public boolean useDaylightTime() {
        return start[1] != 0 && end[1] != 0;
    }

    String abbreviation(boolean summer) {
        Zone named = Zone.named(getID());
        return named == null ? "" : named.current(summer).abbreviation;
    }

    public boolean equals(Object other) {
        return other instanceof SimpleTimeZone that && getID().equals(that.getID()) && rawOffset == that.rawOffset
                && savings == that.savings && Arrays.equals(start, that.start) && Arrays.equals(end, that.end);
    }

    public int hashCode() {
        return getID().hashCode() ^ rawOffset;
    }
}
