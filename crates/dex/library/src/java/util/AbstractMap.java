package java.util;

import java.io.Serializable;
import seaglass.MapEntry;
import seaglass.MappedIterator;

public abstract class AbstractMap<K, V> implements Map<K, V> {
    transient Set<K> keyView;
    transient Collection<V> valueView;

    protected AbstractMap() {}

    public abstract Set<Entry<K, V>> entrySet();

    private Entry<K, V> search(Object key, boolean remove) {
        for (Iterator<Entry<K, V>> cursor = entrySet().iterator(); cursor.hasNext();) {
            Entry<K, V> entry = cursor.next();
            if (!Objects.equals(key, entry.getKey())) continue;
            if (!remove) return entry;
            entry = new SimpleImmutableEntry<>(entry);
            cursor.remove();
            return entry;
        }
        return null;
    }

    public int size() {
        return entrySet().size();
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public boolean containsKey(Object key) {
        return search(key, false) != null;
    }

    public boolean containsValue(Object value) {
        for (Entry<K, V> entry : entrySet()) {
            if (Objects.equals(value, entry.getValue())) return true;
        }
        return false;
    }

    public V get(Object key) {
        Entry<K, V> entry = search(key, false);
        return entry == null ? null : entry.getValue();
    }

    public V put(K key, V value) {
        throw new UnsupportedOperationException();
    }

    public V remove(Object key) {
        Entry<K, V> entry = search(key, true);
        return entry == null ? null : entry.getValue();
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public void clear() {
        entrySet().clear();
    }

    public Set<K> keySet() {
        if (keyView == null) keyView = new Keys();
        return keyView;
    }

    public Collection<V> values() {
        if (valueView == null) valueView = new Values();
        return valueView;
    }

    public boolean equals(Object other) {
        if (other == this) return true; if (!(other instanceof Map<?, ?> map) || map.size() != size()) return false;
        try {
            for (Entry<K, V> entry : entrySet()) {
                if (!maps(map, entry.getKey(), entry.getValue())) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException foreignKey) {
            return false;
        }
    }

    public int hashCode() {
        int sum = 0;
        for (Entry<K, V> entry : entrySet()) sum += entry.hashCode();
        return sum;
    }

    public String toString() {
        return describe(this);
    }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return shallowCopy();
    }

    /** The first step of {@code clone} for the maps of this package. */
    final Object shallowCopy() {
        try { AbstractMap<?, ?> copy = (AbstractMap<?, ?>) super.clone();
            copy.keyView = null;
            copy.valueView = null;
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    static String describe(Map<?, ?> map) {
        StringBuilder text = new StringBuilder("{");
        String separator = "";
        for (Entry<?, ?> entry : map.entrySet()) {
            Object key = entry.getKey();
            Object value = entry.getValue();
            text.append(separator).append(key == map ? "(this Map)" : key);
            text.append('=').append(value == map ? "(this Map)" : value);
            separator = ", ";
        }
        return text.append('}').toString();
    }

    static boolean maps(Map<?, ?> map, Object key, Object value) {
        return value == null ? map.get(key) == null && map.containsKey(key) : value.equals(map.get(key));
    }

    static <K, V> V putOrRemove(Map<K, V> map, K key, V value) {
        if (value != null) {
            map.put(key, value);
        } else if (map.containsKey(key)) {
            map.remove(key);
        }
        return value;
    }

    class Keys extends AbstractSet<K> {
        public Iterator<K> iterator() {
            return MappedIterator.keys(AbstractMap.this);
        }

        public int size() {
            return AbstractMap.this.size();
        }

        public boolean isEmpty() {
            return AbstractMap.this.isEmpty();
        }

        public boolean contains(Object key) {
            return containsKey(key);
        }

        public void clear() {
            AbstractMap.this.clear();
        }
    }

    /** The keys of a map that has a quick {@code remove} of its own. */
    final class IndexedKeys extends Keys {
        public boolean remove(Object key) {
            boolean present = containsKey(key);
            if (present) AbstractMap.this.remove(key);
            return present;
        }
    }

    class Values extends AbstractCollection<V> {
        public Iterator<V> iterator() {
            return MappedIterator.values(AbstractMap.this);
        }

        public int size() {
            return AbstractMap.this.size();
        }

        public boolean isEmpty() {
            return AbstractMap.this.isEmpty();
        }

        public boolean contains(Object value) {
            return containsValue(value);
        }

        public void clear() {
            AbstractMap.this.clear();
        }
    }

    public static class SimpleEntry<K, V> implements Entry<K, V>, Serializable {
        private final K key;
        private V value;

        public SimpleEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public SimpleEntry(Entry<? extends K, ? extends V> other) {
            this(other.getKey(), other.getValue());
        }

        public K getKey() {
            return key;
        }

        public V getValue() {
            return value;
        }

        public V setValue(V replacement) {
            V old = value;
            value = replacement;
            return old;
        }

        public boolean equals(Object other) {
            return MapEntry.equal(this, other);
        }

        public int hashCode() {
            return MapEntry.hash(this);
        }

        public String toString() {
            return key + "=" + value;
        }
    }

    public static class SimpleImmutableEntry<K, V> implements Entry<K, V>, Serializable {
        private final K key;
        private final V value;

        public SimpleImmutableEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public SimpleImmutableEntry(Entry<? extends K, ? extends V> other) {
            this(other.getKey(), other.getValue());
        }

        public K getKey() {
            return key;
        }

        public V getValue() {
            return value;
        }

        public V setValue(V replacement) {
            throw new UnsupportedOperationException();
        }

        public boolean equals(Object other) {
            return MapEntry.equal(this, other);
        }

        public int hashCode() {
            return MapEntry.hash(this);
        }

        public String toString() {
            return key + "=" + value;
        }
    }
}
