package java.nio.file.attribute;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

public final class FileTime implements Comparable<FileTime> {
    private final Instant instant;

    private FileTime(Instant instant) {
        this.instant = Objects.requireNonNull(instant, "instant");
    }

    public static FileTime from(Instant instant) {
        return new FileTime(instant);
    }

    public static FileTime from(long value, TimeUnit unit) {
        return from(Instant.EPOCH.plus(value, unit.toChronoUnit()));
    }

    public static FileTime fromMillis(long millis) {
        return from(Instant.ofEpochMilli(millis));
    }

    public long to(TimeUnit unit) {
        return unit.convert(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()));
    }

    public long toMillis() {
        return to(TimeUnit.MILLISECONDS);
    }

    public Instant toInstant() {
        return instant;
    }

    public int compareTo(FileTime other) {
        return instant.compareTo(other.instant);
    }

    public boolean equals(Object other) {
        return other instanceof FileTime that && instant.equals(that.instant);
    }

    public int hashCode() {
        return instant.hashCode();
    }

    public String toString() {
        return instant.toString().replaceFirst("(\\.\\d*?)0+Z", "$1Z");
    }
}
