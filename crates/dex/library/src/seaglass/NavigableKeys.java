package seaglass;

import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.SortedSet;

/** The keys of a navigable map, as a set. Given a filler, adding an element maps it to the filler. */
public final class NavigableKeys<E, V> extends AbstractSet<E> implements NavigableSet<E> {
    private final NavigableMap<E, V> map;
    private final V filler;

    public NavigableKeys(NavigableMap<E, V> map, V filler) {
        this.map = map;
        this.filler = filler;
    }

    private NavigableSet<E> over(NavigableMap<E, V> view) {
        return new NavigableKeys<>(view, filler);
    }

    public static <K> K keyOrNull(Map.Entry<K, ?> entry) {
        return entry == null ? null : entry.getKey();
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(Object element) {
        return map.containsKey(element);
    }

    public boolean add(E element) {
        if (filler == null) throw new UnsupportedOperationException();
        return map.put(element, filler) == null;
    }

    public boolean remove(Object element) {
        if (filler != null) return map.remove(element) != null;
        boolean present = map.containsKey(element);
        if (present) map.remove(element);
        return present;
    }

    public void clear() {
        map.clear();
    }

    public Iterator<E> iterator() {
        return MappedIterator.keys(map);
    }

    public Iterator<E> descendingIterator() {
        return descendingSet().iterator();
    }

    public Comparator<? super E> comparator() {
        return map.comparator();
    }

    public E first() {
        return map.firstKey();
    }

    public E last() {
        return map.lastKey();
    }

    public E lower(E element) {
        return map.lowerKey(element);
    }

    public E floor(E element) {
        return map.floorKey(element);
    }

    public E ceiling(E element) {
        return map.ceilingKey(element);
    }

    public E higher(E element) {
        return map.higherKey(element);
    }

    public E pollFirst() {
        return keyOrNull(map.pollFirstEntry());
    }

    public E pollLast() {
        return keyOrNull(map.pollLastEntry());
    }

    public NavigableSet<E> descendingSet() {
        return over(map.descendingMap());
    }

    public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return over(map.subMap(from, fromInclusive, to, toInclusive));
    }

    public NavigableSet<E> headSet(E to, boolean inclusive) {
        return over(map.headMap(to, inclusive));
    }

    public NavigableSet<E> tailSet(E from, boolean inclusive) {
        return over(map.tailMap(from, inclusive));
    }

    public SortedSet<E> subSet(E from, E to) {
        return subSet(from, true, to, false);
    }

    public SortedSet<E> headSet(E to) {
        return headSet(to, false);
    }

    public SortedSet<E> tailSet(E from) {
        return tailSet(from, true);
    }
}
