package java.sql;

import java.time.Instant;
import java.time.LocalTime;

public class Time extends java.util.Date {
    public Time(long time) {
        super(time);
    }

    public Time(int hour, int minute, int second) {
        super(70, 0, 1, hour, minute, second);
    }

    public static Time valueOf(String text) {
        if (text == null || !text.matches("\\d+:\\d+:\\d+")) throw new IllegalArgumentException();
        String[] parts = text.split(":");
        return new Time(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }

    public static Time valueOf(LocalTime time) {
        return new Time(time.getHour(), time.getMinute(), time.getSecond());
    }

    public LocalTime toLocalTime() {
        return LocalTime.of(getHours(), getMinutes(), getSeconds());
    }

    public Instant toInstant() {
        throw new UnsupportedOperationException();
    }

    public String toString() {
        return String.format("%tT", this);
    }
}
