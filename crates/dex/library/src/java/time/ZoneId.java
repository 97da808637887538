package java.time;

import java.io.Serializable;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneRules;
import java.time.zone.ZoneRulesProvider;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import seaglass.Times;

public abstract class ZoneId implements Serializable {
    public static final Map<String, String> SHORT_IDS = Map.ofEntries(Map.entry("ACT", "Australia/Darwin"),
            Map.entry("AET", "Australia/Sydney"), Map.entry("AGT", "America/Argentina/Buenos_Aires"),
            Map.entry("ART", "Africa/Cairo"), Map.entry("AST", "America/Anchorage"),
            Map.entry("BET", "America/Sao_Paulo"), Map.entry("BST", "Asia/Dhaka"), Map.entry("CAT", "Africa/Harare"),
            Map.entry("CNT", "America/St_Johns"), Map.entry("CST", "America/Chicago"),
            Map.entry("CTT", "Asia/Shanghai"), Map.entry("EAT", "Africa/Addis_Ababa"), Map.entry("ECT", "Europe/Paris"),
            Map.entry("IET", "America/Indiana/Indianapolis"), Map.entry("IST", "Asia/Kolkata"),
            Map.entry("JST", "Asia/Tokyo"), Map.entry("MIT", "Pacific/Apia"), Map.entry("NET", "Asia/Yerevan"),
            Map.entry("NST", "Pacific/Auckland"), Map.entry("PLT", "Asia/Karachi"), Map.entry("PNT", "America/Phoenix"),
            Map.entry("PRT", "America/Puerto_Rico"), Map.entry("PST", "America/Los_Angeles"),
            Map.entry("SST", "Pacific/Guadalcanal"), Map.entry("VST", "Asia/Ho_Chi_Minh"), Map.entry("EST", "-05:00"),
            Map.entry("MST", "-07:00"), Map.entry("HST", "-10:00"));

    ZoneId() {}

    public abstract String getId();
    public abstract ZoneRules getRules();

    private static final class Region extends ZoneId {
        private final String id;
        private final transient ZoneRules rules;

        Region(String id, ZoneRules rules) {
            this.id = id;
            this.rules = rules;
        }

        private Object readResolve() {
            return of(id);
        }

        public String getId() {
            return id;
        }

        public ZoneRules getRules() {
            return rules;
        }
    }

    public static ZoneId systemDefault() {
        return TimeZone.getDefault().toZoneId();
    }

    public static Set<String> getAvailableZoneIds() {
        return new HashSet<>(ZoneRulesProvider.getAvailableZoneIds());
    }

    public static ZoneId of(String id, Map<String, String> aliases) {
        return of(aliases.getOrDefault(id, id));
    }

    public static ZoneId of(String id) {
        if (id.length() < 2 || id.startsWith("+") || id.startsWith("-")) return ZoneOffset.of(id);
        for (String prefix : List.of("UTC", "GMT", "UT")) {
            if (id.equals(prefix)) return ofOffset(prefix, ZoneOffset.UTC);
            if (id.startsWith(prefix + "+") || id.startsWith(prefix + "-"))
                return ofOffset(prefix, ZoneOffset.of(id.substring(prefix.length())));
        }
        return new Region(id, ZoneRulesProvider.getRules(id, true));
    }

    public static ZoneId ofOffset(String prefix, ZoneOffset offset) {
        return prefix.isEmpty()
                ? offset
                : new Region(offset.getTotalSeconds() == 0 ? prefix : prefix + offset, offset.getRules());
    }

    public static ZoneId from(TemporalAccessor temporal) {
        ZoneId zone = temporal.query(TemporalQueries.zone());
        if (zone == null) throw Times.unobtainable("ZoneId", temporal);
        return zone;
    }

    public ZoneId normalized() {
        return getRules().isFixedOffset() ? getRules().getOffset(Instant.EPOCH) : this;
    }

    public boolean equals(Object other) {
        return other instanceof ZoneId that && getId().equals(that.getId());
    }

    public int hashCode() {
        return getId().hashCode();
    }

    public String toString() {
        return getId();
    }
}
