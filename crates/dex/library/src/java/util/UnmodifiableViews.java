package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import seaglass.MappedIterator;

/** The wrappers of {@code Collections.unmodifiableList} and its kin. */
final class UnmodifiableViews {
    private UnmodifiableViews() {}

    static <E> List<E> list(List<E> backing) {
        return backing instanceof RandomAccess ? new OfIndexedList<>(backing) : new OfList<>(backing);
    }

    static class OfCollection<E> implements Collection<E>, Serializable {
        final Collection<E> collection;

        OfCollection(Collection<E> backing) {
            collection = Objects.requireNonNull(backing);
        }

        public int size() {
            return collection.size();
        }

        public boolean isEmpty() {
            return collection.isEmpty();
        }

        public boolean contains(Object element) {
            return collection.contains(element);
        }

        public boolean containsAll(Collection<?> other) {
            return collection.containsAll(other);
        }

        public Object[] toArray() {
            return collection.toArray();
        }

        public <T> T[] toArray(T[] array) {
            return collection.toArray(array);
        }

        public String toString() {
            return collection.toString();
        }

        public void forEach(Consumer<? super E> action) {
            collection.forEach(action);
        }

        public Spliterator<E> spliterator() {
            return collection.spliterator();
        }

        public Iterator<E> iterator() {
            return new Cursor<>(collection.iterator());
        }

        public boolean add(E element) {
            throw new UnsupportedOperationException();
        }

        public boolean addAll(Collection<? extends E> other) {
            throw new UnsupportedOperationException();
        }

        public boolean remove(Object element) {
            throw new UnsupportedOperationException();
        }

        public boolean removeAll(Collection<?> other) {
            throw new UnsupportedOperationException();
        }

        public boolean retainAll(Collection<?> other) {
            throw new UnsupportedOperationException();
        }

        public boolean removeIf(Predicate<? super E> filter) {
            throw new UnsupportedOperationException();
        }

        public void clear() {
            throw new UnsupportedOperationException();
        }
    }

    static class OfList<E> extends OfCollection<E> implements List<E> {
        final List<E> list;

        OfList(List<E> backing) {
            super(backing);
            list = backing;
        }

        public boolean equals(Object other) {
            return other == this || list.equals(other);
        }

        public int hashCode() {
            return list.hashCode();
        }

        public E get(int index) {
            return list.get(index);
        }

        public int indexOf(Object element) {
            return list.indexOf(element);
        }

        public int lastIndexOf(Object element) {
            return list.lastIndexOf(element);
        }

        public ListIterator<E> listIterator() {
            return new ListCursor<>(list.listIterator());
        }

        public ListIterator<E> listIterator(int index) {
            return new ListCursor<>(list.listIterator(index));
        }

        public List<E> subList(int from, int to) {
            return list(list.subList(from, to));
        }

        public E set(int index, E element) {
            throw new UnsupportedOperationException();
        }

        public void add(int index, E element) {
            throw new UnsupportedOperationException();
        }

        public boolean addAll(int index, Collection<? extends E> other) {
            throw new UnsupportedOperationException();
        }

        public E remove(int index) {
            throw new UnsupportedOperationException();
        }

        public void replaceAll(UnaryOperator<E> operator) {
            throw new UnsupportedOperationException();
        }

        public void sort(Comparator<? super E> order) {
            throw new UnsupportedOperationException();
        }
    }

    private static final class OfIndexedList<E> extends OfList<E> implements RandomAccess {
        OfIndexedList(List<E> backing) {
            super(backing);
        }
    }

    static class OfSet<E> extends OfCollection<E> implements Set<E> {
        final Set<E> set;

        OfSet(Set<E> backing) {
            super(backing);
            set = backing;
        }

        public boolean equals(Object other) {
            return other == this || set.equals(other);
        }

        public int hashCode() {
            return set.hashCode();
        }
    }

    static class OfSortedSet<E> extends OfSet<E> implements SortedSet<E> {
        final SortedSet<E> sortedSet;

        OfSortedSet(SortedSet<E> backing) {
            super(backing);
            sortedSet = backing;
        }

        public Comparator<? super E> comparator() {
            return sortedSet.comparator();
        }

        public E first() {
            return sortedSet.first();
        }

        public E last() {
            return sortedSet.last();
        }

        public SortedSet<E> subSet(E from, E to) {
            return new OfSortedSet<>(sortedSet.subSet(from, to));
        }

