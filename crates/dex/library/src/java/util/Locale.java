package java.util;

import java.io.Serializable;

/** A language, script, country and variant. Extensions are not kept, and display names exist only in English. */
public final class Locale implements Cloneable, Serializable {
    public static final Locale ROOT = new Locale("", "", "", "");
    public static final Locale ENGLISH = known("en", "");
    public static final Locale FRENCH = known("fr", "");
    public static final Locale GERMAN = known("de", "");
    public static final Locale ITALIAN = known("it", "");
    public static final Locale JAPANESE = known("ja", "");
    public static final Locale KOREAN = known("ko", "");
    public static final Locale CHINESE = known("zh", "");
    public static final Locale SIMPLIFIED_CHINESE = known("zh", "CN");
    public static final Locale TRADITIONAL_CHINESE = known("zh", "TW");
    public static final Locale FRANCE = known("fr", "FR");
    public static final Locale GERMANY = known("de", "DE");
    public static final Locale ITALY = known("it", "IT");
    public static final Locale JAPAN = known("ja", "JP");
    public static final Locale KOREA = known("ko", "KR");
    public static final Locale UK = known("en", "GB");
    public static final Locale US = known("en", "US");
    public static final Locale CANADA = known("en", "CA");
    public static final Locale CANADA_FRENCH = known("fr", "CA");
    public static final Locale CHINA = SIMPLIFIED_CHINESE;
    public static final Locale PRC = SIMPLIFIED_CHINESE;
    public static final Locale TAIWAN = TRADITIONAL_CHINESE;
    public static final char PRIVATE_USE_EXTENSION = 'x';
    public static final char UNICODE_LOCALE_EXTENSION = 'u';

    /** Rows of a two-letter code, a three-letter code and a name. */
    private static final String LANGUAGES =
            ";ar ara Arabic;cs ces Czech;da dan Danish;de deu German;el ell Greek;en eng English;es spa Spanish"
            + ";fi fin Finnish;fr fra French;he heb Hebrew;hi hin Hindi;hu hun Hungarian;id ind Indonesian"
            + ";it ita Italian;ja jpn Japanese;ko kor Korean;nl nld Dutch;no nor Norwegian;pl pol Polish"
            + ";pt por Portuguese;ru rus Russian;sv swe Swedish;th tha Thai;tr tur Turkish;uk ukr Ukrainian"
            + ";vi vie Vietnamese;zh zho Chinese;";
    private static final String COUNTRIES =
            ";AT AUT Austria;AU AUS Australia;BR BRA Brazil;CA CAN Canada;CH CHE Switzerland"
            + ";CN CHN China;DE DEU Germany;ES ESP Spain;FR FRA France;GB GBR United Kingdom;IN IND India;IT ITA Italy"
            + ";JP JPN Japan;KR KOR South Korea;MX MEX Mexico;NL NLD Netherlands;PL POL Poland;PT PRT Portugal"
            + ";RU RUS Russia;SE SWE Sweden;TR TUR Turkey;TW TWN Taiwan;US USA United States;";

    private static volatile Locale general = US;
    private static volatile Locale forDisplay = US;
    private static volatile Locale forFormat = US;

    private final String language;
    private final String script;
    private final String country;
    private final String variant;

    public enum Category { DISPLAY, FORMAT }

    private Locale(String language, String script, String country, String variant) {
        this.language = language;
        this.script = script;
        this.country = country;
        this.variant = variant;
    }

    public Locale(String language) {
        this(language, "", "");
    }

    public Locale(String language, String country) {
        this(language, country, "");
    }

    public Locale(String language, String country, String variant) {
        this(language.toLowerCase(ROOT), "", country.toUpperCase(ROOT), Objects.requireNonNull(variant));
    }

    private static Locale known(String language, String country) {
        return new Locale(language, "", country, "");
    }

    public static Locale getDefault() {
        return general;
    }

    public static Locale getDefault(Category category) {
        return Objects.requireNonNull(category) == Category.FORMAT ? forFormat : forDisplay;
    }

    static Locale formatDefault() {
        return forFormat;
    }

    public static void setDefault(Locale locale) {
        general = forDisplay = forFormat = Objects.requireNonNull(locale, "Can't set default locale to NULL");
    }

    public static void setDefault(Category category, Locale locale) {
        Objects.requireNonNull(locale, "Can't set default locale to NULL");
        if (Objects.requireNonNull(category) == Category.FORMAT) {
            forFormat = locale;
        } else {
            forDisplay = locale;
        }
    }

    public static Locale[] getAvailableLocales() {
        return new Locale[] {ROOT, ENGLISH, US};
    }

    public String getLanguage() {
        return language;
    }

    public String getScript() {
        return script;
    }

    public String getCountry() {
        return country;
    }

    public String getVariant() {
        return variant;
    }

    public boolean hasExtensions() {
        return false;
    }

    public Set<Character> getExtensionKeys() {
        return Set.of();
    }

    public String getExtension(char key) {
        return null;
    }

    public Set<String> getUnicodeLocaleAttributes() {
        return Set.of();
    }

    public Set<String> getUnicodeLocaleKeys() {
        return Set.of();
    }

    public String getUnicodeLocaleType(String key) {
        return null;
    }

    public Locale stripExtensions() {
        return this;
    }

    /** The rest of a code's row, or null. */
    private static String row(String table, String code) {
        int start = table.indexOf(";" + code + " ");
        return start < 0 ? null : table.substring(start + 4, table.indexOf(';', start + 1));
    }

