package java.time.zone;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import seaglass.Zone;

public final class ZoneRules {
    private final Zone zone;

    private ZoneRules(Zone zone) {
        this.zone = zone;
    }

    public static ZoneRules of(ZoneOffset offset) {
        return new ZoneRules(new Zone(offset.getTotalSeconds(), offset.getId()));
    }

    static ZoneRules named(String id) {
        Zone zone = Zone.named(id);
        if (zone == null) throw new ZoneRulesException("Unknown time-zone ID: " + id);
        return new ZoneRules(zone);
    }

    public boolean isFixedOffset() {
        return zone.isFixed();
    }

    public ZoneOffset getOffset(Instant instant) {
        return ZoneOffset.ofTotalSeconds(zone.at(instant.getEpochSecond()).offset);
    }

    public ZoneOffset getOffset(LocalDateTime local) {
        return ZoneOffset.ofTotalSeconds(zone.offsetForLocal(local.toEpochSecond(ZoneOffset.UTC), false));
    }

    public boolean isValidOffset(LocalDateTime local, ZoneOffset offset) {
        return zone.isValid(local.toEpochSecond(ZoneOffset.UTC), offset.getTotalSeconds());
    }

    public List<ZoneOffset> getValidOffsets(LocalDateTime local) {
        return Stream.of(local, local.plusDays(1))
                .map(this::getOffset)
                .distinct()
                .filter(offset -> isValidOffset(local, offset))
                .toList();
    }

    public ZoneOffset getStandardOffset(Instant instant) {
        Zone.Regime regime = zone.at(instant.getEpochSecond());
        return ZoneOffset.ofTotalSeconds(regime.offset - regime.savings);
    }

    public Duration getDaylightSavings(Instant instant) {
        return Duration.ofSeconds(zone.at(instant.getEpochSecond()).savings);
    }

    public boolean isDaylightSavings(Instant instant) {
        return !getDaylightSavings(instant).isZero();
    }
}
