package java.util;

import java.io.Serializable;
import seaglass.MapEntries;
import seaglass.MapEntry;
import seaglass.MappedIterator;

public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Serializable, Cloneable {
    private EnumSet<K> present;
    /** By ordinal; null where the key is absent. */
    private Object[] values;

    public EnumMap(Class<K> type) {
        present = EnumSet.noneOf(type);
        values = new Object[present.universe.length];
    }

    public EnumMap(EnumMap<K, ? extends V> other) {
        present = other.present.clone();
        values = other.values.clone();
    }

    public EnumMap(Map<K, ? extends V> other) {
        this(keyType(other));
        putAll(other);
    }

    private static <K extends Enum<K>> Class<K> keyType(Map<K, ?> map) {
        if (map instanceof EnumMap<K, ?> typed) return typed.present.type;
        if (map.isEmpty()) throw new IllegalArgumentException("Specified map is empty");
        return map.keySet().iterator().next().getDeclaringClass();
    }

    public int size() {
        return present.size();
    }

    public boolean containsKey(Object key) {
        return present.contains(key);
    }

    public V get(Object key) {
        return present.type.isInstance(key) ? (V) values[((K) key).ordinal()] : null;
    }

    public V put(K key, V value) {
        present.add(key);
        return exchange(key, value);
    }

    public V remove(Object key) {
        return present.remove(key) ? exchange((K) key, null) : null;
    }

    private V exchange(K key, V value) {
        V old = (V) values[key.ordinal()];
        values[key.ordinal()] = value;
        return old;
    }

    public void clear() {
        present.clear();
        Arrays.fill(values, null);
    }

    public EnumMap<K, V> clone() {
        EnumMap<K, V> copy = (EnumMap<K, V>) shallowCopy();
        copy.present = present.clone();
        copy.values = values.clone();
        return copy;
    }

    public Set<K> keySet() {
        return new IndexedKeys();
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapEntries<K, V>(this) {
            public Iterator<Entry<K, V>> iterator() {
                return new Cursor();
            }
        };
    }

    private final class Cursor extends MappedIterator<K, Entry<K, V>> {
        private K returned;

        Cursor() {
            super(present.iterator());
        }

        protected Entry<K, V> convert(K key) {
            returned = key;
            return new MapEntry<K, V>() {
                public K getKey() {
                    return key;
                }
                public V getValue() {
                    return (V) values[key.ordinal()];
                }
                public V setValue(V value) {
                    return exchange(key, value);
                }
            };
        }

        public void remove() {
            super.remove();
            exchange(returned, null);
        }
    }
}
