package java.sql;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

public class Timestamp extends java.util.Date {
    /** The nanoseconds beyond the milliseconds that the superclass holds. */
    private int extraNanos;

    public Timestamp(long time) {
        super(time);
    }

    public Timestamp(int year, int month, int day, int hour, int minute, int second, int nanos) {
        super(year, month, day, hour, minute, second);
        setNanos(nanos);
    }

    public static Timestamp from(Instant instant) {
        Timestamp stamp = new Timestamp(instant.toEpochMilli());
        stamp.setNanos(instant.getNano());
        return stamp;
    }

    public static Timestamp valueOf(LocalDateTime time) {
        return from(time.atZone(ZoneId.systemDefault()).toInstant());
    }

    public static Timestamp valueOf(String text) {
        try {
            return valueOf(LocalDateTime.parse(text.trim().replace(' ', 'T')));
        } catch (DateTimeException malformed) {
            throw new IllegalArgumentException("Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]");
        }
    }

    public int getNanos() {
        return Math.floorMod(getTime(), 1000) * 1_000_000 + extraNanos;
    }

    public void setNanos(int nanos) {
        if (nanos < 0 || nanos > 999_999_999) throw new IllegalArgumentException("nanos > 999999999 or < 0");
        super.setTime(Math.floorDiv(getTime(), 1000) * 1000 + nanos / 1_000_000);
        extraNanos = nanos % 1_000_000;
    }

    public void setTime(long time) {
        super.setTime(time);
        extraNanos = 0;
    }

    public Instant toInstant() {
        return super.toInstant().plusNanos(extraNanos);
    }

    public LocalDateTime toLocalDateTime() {
        return LocalDateTime.ofInstant(toInstant(), ZoneId.systemDefault());
    }

    public int compareTo(Timestamp other) {
        return Integer.signum(toInstant().compareTo(other.toInstant()));
    }

    public int compareTo(java.util.Date other) {
        return compareTo(other instanceof Timestamp stamp ? stamp : new Timestamp(other.getTime()));
    }

    public boolean before(Timestamp other) {
        return compareTo(other) < 0;
    }

    public boolean after(Timestamp other) {
        return compareTo(other) > 0;
    }

    public boolean equals(Timestamp other) {
        return other != null && compareTo(other) == 0;
    }

    public boolean equals(Object other) {
        return other instanceof Timestamp stamp && equals(stamp);
    }

    public int hashCode() {
        return super.hashCode();
    }

    public String toString() {
        return String.format("%tF %<tT.%09d", this, getNanos()).replaceFirst("0{1,8}$", "");
    }
}
