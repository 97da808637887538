package java.sql;

import java.time.Instant;
import java.time.LocalDate;

public class Date extends java.util.Date {
    public Date(long time) {
        super(time);
    }

    public Date(int year, int month, int day) {
        super(year, month, day);
    }

    public static Date valueOf(String text) {
        if (text == null || !text.matches("\\d{4}-\\d\\d?-\\d\\d?")) throw new IllegalArgumentException();
        String[] parts = text.split("-");
        return new Date(Integer.parseInt(parts[0]) - 1900, Integer.parseInt(parts[1]) - 1, Integer.parseInt(parts[2]));
    }

    public static Date valueOf(LocalDate date) {
        return new Date(date.getYear() - 1900, date.getMonthValue() - 1, date.getDayOfMonth());
    }

    public LocalDate toLocalDate() {
        return LocalDate.of(getYear() + 1900, getMonth() + 1, getDate());
    }

    public Instant toInstant() {
        throw new UnsupportedOperationException();
    }

    public String toString() {
        return toLocalDate().toString();
    }
}