        public SortedSet<E> headSet(E to) {
            return new OfSortedSet<>(sortedSet.headSet(to));
        }

        public SortedSet<E> tailSet(E from) {
            return new OfSortedSet<>(sortedSet.tailSet(from));
        }
    }

    static class OfNavigableSet<E> extends OfSortedSet<E> implements NavigableSet<E> {
        final NavigableSet<E> navigableSet;

        OfNavigableSet(NavigableSet<E> backing) {
            super(backing);
            navigableSet = backing;
        }

        public E lower(E element) {
            return navigableSet.lower(element);
        }

        public E floor(E element) {
            return navigableSet.floor(element);
        }

        public E ceiling(E element) {
            return navigableSet.ceiling(element);
        }

        public E higher(E element) {
            return navigableSet.higher(element);
        }

        public E pollFirst() {
            throw new UnsupportedOperationException();
        }

        public E pollLast() {
            throw new UnsupportedOperationException();
        }

        public Iterator<E> descendingIterator() {
            return new Cursor<>(navigableSet.descendingIterator());
        }

        public NavigableSet<E> descendingSet() {
            return new OfNavigableSet<>(navigableSet.descendingSet());
        }

        public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
            return new OfNavigableSet<>(navigableSet.subSet(from, fromInclusive, to, toInclusive));
        }

        public NavigableSet<E> headSet(E to, boolean inclusive) {
            return new OfNavigableSet<>(navigableSet.headSet(to, inclusive));
        }

