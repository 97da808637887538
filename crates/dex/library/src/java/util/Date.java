package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneOffset;

public class Date implements Serializable, Cloneable, Comparable<Date> {
    private static final long serialVersionUID = 7523967970034938905L;
    private transient long time;

    public Date() {
        this(System.currentTimeMillis());
    }

    public Date(long time) {
        this.time = time;
    }

    public Date(int year, int month, int day) {
        this(year, month, day, 0, 0, 0);
    }

    public Date(int year, int month, int day, int hour, int minute) {
        this(year, month, day, hour, minute, 0);
    }

    public Date(int year, int month, int day, int hour, int minute, int second) {
        this(new GregorianCalendar(year + 1900, month, day, hour, minute, second).getTimeInMillis());
    }

    public static long UTC(int year, int month, int day, int hour, int minute, int second) {
        return GregorianCalendar.midnight(GregorianCalendar.AD, year + 1900, month, day)
                + ((hour * 60L + minute) * 60 + second) * 1000;
    }

    public static Date from(Instant instant) {
        return new Date(instant.toEpochMilli());
    }

    public Instant toInstant() {
        return Instant.ofEpochMilli(getTime());
    }

    public long getTime() {
        return time;
    }

    public void setTime(long other) {
        time = other;
    }

    private Calendar calendar() {
        return new GregorianCalendar(time, TimeZone.getDefault());
    }

    private void set(int field, int value) {
        Calendar calendar = calendar();
        calendar.set(field, value);
        time = calendar.getTimeInMillis();
    }

    public int getYear() {
        return calendar().get(Calendar.YEAR) - 1900;
    }

    public void setYear(int year) {
        set(Calendar.YEAR, year + 1900);
    }

    public int getMonth() {
        return calendar().get(Calendar.MONTH);
    }

    public void setMonth(int value) {
        set(Calendar.MONTH, value);
    }

    public int getDate() {
        return calendar().get(Calendar.DATE);
    }

    public void setDate(int value) {
        set(Calendar.DATE, value);
    }

    public int getHours() {
        return calendar().get(Calendar.HOUR_OF_DAY);
    }

    public void setHours(int value) {
        set(Calendar.HOUR_OF_DAY, value);
    }

    public int getMinutes() {
        return calendar().get(Calendar.MINUTE);
    }

    public void setMinutes(int value) {
        set(Calendar.MINUTE, value);
    }

    public int getSeconds() {
        return calendar().get(Calendar.SECOND);
    }

    public void setSeconds(int value) {
        set(Calendar.SECOND, value);
    }

    public int getDay() {
        return calendar().get(Calendar.DAY_OF_WEEK) - Calendar.SUNDAY;
    }

    public int getTimezoneOffset() {
        return -TimeZone.getDefault().getOffset(time) / 60_000;
    }

    public boolean before(Date other) {
        return getTime() < other.getTime();
    }

    public boolean after(Date other) {
        return getTime() > other.getTime();
    }

    public int compareTo(Date other) {
        return Long.compare(getTime(), other.getTime());
    }

    public boolean equals(Object other) {
        return other instanceof Date that && getTime() == that.getTime();
    }

    public int hashCode() {
        return Long.hashCode(getTime());
    }

    public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public String toString() {
        Calendar calendar = calendar();
        return String.format("%s %s %02d %tT %<tZ %d",
                calendar.getDisplayName(Calendar.DAY_OF_WEEK, Calendar.SHORT, Locale.US),
                calendar.getDisplayName(Calendar.MONTH, Calendar.SHORT, Locale.US), calendar.get(Calendar.DATE),
                calendar, calendar.get(Calendar.YEAR));
    }

    public String toGMTString() {
        return String.format("%te %<tb %<tY %<tT GMT", toInstant().atZone(ZoneOffset.UTC));
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeLong(time);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        time = in.readLong();
    }
}
