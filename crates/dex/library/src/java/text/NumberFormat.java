package java.text;

import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Turns numbers into text and back. */
public abstract class NumberFormat extends Format {
    public static final int INTEGER_FIELD = 0, FRACTION_FIELD = 1;

    int minInteger = 1;
    int maxInteger = 40;
    int minFraction;
    int maxFraction = 3;
    private boolean grouping = true;
    private boolean integerOnly;

    protected NumberFormat() {}

    public abstract StringBuffer format(double value, StringBuffer out, FieldPosition field);
    public abstract StringBuffer format(long value, StringBuffer out, FieldPosition field);
    public abstract Number parse(String text, ParsePosition position);

    public static final NumberFormat getInstance() { return getInstance(Locale.getDefault()); }
    public static final NumberFormat getNumberInstance() { return getInstance(); }
    public static final NumberFormat getIntegerInstance() { return getIntegerInstance(Locale.getDefault()); }
    public static final NumberFormat getPercentInstance() { return getPercentInstance(Locale.getDefault()); }
    public static final NumberFormat getCurrencyInstance() { return getCurrencyInstance(Locale.getDefault()); }

    public static NumberFormat getInstance(Locale locale) {
        return new DecimalFormat("#,##0.###", new DecimalFormatSymbols(locale));
    }

    public static NumberFormat getNumberInstance(Locale locale) { return getInstance(locale); }

    public static NumberFormat getIntegerInstance(Locale locale) {
        NumberFormat format = getInstance(locale);
        format.maxFraction = 0;
        format.integerOnly = true;
        return format;
    }

    public static NumberFormat getPercentInstance(Locale locale) {
        return new DecimalFormat(DecimalFormatSymbols.unitsFollow(locale) ? "#,##0\u00a0%"
                : "#,##0%", new DecimalFormatSymbols(locale));
    }

    public static NumberFormat getCurrencyInstance(Locale locale) {
        String pattern = DecimalFormatSymbols.unitsFollow(locale) ? "#,##0.00\u00a0¤" : "¤#,##0.00";
        NumberFormat format = new DecimalFormat(pattern, new DecimalFormatSymbols(locale));
        Currency currency = format.getCurrency();
        if (currency != null && currency.getDefaultFractionDigits() >= 0) {
            format.minFraction = format.maxFraction = currency.getDefaultFractionDigits();
        }
        return format;
    }

    @Override public StringBuffer format(Object value, StringBuffer out, FieldPosition field) {
        if (!(value instanceof Number number)) {
            throw new IllegalArgumentException("Cannot format given Object as a Number");
        }
        boolean whole = value instanceof Long || value instanceof AtomicLong;
        return whole ? format(number.longValue(), out, field) : format(number.doubleValue(), out, field);
    }

    public final String format(double value) {
        return format(value, new StringBuffer(), new FieldPosition(0)).toString();
    }

    public final String format(long value) {
        return format(value, new StringBuffer(), new FieldPosition(0)).toString();
    }

    @Override public final Object parseObject(String text, ParsePosition position) { return parse(text, position); }

    public Number parse(String text) throws ParseException {
        return (Number) parseOrThrow(text, "Unparseable number: \"" + text + "\"");
    }

    public boolean isParseIntegerOnly() { return integerOnly; }
    public void setParseIntegerOnly(boolean flag) { integerOnly = flag; }
    public boolean isGroupingUsed() { return grouping; }
    public void setGroupingUsed(boolean flag) { grouping = flag; }
    public int getMinimumIntegerDigits() { return minInteger; }
    public int getMaximumIntegerDigits() { return maxInteger; }
    public int getMinimumFractionDigits() { return minFraction; }
    public int getMaximumFractionDigits() { return maxFraction; }

    public void setMinimumIntegerDigits(int count) {
        maxInteger = Math.max(maxInteger, minInteger = Math.max(count, 0));
    }

    public void setMaximumIntegerDigits(int count) {
        minInteger = Math.min(minInteger, maxInteger = Math.max(count, 0));
    }

    public void setMinimumFractionDigits(int count) {
        maxFraction = Math.max(maxFraction, minFraction = Math.max(count, 0));
    }

    public void setMaximumFractionDigits(int count) {
        minFraction = Math.min(minFraction, maxFraction = Math.max(count, 0));
    }

    public Currency getCurrency() { throw new UnsupportedOperationException(); }
    public void setCurrency(Currency currency) { throw new UnsupportedOperationException(); }
    public RoundingMode getRoundingMode() { throw new UnsupportedOperationException(); }
    public void setRoundingMode(RoundingMode mode) { throw new UnsupportedOperationException(); }

    @Override public int hashCode() { return maxInteger * 37 + maxFraction; }

    @Override public boolean equals(Object other) {
        return other instanceof NumberFormat that && getClass() == that.getClass() && minInteger == that.minInteger
            && maxInteger == that.maxInteger && minFraction == that.minFraction && maxFraction == that.maxFraction
            && grouping == that.grouping && integerOnly == that.integerOnly;
    }

    public static Locale[] getAvailableLocales() { return Locale.getAvailableLocales(); }
}
