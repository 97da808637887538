package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import seaglass.MapEntries;
import seaglass.NavigableKeys;

/** A TreeMap under a lock. Iterators find their way by key, so they are weakly consistent, as specified. */
public class ConcurrentSkipListMap<K, V>
        extends AbstractMap<K, V> implements ConcurrentNavigableMap<K, V>, Cloneable, Serializable {
    private NavigableMap<K, V> tree;
    /** The whole map, which its views share. */
    private Object lock;

    private ConcurrentSkipListMap(NavigableMap<K, V> tree, Object lock) {
        this.tree = tree;
        this.lock = lock;
    }

    public ConcurrentSkipListMap() {
        this((Comparator<K>) null);
    }

    public ConcurrentSkipListMap(Comparator<? super K> order) {
        lock = tree = new TreeMap<>(order);
    }

    public ConcurrentSkipListMap(Map<? extends K, ? extends V> other) {
        this();
        putAll(other);
    }

    public ConcurrentSkipListMap(SortedMap<K, ? extends V> other) {
        this(other.comparator());
        putAll(other);
    }

    public ConcurrentSkipListMap<K, V> clone() {
        try {
            ConcurrentSkipListMap<K, V> copy = (ConcurrentSkipListMap<K, V>) super.clone();
            synchronized (lock) {
                copy.lock = copy.tree = new TreeMap<>(tree);
            }
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public int size() {
        synchronized (lock) {
            return tree.size();
        }
    }

    public boolean isEmpty() {
        synchronized (lock) {
            return tree.isEmpty();
        }
    }

    public boolean containsKey(Object key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.containsKey(key);
        }
    }

    public V get(Object key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.get(key);
        }
    }

    public V getOrDefault(Object key, V fallback) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.getOrDefault(key, fallback);
        }
    }

    public V put(K key, V value) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(value);
        synchronized (lock) {
            return tree.put(key, value);
        }
    }

    public V putIfAbsent(K key, V value) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(value);
        synchronized (lock) {
            return tree.putIfAbsent(key, value);
        }
    }

    public V remove(Object key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.remove(key);
        }
    }

    public boolean remove(Object key, Object value) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.remove(key, value);
        }
    }

    public V replace(K key, V value) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(value);
        synchronized (lock) {
            return tree.replace(key, value);
        }
    }

    public boolean replace(K key, V expected, V value) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(value);
        synchronized (lock) {
            return tree.replace(key, expected, value);
        }
    }

    public void clear() {
        synchronized (lock) {
            tree.clear();
        }
    }

    public Comparator<? super K> comparator() {
        synchronized (lock) {
            return tree.comparator();
        }
    }

    public K firstKey() {
        synchronized (lock) {
            return tree.firstKey();
        }
    }

    public K lastKey() {
        synchronized (lock) {
            return tree.lastKey();
        }
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, K to) {
        return new ConcurrentSkipListMap<>(tree.subMap(from, true, to, false), lock);
    }

    public ConcurrentNavigableMap<K, V> headMap(K to) {
        return new ConcurrentSkipListMap<>(tree.headMap(to, false), lock);
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from) {
        return new ConcurrentSkipListMap<>(tree.tailMap(from, true), lock);
    }

    public Entry<K, V> lowerEntry(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.lowerEntry(key);
        }
    }

    public K lowerKey(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.lowerKey(key);
        }
    }

    public Entry<K, V> floorEntry(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.floorEntry(key);
        }
    }

    public K floorKey(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.floorKey(key);
        }
    }

    public Entry<K, V> ceilingEntry(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.ceilingEntry(key);
        }
    }

    public K ceilingKey(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.ceilingKey(key);
        }
    }

    public Entry<K, V> higherEntry(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.higherEntry(key);
        }
    }

    public K higherKey(K key) {
        Objects.requireNonNull(key);
        synchronized (lock) {
            return tree.higherKey(key);
        }
    }

    public Entry<K, V> firstEntry() {
        synchronized (lock) {
            return tree.firstEntry();
        }
    }

    public Entry<K, V> lastEntry() {
        synchronized (lock) {
            return tree.lastEntry();
        }
    }

    public Entry<K, V> pollFirstEntry() {
        synchronized (lock) {
            return tree.pollFirstEntry();
        }
    }

    public Entry<K, V> pollLastEntry() {
        synchronized (lock) {
            return tree.pollLastEntry();
        }
    }

    public ConcurrentNavigableMap<K, V> descendingMap() {
        return new ConcurrentSkipListMap<>(tree.descendingMap(), lock);
    }

    public ConcurrentNavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        return new ConcurrentSkipListMap<>(tree.subMap(from, fromInclusive, to, toInclusive), lock);
    }

    public ConcurrentNavigableMap<K, V> headMap(K to, boolean inclusive) {
        return new ConcurrentSkipListMap<>(tree.headMap(to, inclusive), lock);
    }

    public ConcurrentNavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return new ConcurrentSkipListMap<>(tree.tailMap(from, inclusive), lock);
    }

    public NavigableSet<K> keySet() {
        return navigableKeySet();
    }

    public NavigableSet<K> navigableKeySet() {
        return new NavigableKeys<>(this, null);
    }

    public NavigableSet<K> descendingKeySet() {
        return descendingMap().navigableKeySet();
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapEntries<K, V>(this) {
            public Iterator<Entry<K, V>> iterator() {
                return new Cursor();
            }
        };
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private Entry<K, V> ahead = firstEntry();
        private K returned;

        public boolean hasNext() {
            return ahead != null;
        }

        public Entry<K, V> next() {
            Entry<K, V> entry = ahead;
            if (entry == null) throw new NoSuchElementException();
            returned = entry.getKey();
            ahead = higherEntry(returned);
            return entry;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            ConcurrentSkipListMap.this.remove(returned);
            returned = null;
        }
    }
}
