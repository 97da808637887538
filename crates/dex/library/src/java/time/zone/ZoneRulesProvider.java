package java.time.zone;

import java.util.Set;
import seaglass.Zone;

/** The built-in zones. Others cannot be registered. */
public abstract class ZoneRulesProvider {
    private ZoneRulesProvider() {}

    public static Set<String> getAvailableZoneIds() {
        return Set.of(Zone.names());
    }

    public static ZoneRules getRules(String id, boolean forCaching) {
        return ZoneRules.named(id);
    }
}
