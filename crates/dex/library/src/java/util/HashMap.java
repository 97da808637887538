package java.util;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import seaglass.MapEntries;
import seaglass.MapEntry;
import seaglass.SerialForms;

/**
 * Chained buckets in a table whose length is a power of two.
 *
 * <p>Programs come to depend on the order of iteration, so it is the one that they see on OpenJDK. That fixes how a
 * hash picks its bucket, when the table doubles, and which end of a chain a new key joins: the back for {@code put},
 * and the front for {@code compute}, {@code computeIfAbsent} and {@code merge}.
 */
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 362498820763181265L;
    private static final int MAXIMUM_BUCKETS = 1 << 30;
    /** A table shorter than this also doubles when a chain holds more than {@code LONG_CHAIN} keys. */
    private static final int SMALL_TABLE = 64;
    private static final int LONG_CHAIN = 8;

    /** Null until the first insertion. */
    transient Node<K, V>[] table;
    transient int size;
    transient int modCount;
    /** Null until a chain grows long. */
    private transient Crowd<K, V> crowd;
    /** The size beyond which the table doubles; or, before there is a table, its first length. */
    private int threshold;
    private final float loadFactor;

    static class Node<K, V> extends MapEntry<K, V> {
        final int hash;
        final K key;
        V value;
        Node<K, V> next;

        Node(int hash, K key, V value) {
            this.hash = hash;
            this.key = key;
            this.value = value;
        }

        public final K getKey() {
            return key;
        }

        public final V getValue() {
            return value;
        }

        public final V setValue(V replacement) {
            V old = value;
            value = replacement;
            return old;
        }
    }

    public HashMap() {
        threshold = 16;
        loadFactor = 0.75f;
    }

    public HashMap(int capacity) {
        this(capacity, 0.75f);
    }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
        threshold = powerOfTwoAtLeast(capacity);
        this.loadFactor = loadFactor;
    }

    public HashMap(Map<? extends K, ? extends V> other) {
        loadFactor = 0.75f;
        copyFrom(other, false);
    }

    static int powerOfTwoAtLeast(int count) {
        return count <= 1 ? 1 : Integer.highestOneBit(Math.min(count, MAXIMUM_BUCKETS) - 1) << 1;
    }

    static int hash(Object key) {
        if (key == null) return 0;
        int code = key.hashCode();
        return code ^ code >>> 16;
    }

    // What LinkedHashMap overrides.

    Node<K, V> makeNode(int hash, K key, V value) {
        return new Node<>(hash, key, value);
    }

    void touched(Node<K, V> node) {}

    void unlinked(Node<K, V> node) {}

    void inserted() {}

    Node<K, V> firstNode() {
        return size == 0 ? null : firstFrom(0);
    }

    Node<K, V> nodeAfter(Node<K, V> node) {
        return node.next != null ? node.next : firstFrom((node.hash & (table.length - 1)) + 1);
    }

    private Node<K, V> firstFrom(int bucket) {
        for (Node<K, V>[] buckets = table; bucket < buckets.length; bucket++) {
            if (buckets[bucket] != null) return buckets[bucket];
        }
        return null;
    }

    final Node<K, V> chain(int hash) {
        Node<K, V>[] buckets = table;
        return buckets == null ? null : buckets[hash & (buckets.length - 1)];
    }

    final Node<K, V> find(int hash, Object key) {
        if (crowd != null) return crowd.find(chain(hash), hash, key);
        for (Node<K, V> node = chain(hash); node != null; node = node.next) {
            if (node.hash == hash && (node.key == key || key != null && key.equals(node.key))) return node;
        }
        return null;
    }

    final Node<K, V> find(Object key) {
        return size == 0 ? null : find(hash(key), key);
    }

    /** Adds a key that is known to be absent, at the back of its chain. */
    final void append(int hash, K key, V value) {
        if (table == null) grow();
        Node<K, V>[] buckets = table;
        int bucket = hash & (buckets.length - 1);
        Node<K, V> node = makeNode(hash, key, value);
        Node<K, V> last = buckets[bucket];
        if (last == null) {
            buckets[bucket] = node;
        } else if (!joinsCrowd(last, node)) {
            while (last.next != null) last = last.next;
            last.next = node;
            if (buckets.length < SMALL_TABLE) relieve(buckets[bucket], LONG_CHAIN);
        }
        modCount++;
        if (++size > threshold) grow();
    }

    /** Adds a key that is known to be absent, at the front of its chain. The caller has called {@link #makeRoom}. */
    private void prepend(int hash, K key, V value) {
        Node<K, V>[] buckets = table;
        int bucket = hash & (buckets.length - 1);
        Node<K, V> node = makeNode(hash, key, value);
        if (!joinsCrowd(buckets[bucket], node)) {
            node.next = buckets[bucket];
            buckets[bucket] = node;
            if (buckets.length < SMALL_TABLE) relieve(node, LONG_CHAIN - 1);
        }
        modCount++;
        size++;
        inserted();
    }

    private boolean joinsCrowd(Node<K, V> chain, Node<K, V> node) {
        Node<K, V> before = Crowd.endOfFront(chain);
        if (before == null) return false;
        if (crowd == null) crowd = new Crowd<>();
        crowd.insertBehind(before, node);
        return true;
    }

    private void relieve(Node<K, V> chain, int tolerated) {
        for (; chain != null; chain = chain.next) tolerated--;
        if (tolerated < 0) grow();
    }

    private void makeRoom() {
        if (table == null || size > threshold) grow();
    }

    final void unlink(Node<K, V> node) {
        int bucket = node.hash & (table.length - 1);
        Node<K, V> before = table[bucket];
        if (before == node) {
            table[bucket] = node.next;
        } else {
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
        if (crowd != null) crowd.forget(node.key);
        modCount++;
        size--;
        unlinked(node);
    }

    /** Makes the first table, or doubles it. Each chain is dealt in order to two buckets. */
    private void grow() {
        Node<K, V>[] old = table;
        int length = old == null ? threshold : old.length * 2;
        if (length < 0) {
            threshold = Integer.MAX_VALUE;
            return;
        }
        Node<K, V>[] buckets = new Node[length];
        table = buckets;
        threshold = (int) (length * loadFactor);
        if (old == null) return;
        for (Node<K, V> node : old) {
            Node<K, V> lastLow = null;
            Node<K, V> lastHigh = null;
            while (node != null) {
                Node<K, V> following = node.next;
                node.next = null;
                boolean low = (node.hash & old.length) == 0;
                Node<K, V> last = low ? lastLow : lastHigh;
                if (last == null) {
                    buckets[node.hash & (length - 1)] = node;
                } else {
                    last.next = node;
                }
                if (low) {
                    lastLow = node;
                } else {
                    lastHigh = node;
                }
                node = following;
            }
        }
    }

    /** Puts all of another map. A map under construction is not asked to evict anything. */
    final void copyFrom(Map<? extends K, ? extends V> other, boolean mayEvict) {
        int count = other.size();
        if (table != null) {
            while (count > threshold) grow();
        } else if (count > 0) {
            threshold = Math.max(threshold, powerOfTwoAtLeast((int) (count / loadFactor + 1)));
        } else if (threshold == 0) {
            threshold = 16;
        }
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) {
            store(entry.getKey(), entry.getValue(), mayEvict);
        }
    }

    private V store(K key, V value, boolean mayEvict) {
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node != null) return update(node, value);
        append(hash, key, value);
        if (mayEvict) inserted();
        return null;
    }

    private V update(Node<K, V> node, V value) {
        V old = node.value;
        node.value = value;
        touched(node);
        return old;
    }

    /** Records what a caller's function computed for a key, where null means no mapping. */
    private V settle(Node<K, V> node, int hash, K key, V value, int version) {
        checkUnchanged(version);
        if (node == null) {
            if (value != null) prepend(hash, key, value);
        } else if (value == null) {
            unlink(node);
        } else {
            update(node, value);
        }
        return value;
    }

    final void checkUnchanged(int version) {
        if (modCount != version) throw new ConcurrentModificationException();
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public boolean containsValue(Object value) {
        for (Node<K, V> node = firstNode(); node != null; node = nodeAfter(node)) {
            if (Objects.equals(value, node.value)) return true;
        }
        return false;
    }

    public V get(Object key) {
        Node<K, V> node = find(key);
        return node == null ? null : node.value;
    }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = find(key);
        return node == null ? fallback : node.value;
    }

    public V put(K key, V value) {
        return store(key, value, true);
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        copyFrom(other, true);
    }

    public V putIfAbsent(K key, V value) {
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node != null) return update(node, node.value == null ? value : node.value);
        append(hash, key, value);
        inserted();
        return null;
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node == null) return null;
        unlink(node);
        return node.value;
    }

    public boolean remove(Object key, Object value) {
        Node<K, V> node = find(key);
        if (node == null || !Objects.equals(value, node.value)) return false;
        unlink(node);
        return true;
    }

    public V replace(K key, V value) {
        Node<K, V> node = find(key);
        return node == null ? null : update(node, value);
    }

    public boolean replace(K key, V expected, V value) {
        Node<K, V> node = find(key);
        if (node == null || !Objects.equals(node.value, expected)) return false;
        update(node, value);
        return true;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        makeRoom();
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node != null && node.value != null) {
            touched(node);
            return node.value;
        }
        int version = modCount;
        V value = function.apply(key);
        return settle(value == null ? null : node, hash, key, value, version);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        Node<K, V> node = find(key);
        if (node == null || node.value == null) return null;
        int version = modCount;
        return settle(node, node.hash, key, function.apply(key, node.value), version);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Objects.requireNonNull(function);
        makeRoom();
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        int version = modCount;
        return settle(node, hash, key, function.apply(key, node == null ? null : node.value), version);
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(value);
        Objects.requireNonNull(function);
        makeRoom();
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        int version = modCount;
        if (node != null && node.value != null) value = function.apply(node.value, value);
        return settle(node, hash, key, value, version);
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        int version = modCount;
        for (Node<K, V> node = firstNode(); node != null; node = nodeAfter(node)) {
            action.accept(node.key, node.value);
            checkUnchanged(version);
        }
    }

    public void clear() {
        modCount++;
        if (size > 0) Arrays.fill(table, null);
        crowd = null;
        size = 0;
    }

    public Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) shallowCopy();
        copy.forget();
        copy.copyFrom(this, false);
        return copy;
    }

    /** Lets go of the nodes that a shallow copy shares with its original. */
    void forget() {
        table = null;
        crowd = null;
        size = 0;
        threshold = 0;
    }

    /** Extra characteristics of the views' spliterators. */
    int ordering() {
        return 0;
    }

    public Set<K> keySet() {
        if (keyView == null) keyView = new KeySet();
        return keyView;
    }

    public Collection<V> values() {
        if (valueView == null) valueView = new ValueCollection();
        return valueView;
    }

    public Set<Entry<K, V>> entrySet() {
        return new EntrySet();
    }

    final class KeySet extends Keys {
        public Iterator<K> iterator() {
            return new KeyCursor<>(HashMap.this);
        }

        public boolean remove(Object key) {
            Node<K, V> node = find(key);
            if (node != null) unlink(node);
            return node != null;
        }

        public Spliterator<K> spliterator() {
            return Spliterators.spliterator(this, Spliterator.DISTINCT | ordering());
        }
    }

    final class ValueCollection extends Values {
        public Iterator<V> iterator() {
            return new ValueCursor<>(HashMap.this);
        }

        public Spliterator<V> spliterator() {
            return Spliterators.spliterator(this, ordering());
        }
    }

    final class EntrySet extends MapEntries<K, V> {
        EntrySet() {
            super(HashMap.this);
        }

        public Iterator<Entry<K, V>> iterator() {
            return new EntryCursor<>(HashMap.this);
        }

        public boolean contains(Object wanted) {
            return wanted instanceof Entry<?, ?> entry && entry.equals(find(entry.getKey()));
        }

        public Spliterator<Entry<K, V>> spliterator() {
            return Spliterators.spliterator(this, Spliterator.DISTINCT | ordering());
        }
    }

    abstract static class Cursor<K, V> {
        private final HashMap<K, V> map;
        private Node<K, V> ahead;
        private Node<K, V> returned;
        private int version;

        Cursor(HashMap<K, V> map) {
            this.map = map;
            ahead = map.firstNode();
            version = map.modCount;
        }

        public final boolean hasNext() {
            return ahead != null;
        }

        final Node<K, V> advance() {
            map.checkUnchanged(version);
            Node<K, V> node = ahead;
            if (node == null) throw new NoSuchElementException();
            ahead = map.nodeAfter(node);
            return returned = node;
        }

        public final void remove() {
            if (returned == null) throw new IllegalStateException();
            map.checkUnchanged(version);
            map.unlink(returned);
            returned = null;
            version = map.modCount;
        }
    }

    static final class KeyCursor<K, V> extends Cursor<K, V> implements Iterator<K> {
        KeyCursor(HashMap<K, V> map) {
            super(map);
        }

        public K next() {
            return advance().key;
        }
    }

    static final class ValueCursor<K, V> extends Cursor<K, V> implements Iterator<V> {
        ValueCursor(HashMap<K, V> map) {
            super(map);
        }

        public V next() {
            return advance().value;
        }
    }

    static final class EntryCursor<K, V> extends Cursor<K, V> implements Iterator<Entry<K, V>> {
        EntryCursor(HashMap<K, V> map) {
            super(map);
        }

        public Entry<K, V> next() {
            return advance();
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(table == null ? threshold : table.length);
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        if (!(loadFactor > 0)) throw new InvalidObjectException("Illegal load factor: " + loadFactor);
        threshold = powerOfTwoAtLeast(Math.min(in.readInt(), 1 << 16));
        SerialForms.readEntries(in, (K key, V value) -> store(key, value, false));
    }
}
