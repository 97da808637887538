package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import seaglass.MapEntries;
import seaglass.MappedIterator;
import seaglass.SerialForms;

/** Borrows a HashMap's table, and searches its chains by identity. */
public class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Serializable, Cloneable {
    private transient HashMap<K, V> nodes;

    public IdentityHashMap() {
        nodes = new HashMap<>();
    }

    public IdentityHashMap(int expected) {
        if (expected < 0) throw new IllegalArgumentException("expectedMaxSize is negative: " + expected);
        nodes = new HashMap<>(expected);
    }

    public IdentityHashMap(Map<? extends K, ? extends V> other) {
        this(other.size());
        putAll(other);
    }

    private HashMap.Node<K, V> find(Object key) {
        HashMap.Node<K, V> node = nodes.chain(System.identityHashCode(key));
        while (node != null && node.key != key) node = node.next;
        return node;
    }

    public int size() {
        return nodes.size;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public boolean containsValue(Object wanted) {
        for (V value : nodes.values()) {
            if (value == wanted) return true;
        }
        return false;
    }

    public V get(Object key) {
        HashMap.Node<K, V> node = find(key);
        return node == null ? null : node.value;
    }

    public V put(K key, V value) {
        HashMap.Node<K, V> node = find(key);
        if (node != null) return node.setValue(value);
        nodes.append(System.identityHashCode(key), key, value);
        return null;
    }

    public V remove(Object key) {
        HashMap.Node<K, V> node = find(key);
        if (node == null) return null;
        nodes.unlink(node);
        return node.value;
    }

    public void clear() {
        nodes.clear();
    }

    public boolean equals(Object other) {
        return other instanceof Map<?, ?> map && entrySet().equals(map.entrySet());
    }

    public int hashCode() {
        return super.hashCode();
    }

    public Object clone() {
        IdentityHashMap<K, V> copy = (IdentityHashMap<K, V>) shallowCopy();
        copy.nodes = new HashMap<>();
        copy.putAll(this);
        return copy;
    }

    public Set<K> keySet() {
        return new IndexedKeys();
    }

    public Set<Entry<K, V>> entrySet() {
        return new MapEntries<K, V>(this) {
            public boolean contains(Object wanted) {
                return wanted instanceof Entry<?, ?> entry && containsKey(entry.getKey())
                        && get(entry.getKey()) == entry.getValue();
            }
            public boolean remove(Object wanted) {
                return contains(wanted) && super.remove(wanted);
            }
            public Iterator<Entry<K, V>> iterator() {
                return new MappedIterator<Entry<K, V>, Entry<K, V>>(new HashMap.EntryCursor<>(nodes)) {
                    protected Entry<K, V> convert(Entry<K, V> node) {
                        return new IdentityEntry<>(node);
                    }
                };
            }
        };
    }

    private static final class IdentityEntry<K, V> extends SimpleEntry<K, V> {
        private final Entry<K, V> node;

        IdentityEntry(Entry<K, V> node) {
            super(node);
            this.node = node;
        }

        public V setValue(V value) {
            super.setValue(value);
            return node.setValue(value);
        }

        public boolean equals(Object other) {
            return other instanceof Entry<?, ?> that && getKey() == that.getKey() && getValue() == that.getValue();
        }

        public int hashCode() {
            return System.identityHashCode(getKey()) ^ System.identityHashCode(getValue());
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        nodes = new HashMap<>();
        SerialForms.<K, V>readEntries(in, this::put);
    }
}
