package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;
import seaglass.MapEntry;
import seaglass.SerialForms;

/** An AVL tree with parent links. A node keeps its key for life, so entries and cursors survive other deletions. */
public class TreeMap<K, V> extends NavigableTree<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    private static final long serialVersionUID = 919286545866124006L;

    private final Comparator<? super K> comparator;
    private transient Node<K, V> root;
    private transient int size;
    transient int modCount;

    static final class Node<K, V> extends MapEntry<K, V> {
        final K key;
        V value;
        Node<K, V> left;
        Node<K, V> right;
        Node<K, V> parent;
        int height = 1;

        Node(K key, V value, Node<K, V> parent) {
            this.key = key;
            this.value = value;
            this.parent = parent;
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

        Node<K, V> child(boolean upper) {
            return upper ? right : left;
        }

        void setChild(boolean upper, Node<K, V> child) {
            if (upper) {
                right = child;
            } else {
                left = child;
            }
            if (child != null) child.parent = this;
        }

        Node<K, V> extreme(boolean upper) {
            Node<K, V> node = this;
            while (node.child(upper) != null) node = node.child(upper);
            return node;
        }

        Node<K, V> neighbour(boolean upper) {
            if (child(upper) != null) return child(upper).extreme(!upper);
            Node<K, V> node = this;
            while (node.parent != null && node.parent.child(upper) == node) node = node.parent;
            return node.parent;
        }

        void measure() {
            height = 1 + Math.max(heightOf(left), heightOf(right));
        }
    }

    public TreeMap() {
        comparator = null;
    }

    public TreeMap(Comparator<? super K> comparator) {
        this.comparator = comparator;
    }

    public TreeMap(Map<? extends K, ? extends V> other) {
        comparator = null;
        putAll(other);
    }

    public TreeMap(SortedMap<K, ? extends V> other) {
        comparator = other.comparator();
        fill(other);
    }

    /** Replaces the contents by those of a map in the same order, without comparing keys. */
    private void fill(SortedMap<K, ? extends V> other) {
        size = other.size();
        root = balanced(other.entrySet().iterator(), size);
    }

    private Node<K, V> balanced(Iterator<? extends Entry<K, ? extends V>> entries, int count) {
        if (count == 0) return null;
        Node<K, V> left = balanced(entries, count / 2);
        Entry<K, ? extends V> entry = entries.next();
        Node<K, V> node = new Node<>(entry.getKey(), entry.getValue(), null);
        node.setChild(false, left);
        node.setChild(true, balanced(entries, (count - 1) / 2));
        node.measure();
        return node;
    }

    static int heightOf(Node<?, ?> node) {
        return node == null ? 0 : node.height;
    }

    final int compare(K a, K b) {
        return comparator == null ? ((Comparable<K>) a).compareTo(b) : comparator.compare(a, b);
    }

    final TreeMap<K, V> tree() {
        return this;
    }

    final TreeRange<K, V> range() {
        return new TreeRange<>(this, null, null, false);
    }

    final Node<K, V> end(boolean last) {
        return root == null ? null : root.extreme(last);
    }

    final Node<K, V> nearest(K key, boolean after, boolean inclusive) {
        Node<K, V> best = null;
        for (Node<K, V> node = root; node != null;) {
            int side = compare(key, node.key);
            if (side == 0 && inclusive) return node;
            boolean candidate = after ? side < 0 : side > 0;
            if (candidate) best = node;
            node = node.child(candidate != after);
        }
        return best;
    }

    private Node<K, V> find(Object key) {
        if (comparator == null) Objects.requireNonNull((Comparable<?>) key);
        Node<K, V> node = root;
        for (int side; node != null && (side = compare((K) key, node.key)) != 0;) node = node.child(side > 0);
        return node;
    }

    /** The key's node, which is made with the given value if there was none. */
    final Node<K, V> findOrInsert(K key, V value) {
        Node<K, V> parent = root;
        if (parent == null) {
            compare(key, key);
            size = 1;
            modCount++;
            return root = new Node<>(key, value, null);
        }
        while (true) {
            int side = compare(key, parent.key);
            if (side == 0) return parent;
            Node<K, V> child = parent.child(side > 0);
            if (child == null) {
                child = new Node<>(key, value, parent);
                parent.setChild(side > 0, child);
                size++;
                modCount++;
                rebalance(parent);
                return child;
            }
            parent = child;
        }
    }

    final void delete(Node<K, V> node) {
        Node<K, V> lowestChanged = node.parent;
        if (node.left == null || node.right == null) {
            substitute(node, node.left == null ? node.right : node.left);
        } else {
            Node<K, V> heir = node.right.extreme(false);
            lowestChanged = heir.parent == node ? heir : heir.parent;
            substitute(heir, heir.right);
            heir.setChild(false, node.left);
            heir.setChild(true, node.right);
            heir.height = node.height;
            substitute(node, heir);
        }
        node.left = node.right = node.parent = null;
        size--;
        modCount++;
        rebalance(lowestChanged);
    }

    /** Hangs a subtree where a node hangs now. */
    private void substitute(Node<K, V> node, Node<K, V> subtree) {
        if (node.parent != null) {
            node.parent.setChild(node.parent.right == node, subtree);
        } else {
            root = subtree;
            if (subtree != null) subtree.parent = null;
        }
    }

    /** Rotates one child of a node into the node's place, and returns it. */
    private Node<K, V> lift(Node<K, V> node, boolean upper) {
        Node<K, V> child = node.child(upper);
        substitute(node, child);
        node.setChild(upper, child.child(!upper));
        child.setChild(!upper, node);
        node.measure();
        child.measure();
        return child;
    }

    /** Walks toward the root until a subtree turns out as high as it was. */
    private void rebalance(Node<K, V> node) {
        for (; node != null; node = node.parent) {
            int before = node.height;
            int lean = heightOf(node.right) - heightOf(node.left);
            if (lean < -1 || lean > 1) {
                boolean upper = lean > 0;
                Node<K, V> heavy = node.child(upper);
                if (heightOf(heavy.child(!upper)) > heightOf(heavy.child(upper))) lift(heavy, !upper);
                node = lift(node, upper);
            } else {
                node.measure();
            }
            if (node.height == before) return;
        }
    }

    final void checkUnchanged(int version) {
        if (modCount != version) throw new ConcurrentModificationException();
    }

    /** Records what a caller's function computed for a key, where null means no mapping. */
    private V settle(Node<K, V> node, K key, V value, int version) {
        checkUnchanged(version);
        if (node == null) {
            if (value != null) findOrInsert(key, value);
        } else if (value == null) {
            delete(node);
        } else {
            node.value = value;
        }
        return value;
    }

    public Comparator<? super K> comparator() {
        return comparator;
    }

    public int size() {
        return size;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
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
        return findOrInsert(key, null).setValue(value);
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node == null) return null;
        delete(node);
        return node.value;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        Node<K, V> node = find(key);
        if (node != null && node.value != null) return node.value;
        int version = modCount;
        V value = function.apply(key);
        return settle(value == null ? null : node, key, value, version);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        Node<K, V> node = find(key);
        int version = modCount;
        return settle(node, key, function.apply(key, node == null ? null : node.value), version);
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        Objects.requireNonNull(value);
        Objects.requireNonNull(function);
        Node<K, V> node = findOrInsert(key, null);
        int version = modCount;
        return settle(node, key, node.value == null ? value : function.apply(node.value, value), version);
    }

    public void clear() {
        root = null;
        size = 0;
        modCount++;
    }

    public Object clone() {
        TreeMap<K, V> copy = (TreeMap<K, V>) shallowCopy();
        copy.fill(this);
        return copy;
    }

    static final class Cursor<K, V> implements Iterator<Entry<K, V>> {
        private final TreeMap<K, V> tree;
        private final Node<K, V> last;
        private final boolean upward;
        private Node<K, V> ahead;
        private Node<K, V> returned;
        private int version;

        Cursor(TreeMap<K, V> tree, Node<K, V> first, Node<K, V> last, boolean upward) {
            this.tree = tree;
            this.last = last;
            this.upward = upward;
            ahead = first;
            version = tree.modCount;
        }

        public boolean hasNext() {
            return ahead != null;
        }

        public Entry<K, V> next() {
            Node<K, V> node = AbstractQueue.present(ahead);
            tree.checkUnchanged(version);
            ahead = node == last ? null : node.neighbour(upward);
            return returned = node;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            tree.checkUnchanged(version);
            tree.delete(returned);
            returned = null;
            version = tree.modCount;
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        SerialForms.readEntries(in, (K key, V value) -> findOrInsert(key, value));
    }
}
