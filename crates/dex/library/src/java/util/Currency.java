package java.util;

import java.io.Serializable;

/** The most traded currencies of ISO 4217. */
public final class Currency implements Serializable {
    private static final Map<String, Currency> BY_CODE = new HashMap<>();
    private final String code;
    private final int number;
    private final int fractionDigits;
    private final String symbol;
    private final String countries;
    private final String name;

    static {
        define("AUD", 36, 2, "A$", "AU", "Australian Dollar");
        define("BRL", 986, 2, "R$", "BR", "Brazilian Real");
        define("CAD", 124, 2, "CA$", "CA", "Canadian Dollar");
        define("CHF", 756, 2, "CHF", "CH LI", "Swiss Franc");
        define("CNY", 156, 2, "CN\u00a5", "CN", "Chinese Yuan");
        define("DKK", 208, 2, "DKK", "DK", "Danish Krone");
        define("EUR", 978, 2, "\u20ac", "AT BE CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK", "Euro");
        define("GBP", 826, 2, "\u00a3", "GB", "British Pound");
        define("HKD", 344, 2, "HK$", "HK", "Hong Kong Dollar");
        define("INR", 356, 2, "\u20b9", "IN", "Indian Rupee");
        define("JPY", 392, 0, "\u00a5", "JP", "Japanese Yen");
        define("KRW", 410, 0, "\u20a9", "KR", "South Korean Won");
        define("MXN", 484, 2, "MX$", "MX", "Mexican Peso");
        define("NOK", 578, 2, "NOK", "NO", "Norwegian Krone");
        define("NZD", 554, 2, "NZ$", "NZ", "New Zealand Dollar");
        define("PLN", 985, 2, "PLN", "PL", "Polish Zloty");
        define("RUB", 643, 2, "RUB", "RU", "Russian Ruble");
        define("SEK", 752, 2, "SEK", "SE", "Swedish Krona");
        define("SGD", 702, 2, "SGD", "SG", "Singapore Dollar");
        define("TRY", 949, 2, "TRY", "TR", "Turkish Lira");
        define("TWD", 901, 2, "NT$", "TW", "New Taiwan Dollar");
        define("USD", 840, 2, "$", "US", "US Dollar");
        define("XXX", 999, -1, "\u00a4", "", "Unknown Currency");
        define("ZAR", 710, 2, "ZAR", "ZA", "South African Rand");
    }

    private Currency(String code, int number, int fractionDigits, String symbol, String countries, String name) {
        this.code = code;
        this.number = number;
        this.fractionDigits = fractionDigits;
        this.symbol = symbol;
        this.countries = countries;
        this.name = name;
    }

    private static void define(
            String code, int number, int fractionDigits, String symbol, String countries, String name) {
        BY_CODE.put(code, new Currency(code, number, fractionDigits, symbol, countries, name));
    }

    private boolean isUsedIn(Locale locale) {
        return locale.getCountry().length() == 2 && countries.contains(locale.getCountry());
    }

    public static Currency getInstance(String code) {
        Currency currency = BY_CODE.get(Objects.requireNonNull(code));
        if (currency == null) throw new IllegalArgumentException("The library has no currency " + code);
        return currency;
    }

    public static Currency getInstance(Locale locale) {
        for (Currency currency : BY_CODE.values()) {
            if (currency.isUsedIn(locale)) return currency;
        }
        throw new IllegalArgumentException("The library has no currency for " + locale);
    }

    public static Set<Currency> getAvailableCurrencies() {
        return new HashSet<>(BY_CODE.values());
    }

    public String getCurrencyCode() {
        return code;
    }

    public int getNumericCode() {
        return number;
    }

    public String getNumericCodeAsString() {
        return String.format("%03d", number);
    }

    public int getDefaultFractionDigits() {
        return fractionDigits;
    }

    public String getSymbol() {
        return getSymbol(Locale.getDefault());
    }

    public String getSymbol(Locale locale) {
        return isUsedIn(locale) && symbol.endsWith("$") && !code.equals("BRL") ? "$" : symbol;
    }

    public String getDisplayName() {
        return name;
    }

    public String getDisplayName(Locale locale) {
        return name;
    }

    public String toString() {
        return code;
    }

    private Object readResolve() {
        return getInstance(code);
    }
}