    private String threeLetters(String table, String code, String kind) {
        if (code.length() != 2) return code;
        String row = row(table, code);
        if (row == null)
            throw new MissingResourceException(
                    "Couldn't find 3-letter " + kind + " code for " + code, "FormatData_" + this, code);
        return row.substring(0, 3);
    }

    private static String name(String table, String code) {
        String row = row(table, code);
        return row == null ? code : row.substring(4);
    }

    public String getISO3Language() {
        return threeLetters(LANGUAGES, language, "language");
    }

    public String getISO3Country() {
        return threeLetters(COUNTRIES, country, "country");
    }

    public String getDisplayLanguage() {
        return name(LANGUAGES, language);
    }

    public String getDisplayCountry() {
        return name(COUNTRIES, country);
    }

    public String getDisplayScript() {
        return script;
    }

    public String getDisplayVariant() {
        return variant;
    }

    public String getDisplayName() {
        List<String> parts = new ArrayList<>(List.of(getDisplayLanguage(), script, getDisplayCountry(), variant));
        parts.removeIf(String::isEmpty);
        if (parts.size() < 2) return String.join("", parts);
        return parts.remove(0) + " (" + String.join(", ", parts) + ")";
    }

    public String getDisplayLanguage(Locale in) {
        return getDisplayLanguage();
    }

    public String getDisplayCountry(Locale in) {
        return getDisplayCountry();
    }

    public String getDisplayScript(Locale in) {
        return getDisplayScript();
    }

    public String getDisplayVariant(Locale in) {
        return getDisplayVariant();
    }

    public String getDisplayName(Locale in) {
        return getDisplayName();
    }

    public String toLanguageTag() {
        StringBuilder tag = new StringBuilder(language.isEmpty() ? "und" : language);
        for (String part : new String[] {script, country, variant.replace('_', '-')}) {
            if (!part.isEmpty()) tag.append('-').append(part);
        }
        return tag.toString();
    }

    public static Locale forLanguageTag(String tag) {
        return new Builder().read(tag, false).build();
    }

    public boolean equals(Object other) {
        return other instanceof Locale that && language.equals(that.language) && script.equals(that.script)
                && country.equals(that.country) && variant.equals(that.variant);
    }

    public int hashCode() {
        return ((language.hashCode() * 31 + script.hashCode()) * 31 + country.hashCode()) * 31 + variant.hashCode();
    }

    public Object clone() {
        return new Locale(language, script, country, variant);
    }

    public String toString() {
        if (language.isEmpty() && country.isEmpty()) return "";
        String rest = script.isEmpty() ? variant : variant + (variant.isEmpty() ? "#" : "_#") + script;
        if (!rest.isEmpty()) return language + "_" + country + "_" + rest;
        return country.isEmpty() ? language : language + "_" + country;
    }

    public static final class Builder {
        private static final String LANGUAGE = "[a-zA-Z]{2,8}";
        private static final String SCRIPT = "[a-zA-Z]{4}";
        private static final String REGION = "[a-zA-Z]{2}|\\d{3}";
        private static final String VARIANT = "\\p{Alnum}{5,8}|\\d\\p{Alnum}{3}";
        private String language = "";
        private String script = "";
        private String region = "";
        private String variant = "";

        public Builder() {}

        private static String checked(String part, String form, String kind) {
            if (part == null || part.isEmpty()) return "";
            if (!part.matches(form)) throw new IllformedLocaleException("Ill-formed " + kind + ": " + part);
            return part;
        }

        Builder read(String tag, boolean strict) {
            Deque<String> parts = new ArrayDeque<>(Arrays.asList(tag.split("-", -1)));
            clear();
            if (parts.peek().matches(LANGUAGE)) {
                setLanguage(parts.pop());
                if (language.equals("und")) language = "";
                if (!parts.isEmpty() && parts.peek().matches(SCRIPT)) setScript(parts.pop());
                if (!parts.isEmpty() && parts.peek().matches(REGION)) setRegion(parts.pop());
                while (!parts.isEmpty() && parts.peek().matches(VARIANT))
                    variant += (variant.isEmpty() ? "" : "_") + parts.pop();
            }
            if (strict && !parts.isEmpty() && parts.peek().length() > 1)
                throw new IllformedLocaleException("Invalid subtag: " + parts.peek());
            return this;
        }

        public Builder setLanguageTag(String tag) {
            return tag == null ? clear() : read(tag, true);
        }

        public Builder setLocale(Locale locale) {
            return setLanguage(locale.language)
                    .setScript(locale.script)
                    .setRegion(locale.country)
                    .setVariant(locale.variant);
        }

        public Builder setLanguage(String text) {
            language = checked(text, LANGUAGE, "language").toLowerCase(ROOT);
            return this;
        }

        public Builder setScript(String text) {
            script = checked(text, SCRIPT, "script").toLowerCase(ROOT);
            if (!script.isEmpty()) script = Character.toUpperCase(script.charAt(0)) + script.substring(1);
            return this;
        }

        public Builder setRegion(String text) {
            region = checked(text, REGION, "region").toUpperCase(ROOT);
            return this;
        }

        public Builder setVariant(String text) {
            variant = checked(text, "((" + VARIANT + ")([-_]|$))+", "variant").replace('-', '_');
            return this;
        }

        public Builder clear() {
            return setLocale(ROOT);
        }

        public Locale build() {
            return new Locale(language, script, region, variant);
        }
    }
}