        public NavigableSet<E> tailSet(E from, boolean inclusive) {
            return new OfNavigableSet<>(navigableSet.tailSet(from, inclusive));
        }
    }

    static class OfMap<K, V> implements Map<K, V>, Serializable {
        final Map<K, V> map;

        OfMap(Map<K, V> backing) {
            map = Objects.requireNonNull(backing);
        }

        public int size() {
            return map.size();
        }

        public boolean isEmpty() {
            return map.isEmpty();
        }

        public boolean containsKey(Object key) {
            return map.containsKey(key);
        }

        public boolean containsValue(Object value) {
            return map.containsValue(value);
        }

        public V get(Object key) {
            return map.get(key);
        }

        public V getOrDefault(Object key, V fallback) {
            return map.getOrDefault(key, fallback);
        }

        public void forEach(BiConsumer<? super K, ? super V> action) {
            map.forEach(action);
        }

        public boolean equals(Object other) {
            return other == this || map.equals(other);
        }

        public int hashCode() {
            return map.hashCode();
        }

        public String toString() {
            return map.toString();
        }

        public Set<K> keySet() {
            return new OfSet<>(map.keySet());
        }

        public Collection<V> values() {
            return new OfCollection<>(map.values());
        }

        public Set<Entry<K, V>> entrySet() {
            return new OfEntries<>(map.entrySet());
        }

        public V put(K key, V value) {
            throw new UnsupportedOperationException();
        }

        public void putAll(Map<? extends K, ? extends V> other) {
            throw new UnsupportedOperationException();
        }

        public V putIfAbsent(K key, V value) {
            throw new UnsupportedOperationException();
        }

        public V remove(Object key) {
            throw new UnsupportedOperationException();
        }

        public boolean remove(Object key, Object value) {
            throw new UnsupportedOperationException();
        }

        public V replace(K key, V value) {
            throw new UnsupportedOperationException();
        }

        public boolean replace(K key, V expected, V value) {
            throw new UnsupportedOperationException();
        }

        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
            throw new UnsupportedOperationException();
        }

        public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
            throw new UnsupportedOperationException();
        }

        public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            throw new UnsupportedOperationException();
        }

        public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            throw new UnsupportedOperationException();
        }

        public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
            throw new UnsupportedOperationException();
        }

        public void clear() {
            throw new UnsupportedOperationException();
        }
    }

    static class OfSortedMap<K, V> extends OfMap<K, V> implements SortedMap<K, V> {
        final SortedMap<K, V> sortedMap;

        OfSortedMap(SortedMap<K, V> backing) {
            super(backing);
            sortedMap = backing;
        }

        public Comparator<? super K> comparator() {
            return sortedMap.comparator();
        }

        public K firstKey() {
            return sortedMap.firstKey();
        }

        public K lastKey() {
            return sortedMap.lastKey();
        }

        public SortedMap<K, V> subMap(K from, K to) {
            return new OfSortedMap<>(sortedMap.subMap(from, to));
        }

        public SortedMap<K, V> headMap(K to) {
            return new OfSortedMap<>(sortedMap.headMap(to));
        }

        public SortedMap<K, V> tailMap(K from) {
            return new OfSortedMap<>(sortedMap.tailMap(from));
        }
    }

    static class OfNavigableMap<K, V> extends OfSortedMap<K, V> implements NavigableMap<K, V> {
        final NavigableMap<K, V> navigableMap;

        OfNavigableMap(NavigableMap<K, V> backing) {
            super(backing);
            navigableMap = backing;
        }

        public Entry<K, V> lowerEntry(K key) {
            return navigableMap.lowerEntry(key);
        }

        public K lowerKey(K key) {
            return navigableMap.lowerKey(key);
        }

        public Entry<K, V> floorEntry(K key) {
            return navigableMap.floorEntry(key);
        }

        public K floorKey(K key) {
            return navigableMap.floorKey(key);
        }

        public Entry<K, V> ceilingEntry(K key) {
            return navigableMap.ceilingEntry(key);
        }

        public K ceilingKey(K key) {
            return navigableMap.ceilingKey(key);
        }

        public Entry<K, V> higherEntry(K key) {
            return navigableMap.higherEntry(key);
        }

        public K higherKey(K key) {
            return navigableMap.higherKey(key);
        }

        public Entry<K, V> firstEntry() {
            return navigableMap.firstEntry();
        }

        public Entry<K, V> lastEntry() {
            return navigableMap.lastEntry();
        }

        public Entry<K, V> pollFirstEntry() {
            throw new UnsupportedOperationException();
        }

        public Entry<K, V> pollLastEntry() {
            throw new UnsupportedOperationException();
        }

        public NavigableMap<K, V> descendingMap() {
            return new OfNavigableMap<>(navigableMap.descendingMap());
        }

        public NavigableSet<K> navigableKeySet() {
            return new OfNavigableSet<>(navigableMap.navigableKeySet());
        }

        public NavigableSet<K> descendingKeySet() {
            return new OfNavigableSet<>(navigableMap.descendingKeySet());
        }

        public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
            return new OfNavigableMap<>(navigableMap.subMap(from, fromInclusive, to, toInclusive));
        }

        public NavigableMap<K, V> headMap(K to, boolean inclusive) {
            return new OfNavigableMap<>(navigableMap.headMap(to, inclusive));
        }

        public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
            return new OfNavigableMap<>(navigableMap.tailMap(from, inclusive));
        }
    }

    /** Hands out copies of the entries, since the real ones have {@code setValue}. */
    private static final class OfEntries<K, V> extends OfSet<Map.Entry<K, V>> {
        OfEntries(Set<Map.Entry<K, V>> backing) {
            super(backing);
        }

        public Iterator<Map.Entry<K, V>> iterator() {
            return new MappedIterator<Map.Entry<K, V>, Map.Entry<K, V>>(super.iterator()) {
                protected Map.Entry<K, V> convert(Map.Entry<K, V> entry) {
                    return new AbstractMap.SimpleImmutableEntry<>(entry);
                }
            };
        }

        public void forEach(Consumer<? super Map.Entry<K, V>> action) {
            iterator().forEachRemaining(action);
        }

        public Spliterator<Map.Entry<K, V>> spliterator() {
            return Spliterators.spliterator(this, Spliterator.DISTINCT);
        }

        public Object[] toArray() {
            return stream().toArray();
        }

        public <T> T[] toArray(T[] array) {
            return Arrays.asList(toArray()).toArray(array);
        }
    }

    private static class Cursor<E> implements Iterator<E> {
        private final Iterator<E> source;

        Cursor(Iterator<E> source) {
            this.source = source;
        }

        public boolean hasNext() {
            return source.hasNext();
        }

        public E next() {
            return source.next();
        }

        public void remove() {
            throw new UnsupportedOperationException();
        }
    }

    private static final class ListCursor<E> extends Cursor<E> implements ListIterator<E> {
        private final ListIterator<E> source;

        ListCursor(ListIterator<E> source) {
            super(source);
            this.source = source;
        }

        public boolean hasPrevious() {
            return source.hasPrevious();
        }

        public E previous() {
            return source.previous();
        }

        public int nextIndex() {
            return source.nextIndex();
        }

        public int previousIndex() {
            return source.previousIndex();
        }

        public void set(E element) {
            throw new UnsupportedOperationException();
        }

        public void add(E element) {
            throw new UnsupportedOperationException();
        }
    }
}
