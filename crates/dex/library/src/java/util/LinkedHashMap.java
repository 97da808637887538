package java.util;

/** A hash map whose nodes also form a list from the eldest to the youngest. */
public class LinkedHashMap<K, V> extends HashMap<K, V> implements Map<K, V> {
    private static final long serialVersionUID = 3801124242820219131L;
    private final boolean accessOrder;
    private transient Linked<K, V> eldest;
    private transient Linked<K, V> youngest;

    static final class Linked<K, V> extends Node<K, V> {
        Linked<K, V> older;
        Linked<K, V> younger;

        Linked(int hash, K key, V value) {
            super(hash, key, value);
        }
    }

    public LinkedHashMap() {
        accessOrder = false;
    }

    public LinkedHashMap(int capacity) {
        this(capacity, 0.75f, false);
    }

    public LinkedHashMap(int capacity, float loadFactor) {
        this(capacity, loadFactor, false);
    }

    public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
        super(capacity, loadFactor);
        this.accessOrder = accessOrder;
    }

    public LinkedHashMap(Map<? extends K, ? extends V> other) {
        accessOrder = false;
        forget();
        copyFrom(other, false);
    }

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return false;
    }

    private Linked<K, V> enlist(Linked<K, V> node) {
        node.older = youngest;
        node.younger = null;
        if (youngest == null) {
            eldest = node;
        } else {
            youngest.younger = node;
        }
        return youngest = node;
    }

    Node<K, V> makeNode(int hash, K key, V value) {
        return enlist(new Linked<>(hash, key, value));
    }

    void unlinked(Node<K, V> node) {
        Linked<K, V> older = ((Linked<K, V>) node).older;
        Linked<K, V> younger = ((Linked<K, V>) node).younger;
        if (older == null) {
            eldest = younger;
        } else {
            older.younger = younger;
        }
        if (younger == null) {
            youngest = older;
        } else {
            younger.older = older;
        }
    }

    void touched(Node<K, V> node) {
        if (!accessOrder || node == youngest) return;
        unlinked(node);
        enlist((Linked<K, V>) node);
        modCount++;
    }

    void inserted() {
        Linked<K, V> candidate = eldest;
        if (removeEldestEntry(candidate) && candidate == eldest) unlink(candidate);
    }

    Node<K, V> firstNode() {
        return eldest;
    }

    Node<K, V> nodeAfter(Node<K, V> node) {
        return ((Linked<K, V>) node).younger;
    }

    void forget() {
        super.forget();
        eldest = youngest = null;
    }

    int ordering() {
        return Spliterator.ORDERED;
    }

    public V get(Object key) {
        return read(key, null);
    }

    public V getOrDefault(Object key, V fallback) {
        return read(key, fallback);
    }

    private V read(Object key, V fallback) {
        Node<K, V> node = find(key);
        if (node == null) return fallback;
        touched(node);
        return node.value;
    }

    public void clear() {
        super.clear();
        eldest = youngest = null;
    }
}
