package java.util;

import java.io.Serializable;

/** A view of the keys of a TreeMap between two bounds, in either direction. */
final class TreeRange<K, V> extends NavigableTree<K, V> implements Serializable {
    private final TreeMap<K, V> tree;
    /** In the tree's order; null where there is no bound. */
    private final Bound<K> low;
    private final Bound<K> high;
    private final boolean descending;

    static final class Bound<K> implements Serializable {
        final K key;
        final boolean inclusive;

        Bound(K key, boolean inclusive) {
            this.key = key;
            this.inclusive = inclusive;
        }
    }

    TreeRange(TreeMap<K, V> tree, Bound<K> low, Bound<K> high, boolean descending) {
        this.tree = tree;
        this.low = low;
        this.high = high;
        this.descending = descending;
    }

    TreeMap<K, V> tree() {
        return tree;
    }

    TreeRange<K, V> range() {
        return this;
    }

    TreeRange<K, V> reversed() {
        return new TreeRange<>(tree, low, high, !descending);
    }

    /** A part of this range. The bounds are in this view's direction, and null keeps the present one. */
    TreeRange<K, V> narrowed(Bound<K> from, Bound<K> to) {
        checkBound(from, "fromKey");
        checkBound(to, "toKey");
        Bound<K> newLow = descending ? to : from;
        Bound<K> newHigh = descending ? from : to;
        return new TreeRange<>(tree, newLow == null ? low : newLow, newHigh == null ? high : newHigh, descending);
    }

    private void checkBound(Bound<K> bound, String name) {
        if (bound == null) return;
        tree.compare(bound.key, bound.key);
        if (beyond(bound.key, false, !bound.inclusive) || beyond(bound.key, true, !bound.inclusive)) {
            throw new IllegalArgumentException(name + " out of range");
        }
    }

    /** Whether a key lies outside the high or the low bound. If {@code closed}, the bound itself counts as inside. */
    private boolean beyond(Object key, boolean upper, boolean closed) {
        Bound<K> bound = upper ? high : low;
        if (bound == null) return false;
        int order = tree.compare((K) key, bound.key);
        return order == 0 ? !bound.inclusive && !closed : order > 0 == upper;
    }

    private boolean covers(Object key) {
        return !beyond(key, false, false) && !beyond(key, true, false);
    }

    private TreeMap.Node<K, V> unlessBeyond(TreeMap.Node<K, V> node, boolean upper) {
        return node == null || beyond(node.key, upper, false) ? null : node;
    }

    TreeMap.Node<K, V> end(boolean last) {
        boolean upper = last != descending;
        Bound<K> bound = upper ? high : low;
        return unlessBeyond(bound == null ? tree.end(upper) : tree.nearest(bound.key, !upper, bound.inclusive), !upper);
    }

    TreeMap.Node<K, V> nearest(K key, boolean after, boolean inclusive) {
        boolean upward = after != descending;
        return beyond(key, !upward, false) ? end(!after) : unlessBeyond(tree.nearest(key, upward, inclusive), upward);
    }

    Iterator<Entry<K, V>> cursor() {
        return new TreeMap.Cursor<>(tree, end(false), end(true), !descending);
    }

    public Comparator<? super K> comparator() {
        return descending ? Collections.reverseOrder(tree.comparator()) : tree.comparator();
    }

    public boolean isEmpty() {
        return end(false) == null;
    }

    public int size() {
        if (low == null && high == null) return tree.size();
        int count = 0;
        for (Iterator<?> cursor = cursor(); cursor.hasNext(); cursor.next()) count++;
        return count;
    }

    public boolean containsKey(Object key) {
        return covers(key) && tree.containsKey(key);
    }

    public V get(Object key) {
        return covers(key) ? tree.get(key) : null;
    }

    public V put(K key, V value) {
        if (!covers(key)) throw new IllegalArgumentException("key out of range");
        return tree.put(key, value);
    }

    public V remove(Object key) {
        return covers(key) ? tree.remove(key) : null;
    }

    public void clear() {
        for (Iterator<?> cursor = cursor(); cursor.hasNext(); cursor.remove()) cursor.next();
    }
}
