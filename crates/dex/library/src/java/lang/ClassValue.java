package java.lang;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A value for each class, computed when it is first needed. */
public abstract class ClassValue<T> {
    private final Map<Class<?>, Optional<T>> values = new ConcurrentHashMap<>();

    protected ClassValue() {}

    protected abstract T computeValue(Class<?> type);

    public T get(Class<?> type) {
        Optional<T> known = values.get(type);
        if (known != null) return known.orElse(null);
        Optional<T> value = Optional.ofNullable(computeValue(type));
        known = values.putIfAbsent(type, value);
        return (known != null ? known : value).orElse(null);
    }

    public void remove(Class<?> type) { values.remove(type); }
}
