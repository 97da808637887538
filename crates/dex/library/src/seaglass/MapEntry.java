package seaglass;

import java.util.Map;
import java.util.Objects;

/** The equality, hash and text that {@code Map.Entry} specifies. */
public abstract class MapEntry<K, V> implements Map.Entry<K, V> {
    public static boolean equal(Map.Entry<?, ?> entry, Object other) {
        return other instanceof Map.Entry<?, ?> that && Objects.equals(entry.getKey(), that.getKey())
                && Objects.equals(entry.getValue(), that.getValue());
    }

    public static int hash(Map.Entry<?, ?> entry) {
        return Objects.hashCode(entry.getKey()) ^ Objects.hashCode(entry.getValue());
    }

    public boolean equals(Object other) {
        return equal(this, other);
    }

    public int hashCode() {
        return hash(this);
    }

    public String toString() {
        return getKey() + "=" + getValue();
    }
}
