package seaglass;

import java.util.AbstractSet;
import java.util.Map;

/** The entry set of a map, all but its iterator. */
public abstract class MapEntries<K, V> extends AbstractSet<Map.Entry<K, V>> {
    private final Map<K, V> map;

    protected MapEntries(Map<K, V> map) {
        this.map = map;
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public void clear() {
        map.clear();
    }

    public boolean contains(Object wanted) {
        if (!(wanted instanceof Map.Entry<?, ?> entry)) return false;
        V value = map.get(entry.getKey());
        return value == null ? entry.getValue() == null && map.containsKey(entry.getKey())
                             : value.equals(entry.getValue());
    }

    public boolean remove(Object wanted) {
        return wanted instanceof Map.Entry<?, ?> entry && map.remove(entry.getKey(), entry.getValue());
    }
}
