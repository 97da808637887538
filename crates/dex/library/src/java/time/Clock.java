package java.time;

import java.util.Objects;
import java.util.function.Supplier;

public abstract class Clock {
    protected Clock() {}

    public abstract ZoneId getZone();
    public abstract Clock withZone(ZoneId zone);
    public abstract Instant instant();

    public long millis() {
        return instant().toEpochMilli();
    }

    private static Clock reading(Supplier<Instant> source, ZoneId zone) {
        Objects.requireNonNull(zone, "zone");
        return new Clock() {
            public ZoneId getZone() {
                return zone;
            }
            public Clock withZone(ZoneId other) {
                return reading(source, other);
            }
            public Instant instant() {
                return source.get();
            }
        };
    }

    public static Clock system(ZoneId zone) {
        return reading(Instant::now, zone);
    }

    public static Clock systemUTC() {
        return system(ZoneOffset.UTC);
    }

    public static Clock systemDefaultZone() {
        return system(ZoneId.systemDefault());
    }

    public static Clock fixed(Instant instant, ZoneId zone) {
        return reading(() -> instant, zone);
    }

    public static Clock offset(Clock base, Duration offset) {
        return reading(() -> base.instant().plus(offset), base.getZone());
    }
}
