package java.text;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The characters with which a locale writes numbers. Only the separators and the currency vary here. */
public class DecimalFormatSymbols implements Cloneable, Serializable {
    private final Locale locale;
    private char zero = '0', grouping = ',', decimal = '.', monetaryDecimal, monetaryGrouping;
    private char minus = '-', percent = '%', perMill = '‰', digit = '#', patternSeparator = ';';
    private String infinity = "∞", notANumber = "NaN", exponent = "E";
    /** These follow from the locale when first asked for. */
    private String currencySymbol, currencyCode;

    public DecimalFormatSymbols() { this(Locale.getDefault()); }

    public DecimalFormatSymbols(Locale locale) {
        this.locale = locale;
        if (speaks(locale, " da de el es id in it nl pt ro tr vi ")) grouping = '.';
        else if (speaks(locale, " bg cs fi hu nb no pl ru sk sv uk ")) grouping = '\u00a0';
        else if (speaks(locale, " fr ")) grouping = '\u202f';
        if (grouping != ',') decimal = ',';
        monetaryDecimal = decimal;
        monetaryGrouping = grouping;
    }

    private static boolean speaks(Locale locale, String languages) {
        return languages.contains(" " + locale.getLanguage() + " ");
    }

    static boolean unitsFollow(Locale locale) { return speaks(locale, " cs da de es fi fr ro ru sk sv "); }
    public static final DecimalFormatSymbols getInstance() { return new DecimalFormatSymbols(); }
    public static final DecimalFormatSymbols getInstance(Locale locale) { return new DecimalFormatSymbols(locale); }

    public char getZeroDigit() { return zero; }
    public void setZeroDigit(char c) { zero = c; }
    public char getGroupingSeparator() { return grouping; }
    public void setGroupingSeparator(char c) { grouping = c; }
    public char getDecimalSeparator() { return decimal; }
    public void setDecimalSeparator(char c) { decimal = c; }
    public char getMonetaryDecimalSeparator() { return monetaryDecimal; }
    public void setMonetaryDecimalSeparator(char c) { monetaryDecimal = c; }
    public char getMonetaryGroupingSeparator() { return monetaryGrouping; }
    public void setMonetaryGroupingSeparator(char c) { monetaryGrouping = c; }
    public char getMinusSign() { return minus; }
    public void setMinusSign(char c) { minus = c; }
    public char getPercent() { return percent; }
    public void setPercent(char c) { percent = c; }
    public char getPerMill() { return perMill; }
    public void setPerMill(char c) { perMill = c; }
    public char getDigit() { return digit; }
    public void setDigit(char c) { digit = c; }
    public char getPatternSeparator() { return patternSeparator; }
    public void setPatternSeparator(char c) { patternSeparator = c; }
    public String getInfinity() { return infinity; }
    public void setInfinity(String text) { infinity = text; }
    public String getNaN() { return notANumber; }
    public void setNaN(String text) { notANumber = text; }
    public String getExponentSeparator() { return exponent; }
    public void setExponentSeparator(String text) { exponent = Objects.requireNonNull(text); }
    public void setCurrencySymbol(String text) { currencySymbol = text; }
    public void setInternationalCurrencySymbol(String code) { setCurrency(Currency.getInstance(code)); }

    public String getInternationalCurrencySymbol() {
        return getCurrency() == null ? "XXX" : getCurrency().getCurrencyCode();
    }

    public String getCurrencySymbol() {
        return currencySymbol != null ? currencySymbol : getCurrency() == null ? "¤" : getCurrency().getSymbol(locale);
    }

    public Currency getCurrency() {
        if (currencyCode != null) return Currency.getInstance(currencyCode);
        return locale.getCountry().isEmpty() ? null : Currency.getInstance(locale);
    }

    public void setCurrency(Currency currency) {
        currencyCode = currency.getCurrencyCode();
        currencySymbol = null;
    }

    private List<Object> settings() {
        return Arrays.asList(locale, zero, grouping, decimal, monetaryDecimal, monetaryGrouping, minus, percent,
                perMill,
            digit, patternSeparator, infinity, notANumber, exponent, currencySymbol, currencyCode);
    }

    @Override public boolean equals(Object other) {
        return other instanceof DecimalFormatSymbols that && settings().equals(that.settings());
    }

    @Override public int hashCode() { return settings().hashCode(); }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public static Locale[] getAvailableLocales() { return Locale.getAvailableLocales(); }
}
