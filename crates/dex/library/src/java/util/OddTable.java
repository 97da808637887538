package java.util;

import seaglass.MapEntries;

/**
 * What a Hashtable keeps its entries in. Its order of iteration is the one that programs see on OpenJDK: buckets by
 * remainder, walked from the last, the newest key of each first, in a table that grows from n to 2n + 1.
 */
final class OddTable<K, V> extends AbstractMap<K, V> {
    private final float loadFactor;
    private HashMap.Node<K, V>[] table;
    private int size;
    private int modCount;

    OddTable(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal Load: " + loadFactor);
        this.loadFactor = loadFactor;
        table = new HashMap.Node[Math.max(capacity, 1)];
    }

    private int bucket(int hash) {
        return (hash & Integer.MAX_VALUE) % table.length;
    }

    private HashMap.Node<K, V> find(int hash, Object key) {
        HashMap.Node<K, V> node = table[bucket(hash)];
        while (node != null && !(node.hash == hash && node.key.equals(key))) node = node.next;
        return node;
    }

    private void link(HashMap.Node<K, V> node) {
        int bucket = bucket(node.hash);
        node.next = table[bucket];
        table[bucket] = node;
    }

    private void unlink(HashMap.Node<K, V> node) {
        int bucket = bucket(node.hash);
        HashMap.Node<K, V> before = table[bucket];
        if (before == node) {
            table[bucket] = node.next;
        } else {
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
        size--;
        modCount++;
    }

    private HashMap.Node<K, V> firstBelow(int bucket) {
        while (--bucket >= 0) {
            if (table[bucket] != null) return table[bucket];
        }
        return null;
    }

    private HashMap.Node<K, V> after(HashMap.Node<K, V> node) {
        return node.next != null ? node.next : firstBelow(bucket(node.hash));
    }

    void grow() {
        Object[] all = entrySet().toArray();
        table = new HashMap.Node[table.length * 2 + 1];
        for (Object node : all) link((HashMap.Node<K, V>) node);
        modCount++;
    }

    public int size() {
        return size;
    }

    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    public V get(Object key) {
        HashMap.Node<K, V> node = find(key.hashCode(), key);
        return node == null ? null : node.value;
    }

    public V put(K key, V value) {
        Objects.requireNonNull(value);
        int hash = key.hashCode();
        HashMap.Node<K, V> node = find(hash, key);
        if (node != null) return node.setValue(value);
        if (size >= (int) (table.length * loadFactor)) grow();
        link(new HashMap.Node<>(hash, key, value));
        size++;
        modCount++;
        return null;
    }

    public V remove(Object key) {
        HashMap.Node<K, V> node = find(key.hashCode(), key);
        if (node == null) return null;
        unlink(node);
        return node.value;
    }

    public void clear() {
        Arrays.fill(table, null);
        size = 0;
        modCount++;
    }

    /** A copy with the same order. */
    public Object clone() {
        OddTable<K, V> copy = new OddTable<>(table.length, loadFactor);
        Object[] all = entrySet().toArray();
        for (int i = size - 1; i >= 0; i--) {
            HashMap.Node<K, V> node = (HashMap.Node<K, V>) all[i];
            copy.link(new HashMap.Node<>(node.hash, node.key, node.value));
        }
        copy.size = size;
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

    private final class Cursor implements Iterator<Entry<K, V>> {
        private HashMap.Node<K, V> ahead = firstBelow(table.length);
        private HashMap.Node<K, V> returned;
        private int version = modCount;

        public boolean hasNext() {
            return ahead != null;
        }

        public Entry<K, V> next() {
            if (version != modCount) throw new ConcurrentModificationException();
            returned = AbstractQueue.present(ahead);
            ahead = after(returned);
            return returned;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            if (version != modCount) throw new ConcurrentModificationException();
            unlink(returned);
            returned = null;
            version = modCount;
        }
    }
}
