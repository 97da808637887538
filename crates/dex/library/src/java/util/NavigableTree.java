package java.util;

import seaglass.MapEntries;
import seaglass.NavigableKeys;

/** What a TreeMap and its views share: all of NavigableMap, from a few steps in the view's own direction. */
abstract class NavigableTree<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
    abstract TreeMap<K, V> tree();

    /** The first or last node, or null. */
    abstract TreeMap.Node<K, V> end(boolean last);

    /** The nearest node after or before a key, or null. */
    abstract TreeMap.Node<K, V> nearest(K key, boolean after, boolean inclusive);

    /** This map as a range of the tree. */
    abstract TreeRange<K, V> range();

    private static <K, V> Entry<K, V> snapshot(TreeMap.Node<K, V> node) {
        return node == null ? null : new SimpleImmutableEntry<>(node.key, node.value);
    }

    private static <K> K keyOf(TreeMap.Node<K, ?> node) {
        return node == null ? null : node.key;
    }

    private Entry<K, V> take(TreeMap.Node<K, V> node) {
        if (node != null) tree().delete(node);
        return snapshot(node);
    }

    public K firstKey() {
        return AbstractQueue.present(end(false)).key;
    }

    public K lastKey() {
        return AbstractQueue.present(end(true)).key;
    }

    public Entry<K, V> firstEntry() {
        return snapshot(end(false));
    }

    public Entry<K, V> lastEntry() {
        return snapshot(end(true));
    }

    public Entry<K, V> pollFirstEntry() {
        return take(end(false));
    }

    public Entry<K, V> pollLastEntry() {
        return take(end(true));
    }

    public Entry<K, V> lowerEntry(K key) {
        return snapshot(nearest(key, false, false));
    }

    public Entry<K, V> floorEntry(K key) {
        return snapshot(nearest(key, false, true));
    }

    public Entry<K, V> ceilingEntry(K key) {
        return snapshot(nearest(key, true, true));
    }

    public Entry<K, V> higherEntry(K key) {
        return snapshot(nearest(key, true, false));
    }

    public K lowerKey(K key) {
        return keyOf(nearest(key, false, false));
    }

    public K floorKey(K key) {
        return keyOf(nearest(key, false, true));
    }

    public K ceilingKey(K key) {
        return keyOf(nearest(key, true, true));
    }

    public K higherKey(K key) {
        return keyOf(nearest(key, true, false));
    }

    public NavigableMap<K, V> descendingMap() {
        return range().reversed();
    }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        if (Orders.compare(comparator(), from, to) > 0) throw new IllegalArgumentException("fromKey > toKey");
        return range().narrowed(new TreeRange.Bound<>(from, fromInclusive), new TreeRange.Bound<>(to, toInclusive));
    }

    public NavigableMap<K, V> headMap(K to, boolean inclusive) {
        return range().narrowed(null, new TreeRange.Bound<>(to, inclusive));
    }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return range().narrowed(new TreeRange.Bound<>(from, inclusive), null);
    }

    public SortedMap<K, V> subMap(K from, K to) {
        return subMap(from, true, to, false);
    }

    public SortedMap<K, V> headMap(K to) {
        return headMap(to, false);
    }

    public SortedMap<K, V> tailMap(K from) {
        return tailMap(from, true);
    }

    public Set<K> keySet() {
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
                return range().cursor();
            }
        };
    }
}
