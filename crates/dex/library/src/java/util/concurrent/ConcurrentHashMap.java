package java.util.concurrent;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import seaglass.MapEntries;
import seaglass.MappedIterator;
import seaglass.SerialForms;

/**
 * Reads take no lock. Each key has a cell, whose monitor guards changes to its value and is held while a caller's
 * function computes one. The chains that lead to the cells change under one monitor that is only held briefly; a
 * cell without a value is either being computed or dead, and is no mapping.
 *
 * <p>Growth leaves the old chains intact for readers. The order of iteration is the one that programs see on OpenJDK.
 */
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {
    private transient Object structure = new Object();
    private transient volatile AtomicReferenceArray<Link<K, V>> table;
    private transient AtomicInteger size = new AtomicInteger();
    private transient int links;

    private static final class Cell<V> {
        volatile V value;
        boolean dead;
        boolean computing;
    }

    private static final class Link<K, V> {
        final int hash;
        final K key;
        final Cell<V> cell;
        volatile Link<K, V> next;

        Link(int hash, K key, Cell<V> cell, Link<K, V> next) {
            this.hash = hash;
            this.key = key;
            this.cell = cell;
            if (next != null) this.next = next;
        }
    }

    public ConcurrentHashMap() {
        table = new AtomicReferenceArray<>(16);
    }

    public ConcurrentHashMap(int capacity) {
        this(capacity, 0.75f, 1);
    }

    public ConcurrentHashMap(int capacity, float loadFactor) {
        this(capacity, loadFactor, 1);
    }

    public ConcurrentHashMap(int capacity, float loadFactor, int concurrency) {
        if (capacity < 0 || !(loadFactor > 0) || concurrency <= 0) throw new IllegalArgumentException();
        table = new AtomicReferenceArray<>(lengthFor((long) (1 + Math.max(capacity, concurrency) / loadFactor)));
    }

    public ConcurrentHashMap(Map<? extends K, ? extends V> other) {
        this();
        putAll(other);
    }

    public static <K> KeySetView<K, Boolean> newKeySet() {
        return new ConcurrentHashMap<K, Boolean>().keySet(true);
    }

    public static <K> KeySetView<K, Boolean> newKeySet(int capacity) {
        return new ConcurrentHashMap<K, Boolean>(capacity).keySet(true);
    }

    private static int lengthFor(long count) {
        return Integer.highestOneBit((int) Math.min(Math.max(count, 2), 1 << 30) - 1) << 1;
    }

    private static int hash(Object key) {
        int code = key.hashCode();
        return code ^ code >>> 16;
    }

    private Link<K, V> find(int hash, Object key) {
        AtomicReferenceArray<Link<K, V>> buckets = table;
        Link<K, V> link = buckets.get(hash & (buckets.length() - 1));
        while (link != null && !(link.hash == hash && (link.key == key || key.equals(link.key)))) link = link.next;
        return link;
    }

    private Cell<V> cellFor(int hash, K key) {
        Link<K, V> link = find(hash, key);
        if (link != null) return link.cell;
        synchronized (structure) {
            int bucket = hash & (table.length() - 1);
            Link<K, V> last = null;
            for (link = table.get(bucket); link != null; last = link, link = link.next) {
                if (link.hash == hash && key.equals(link.key)) return link.cell;
            }
            link = new Link<>(hash, key, new Cell<>(), null);
            if (last == null) {
                table.set(bucket, link);
            } else {
                last.next = link;
            }
            if (++links >= table.length() - table.length() / 4) grow();
            return link.cell;
        }
    }

    private void unlink(int hash, Cell<V> cell) {
        cell.dead = true;
        synchronized (structure) {
            int bucket = hash & (table.length() - 1);
            Link<K, V> before = null;
            Link<K, V> link = table.get(bucket);
            for (; link.cell != cell; link = link.next) before = link;
            if (before == null) {
                table.set(bucket, link.next);
            } else {
                before.next = link.next;
            }
            links--;
        }
    }

    /** Doubles the table. The longest tail of a chain that stays together is shared; the links before it are copied. */
    private void grow() {
        AtomicReferenceArray<Link<K, V>> old = table;
        int mask = old.length() * 2 - 1;
        AtomicReferenceArray<Link<K, V>> buckets = new AtomicReferenceArray<>(mask + 1);
        for (int i = 0; i < old.length(); i++) {
            Link<K, V> tail = old.get(i);
            if (tail == null) continue;
            for (Link<K, V> link = tail; link != null; link = link.next) {
                if (((link.hash ^ tail.hash) & mask) != 0) tail = link;
            }
            buckets.set(tail.hash & mask, tail);
            for (Link<K, V> link = old.get(i); link != tail; link = link.next) {
                buckets.set(
                        link.hash & mask, new Link<>(link.hash, link.key, link.cell, buckets.get(link.hash & mask)));
            }
        }
        table = buckets;
    }

    /** Replaces a key's value, where null means no mapping, and returns the old value or the new. */
    private V update(K key, boolean mayAdd, boolean returnOld, UnaryOperator<V> change) {
        int hash = hash(key);
        while (true) {
            Link<K, V> link = mayAdd ? null : find(hash, key);
            if (!mayAdd && link == null) return null;
            Cell<V> cell = mayAdd ? cellFor(hash, key) : link.cell;
            synchronized (cell) {
                if (cell.dead) continue;
                if (cell.computing) throw new IllegalStateException("Recursive update");
                V old = cell.value;
                if (old == null && !mayAdd) return null;
                V value = old;
                cell.computing = true;
                try {
                    value = change.apply(old);
                    return returnOld ? old : value;
                } finally {
                    cell.computing = false;
                    if (value != old) cell.value = value;
                    if ((old == null) != (value == null)) size.getAndAdd(old == null ? 1 : -1);
                    if (value == null) unlink(hash, cell);
                }
            }
        }
    }

    public int size() {
        return size.get();
    }

    public long mappingCount() {
        return size();
    }

    public V get(Object key) {
        Link<K, V> link = find(hash(key), key);
        return link == null ? null : link.cell.value;
    }

    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    public boolean containsValue(Object value) {
        return super.containsValue(Objects.requireNonNull(value));
    }

    public boolean contains(Object value) {
        return containsValue(value);
    }

    public V put(K key, V value) {
        Objects.requireNonNull(value);
        return update(key, true, true, old -> value);
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        int wanted = lengthFor(other.size() * 3L / 2 + 1);
        synchronized (structure) {
            while (table.length() < wanted) grow();
        }
        super.putAll(other);
    }

    public V putIfAbsent(K key, V value) {
        Objects.requireNonNull(value);
        V present = get(key);
        return present != null ? present : update(key, true, true, old -> old == null ? value : old);
    }

    public V remove(Object key) {
        return update((K) key, false, true, old -> null);
    }

    private boolean exchange(K key, Object expected, V value) {
        boolean[] matched = {false};
        update(key, false, true, old -> (matched[0] = old == expected || expected.equals(old)) ? value : old);
        return matched[0];
    }

    public boolean remove(Object key, Object value) {
        return value != null && exchange((K) key, value, null);
    }

    public boolean replace(K key, V expected, V value) {
        return exchange(key, Objects.requireNonNull(expected), Objects.requireNonNull(value));
    }

    public V replace(K key, V value) {
        Objects.requireNonNull(value);
        return update(key, false, true, old -> value);
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        V present = get(key);
        return present != null ? present : update(key, true, false, old -> old == null ? function.apply(key) : old);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        return update(key, false, false, old -> function.apply(key, old));
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return update(key, true, false, old -> function.apply(key, old));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(value);
        Objects.requireNonNull(function);
        return update(key, true, false, old -> old == null ? value : function.apply(old, value));
    }

    public void clear() {
        for (K key : keySet()) remove(key);
    }

    public KeySetView<K, V> keySet() {
        return new KeySetView<>(this, null);
    }

    public KeySetView<K, V> keySet(V filler) {
        return new KeySetView<>(this, Objects.requireNonNull(filler));
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapEntries<K, V>(this) {
            public Iterator<Entry<K, V>> iterator() {
                return new Cursor();
            }
        };
    }

    public Enumeration<K> keys() {
        return Collections.enumeration(keySet());
    }

    public Enumeration<V> elements() {
        return Collections.enumeration(values());
    }

    // The bulk operations run on the calling thread, whatever their threshold for parallelism.

    private <U> Stream<U> mapped(BiFunction<? super K, ? super V, ? extends U> mapper) {
        return entrySet()
                .stream()
                .<U>map(entry -> mapper.apply(entry.getKey(), entry.getValue()))
                .filter(Objects::nonNull);
    }

    public void forEach(long threshold, BiConsumer<? super K, ? super V> action) {
        forEach(action);
    }

    public void forEachKey(long threshold, Consumer<? super K> action) {
        keySet().forEach(action);
    }

    public void forEachValue(long threshold, Consumer<? super V> action) {
        values().forEach(action);
    }

    public void forEachEntry(long threshold, Consumer<? super Entry<K, V>> action) {
        entrySet().forEach(action);
    }

    public <U> U search(long threshold, BiFunction<? super K, ? super V, ? extends U> finder) {
        return this.<U>mapped(finder).findFirst().orElse(null);
    }

    public <U> U searchKeys(long threshold, Function<? super K, ? extends U> finder) {
        return search(threshold, (key, value) -> finder.apply(key));
    }

    public <U> U searchValues(long threshold, Function<? super V, ? extends U> finder) {
        return search(threshold, (key, value) -> finder.apply(value));
    }

    public <U> U reduce(long threshold, BiFunction<? super K, ? super V, ? extends U> mapper,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        return this.<U>mapped(mapper).reduce(reducer::apply).orElse(null);
    }

    public K reduceKeys(long threshold, BiFunction<? super K, ? super K, ? extends K> reducer) {
        return reduce(threshold, (key, value) -> key, reducer);
    }

    public V reduceValues(long threshold, BiFunction<? super V, ? super V, ? extends V> reducer) {
        return reduce(threshold, (key, value) -> value, reducer);
    }

    public <U> void forEach(long threshold, BiFunction<? super K, ? super V, ? extends U> mapper,
            Consumer<? super U> action) {
        this.<U>mapped(mapper).forEach(action);
    }

    public int reduceToInt(
            long threshold, ToIntBiFunction<? super K, ? super V> mapper, int identity, IntBinaryOperator reducer) {
        return reduceEntriesToInt(threshold, entry -> mapper.applyAsInt(entry.getKey(), entry.getValue()), identity,
                reducer);
    }

    public long reduceToLong(
            long threshold, ToLongBiFunction<? super K, ? super V> mapper, long identity, LongBinaryOperator reducer) {
        return reduceEntriesToLong(threshold, entry -> mapper.applyAsLong(entry.getKey(), entry.getValue()), identity,
                reducer);
    }

    public double reduceToDouble(
            long threshold, ToDoubleBiFunction<? super K, ? super V> mapper, double identity,
                    DoubleBinaryOperator reducer) {
        return reduceEntriesToDouble(threshold, entry -> mapper.applyAsDouble(entry.getKey(), entry.getValue()),
                identity, reducer);
    }

    public <U> void forEachKey(long threshold, Function<? super K, ? extends U> mapper, Consumer<? super U> action) {
        this.<U>mapped((key, value) -> mapper.apply(key)).forEach(action);
    }

    public <U> U reduceKeys(long threshold, Function<? super K, ? extends U> mapper,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        return this.<U>reduce(threshold, (key, value) -> mapper.apply(key), reducer);
    }

    public int reduceKeysToInt(
            long threshold, ToIntFunction<? super K> mapper, int identity, IntBinaryOperator reducer) {
        return keySet().stream().mapToInt(mapper).reduce(identity, reducer);
    }

    public long reduceKeysToLong(
            long threshold, ToLongFunction<? super K> mapper, long identity, LongBinaryOperator reducer) {
        return keySet().stream().mapToLong(mapper).reduce(identity, reducer);
    }

    public double reduceKeysToDouble(
            long threshold, ToDoubleFunction<? super K> mapper, double identity, DoubleBinaryOperator reducer) {
        return keySet().stream().mapToDouble(mapper).reduce(identity, reducer);
    }

    public <U> void forEachValue(long threshold, Function<? super V, ? extends U> mapper, Consumer<? super U> action) {
        this.<U>mapped((key, value) -> mapper.apply(value)).forEach(action);
    }

    public <U> U reduceValues(long threshold, Function<? super V, ? extends U> mapper,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        return this.<U>reduce(threshold, (key, value) -> mapper.apply(value), reducer);
    }

    public <U> void forEachEntry(long threshold, Function<Entry<K, V>, ? extends U> mapper,
            Consumer<? super U> action) {
        this.<U>mapped((key, value) -> mapper.apply(Map.entry(key, value))).forEach(action);
    }

    public <U> U reduceEntries(long threshold, Function<Entry<K, V>, ? extends U> mapper,
            BiFunction<? super U, ? super U, ? extends U> reducer) {
        return this.<U>reduce(threshold, (key, value) -> mapper.apply(Map.entry(key, value)), reducer);
    }

    public int reduceEntriesToInt(
            long threshold, ToIntFunction<Entry<K, V>> mapper, int identity, IntBinaryOperator reducer) {
        return entrySet().stream().mapToInt(mapper).reduce(identity, reducer);
    }

    public long reduceEntriesToLong(
            long threshold, ToLongFunction<Entry<K, V>> mapper, long identity, LongBinaryOperator reducer) {
        return entrySet().stream().mapToLong(mapper).reduce(identity, reducer);
    }

    public double reduceEntriesToDouble(
            long threshold, ToDoubleFunction<Entry<K, V>> mapper, double identity, DoubleBinaryOperator reducer) {
        return entrySet().stream().mapToDouble(mapper).reduce(identity, reducer);
    }

    public <U> U searchEntries(long threshold, Function<Entry<K, V>, ? extends U> finder) {
        return search(threshold, (key, value) -> finder.apply(Map.entry(key, value)));
    }

    public Entry<K, V> reduceEntries(long threshold,
            BiFunction<Entry<K, V>, Entry<K, V>, ? extends Entry<K, V>> reducer) {
        return this.<Entry<K, V>>reduce(threshold, Map::entry, reducer);
    }

    public int reduceValuesToInt(
            long threshold, ToIntFunction<? super V> mapper, int identity, IntBinaryOperator reducer) {
        return values().stream().mapToInt(mapper).reduce(identity, reducer);
    }

    public long reduceValuesToLong(
            long threshold, ToLongFunction<? super V> mapper, long identity, LongBinaryOperator reducer) {
        return values().stream().mapToLong(mapper).reduce(identity, reducer);
    }

    public double reduceValuesToDouble(
            long threshold, ToDoubleFunction<? super V> mapper, double identity, DoubleBinaryOperator reducer) {
        return values().stream().mapToDouble(mapper).reduce(identity, reducer);
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private final AtomicReferenceArray<Link<K, V>> buckets = table;
        private int bucket;
        private Link<K, V> ahead;
        private V value;
        private K returned;

        Cursor() {
            advance(null);
        }

        private void advance(Link<K, V> link) {
            while (link == null ? bucket < buckets.length() : (value = link.cell.value) == null) {
                link = link == null ? buckets.get(bucket++) : link.next;
            }
            ahead = link;
        }

        public boolean hasNext() {
            return ahead != null;
        }

        public Entry<K, V> next() {
            if (ahead == null) throw new NoSuchElementException();
            Entry<K, V> entry = new SimpleEntry<K, V>(returned = ahead.key, value) {
                public V setValue(V replacement) {
                    put(getKey(), replacement);
                    return super.setValue(replacement);
                }
            };
            advance(ahead.next);
            return entry;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            ConcurrentHashMap.this.remove(returned);
            returned = null;
        }
    }

    public static class KeySetView<K, V> extends AbstractSet<K> implements Set<K>, Serializable {
        private final ConcurrentHashMap<K, V> map;
        private final V filler;

        KeySetView(ConcurrentHashMap<K, V> map, V filler) {
            this.map = map;
            this.filler = filler;
        }

        public ConcurrentHashMap<K, V> getMap() {
            return map;
        }

        public V getMappedValue() {
            return filler;
        }

        public int size() {
            return map.size();
        }

        public boolean contains(Object key) {
            return map.containsKey(key);
        }

        public boolean add(K key) {
            if (filler == null) throw new UnsupportedOperationException();
            return map.putIfAbsent(key, filler) == null;
        }

        public boolean remove(Object key) {
            return map.remove(key) != null;
        }

        public Iterator<K> iterator() {
            return MappedIterator.keys(map);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        structure = new Object();
        size = new AtomicInteger();
        table = new AtomicReferenceArray<>(16);
        SerialForms.<K, V>readEntries(in, this::put);
    }
}
