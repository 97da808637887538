package java.util;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import seaglass.MapEntries;
import seaglass.MapEntry;

/** Borrows a HashMap's table, with weak references as its keys. Those that died are dropped before each access. */
public class WeakHashMap<K, V> extends AbstractMap<K, V> implements Map<K, V> {
    /** Stands for the null key, which never dies. */
    private static final Object NULL = new Object();
    private final ReferenceQueue<Object> dead = new ReferenceQueue<>();
    private final HashMap<WeakKey, V> nodes;
    /** Counts the changes that callers made; the death of a key must not fail an iterator. */
    private int modCount;

    private static final class WeakKey extends WeakReference<Object> {
        final int hash;

        WeakKey(Object key, int hash, ReferenceQueue<Object> queue) {
            super(key, queue);
            this.hash = hash;
        }
    }

    public WeakHashMap() {
        this(16, 0.75f);
    }

    public WeakHashMap(int capacity) {
        this(capacity, 0.75f);
    }

    public WeakHashMap(int capacity, float loadFactor) {
        nodes = new HashMap<>(capacity, loadFactor);
    }

    public WeakHashMap(Map<? extends K, ? extends V> other) {
        this();
        putAll(other);
    }

    private void sweep() {
        for (WeakKey key; (key = (WeakKey) dead.poll()) != null;) {
            synchronized (dead) {
                HashMap.Node<WeakKey, V> node = nodes.find(key.hash, key);
                if (node != null) nodes.unlink(node);
            }
        }
    }

    private HashMap.Node<WeakKey, V> find(Object key) {
        sweep();
        int hash = HashMap.hash(key);
        HashMap.Node<WeakKey, V> node = nodes.chain(hash);
        while (node != null && !(node.hash == hash && Objects.equals(key == null ? NULL : key, node.key.get()))) {
            node = node.next;
        }
        return node;
    }

    public int size() {
        sweep();
        return nodes.size;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public V get(Object key) {
        HashMap.Node<WeakKey, V> node = find(key);
        return node == null ? null : node.value;
    }

    public V put(K key, V value) {
        HashMap.Node<WeakKey, V> node = find(key);
        if (node != null) return node.setValue(value);
        int hash = HashMap.hash(key);
        nodes.append(hash, new WeakKey(key == null ? NULL : key, hash, dead), value);
        modCount++;
        return null;
    }

    public V remove(Object key) {
        HashMap.Node<WeakKey, V> node = find(key);
        if (node == null) return null;
        nodes.unlink(node);
        modCount++;
        return node.value;
    }

    public void clear() {
        nodes.clear();
        modCount++;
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

    /** An entry that keeps its key alive. */
    private final class Held extends MapEntry<K, V> {
        final Object key;
        final HashMap.Node<WeakKey, V> node;

        Held(Object key, HashMap.Node<WeakKey, V> node) {
            this.key = key;
            this.node = node;
        }

        public K getKey() {
            return key == NULL ? null : (K) key;
        }

        public V getValue() {
            return node.value;
        }

        public V setValue(V value) {
            return node.setValue(value);
        }
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private Held ahead = liveFrom(nodes.firstNode());
        private Held returned;
        private int version = modCount;

        private Held liveFrom(HashMap.Node<WeakKey, V> node) {
            for (; node != null; node = nodes.nodeAfter(node)) {
                Object key = node.key.get();
                if (key != null) return new Held(key, node);
            }
            return null;
        }

        public boolean hasNext() {
            return ahead != null;
        }

        public Entry<K, V> next() {
            if (version != modCount) throw new ConcurrentModificationException();
            returned = AbstractQueue.present(ahead);
            ahead = liveFrom(nodes.nodeAfter(returned.node));
            return returned;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            if (version != modCount) throw new ConcurrentModificationException();
            nodes.unlink(returned.node);
            returned = null;
            version = ++modCount;
        }
    }
}
