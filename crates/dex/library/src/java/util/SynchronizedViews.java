package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The wrappers of {@code Collections.synchronizedList} and its kin. A null lock means the wrapper itself. */
final class SynchronizedViews {
    private SynchronizedViews() {}

    static <E> List<E> list(List<E> backing, Object lock) {
        return backing instanceof RandomAccess ? new OfIndexedList<>(backing, lock) : new OfList<>(backing, lock);
    }

    static class OfCollection<E> implements Collection<E>, Serializable {
        final Collection<E> collection;
        final Object lock;

        OfCollection(Collection<E> backing, Object lock) {
            collection = Objects.requireNonNull(backing);
            this.lock = lock == null ? this : lock;
        }

        public int size() {
            synchronized (lock) {
                return collection.size();
            }
        }

        public boolean isEmpty() {
            synchronized (lock) {
                return collection.isEmpty();
            }
        }

        public boolean contains(Object element) {
            synchronized (lock) {
                return collection.contains(element);
            }
        }

        public boolean containsAll(Collection<?> other) {
            synchronized (lock) {
                return collection.containsAll(other);
            }
        }

        public Object[] toArray() {
            synchronized (lock) {
                return collection.toArray();
            }
        }

        public <T> T[] toArray(T[] array) {
            synchronized (lock) {
                return collection.toArray(array);
            }
        }

        public String toString() {
            synchronized (lock) {
                return collection.toString();
            }
        }

        public void forEach(Consumer<? super E> action) {
            synchronized (lock) {
                collection.forEach(action);
            }
        }

        public Spliterator<E> spliterator() {
            return collection.spliterator();
        }

        public Iterator<E> iterator() {
            return collection.iterator();
        }

        public boolean add(E element) {
            synchronized (lock) {
                return collection.add(element);
            }
        }

        public boolean addAll(Collection<? extends E> other) {
            synchronized (lock) {
                return collection.addAll(other);
            }
        }

        public boolean remove(Object element) {
            synchronized (lock) {
                return collection.remove(element);
            }
        }

        public boolean removeAll(Collection<?> other) {
            synchronized (lock) {
                return collection.removeAll(other);
            }
        }

        public boolean retainAll(Collection<?> other) {
            synchronized (lock) {
                return collection.retainAll(other);
            }
        }

        public boolean removeIf(Predicate<? super E> filter) {
            synchronized (lock) {
                return collection.removeIf(filter);
            }
        }

        public void clear() {
            synchronized (lock) {
                collection.clear();
            }
        }
    }

    static class OfList<E> extends OfCollection<E> implements List<E> {
        final List<E> list;

        OfList(List<E> backing, Object lock) {
            super(backing, lock);
            list = backing;
        }

        public boolean equals(Object other) {
            synchronized (lock) {
                return other == this || list.equals(other);
            }
        }

        public int hashCode() {
            synchronized (lock) {
                return list.hashCode();
            }
        }

        public E get(int index) {
            synchronized (lock) {
                return list.get(index);
            }
        }

        public int indexOf(Object element) {
            synchronized (lock) {
                return list.indexOf(element);
            }
        }

        public int lastIndexOf(Object element) {
            synchronized (lock) {
                return list.lastIndexOf(element);
            }
        }

        public ListIterator<E> listIterator() {
            return list.listIterator();
        }

        public ListIterator<E> listIterator(int index) {
            return list.listIterator(index);
        }

        public List<E> subList(int from, int to) {
            synchronized (lock) {
                return list(list.subList(from, to), lock);
            }
        }

        public E set(int index, E element) {
            synchronized (lock) {
                return list.set(index, element);
            }
        }

        public void add(int index, E element) {
            synchronized (lock) {
                list.add(index, element);
            }
        }

        public boolean addAll(int index, Collection<? extends E> other) {
            synchronized (lock) {
                return list.addAll(index, other);
            }
        }

        public E remove(int index) {
            synchronized (lock) {
                return list.remove(index);
            }
        }

        public void replaceAll(UnaryOperator<E> operator) {
            synchronized (lock) {
                list.replaceAll(operator);
            }
        }

        public void sort(Comparator<? super E> order) {
            synchronized (lock) {
                list.sort(order);
            }
        }
    }

    private static final class OfIndexedList<E> extends OfList<E> implements RandomAccess {
        OfIndexedList(List<E> backing, Object lock) {
            super(backing, lock);
        }
    }

    static class OfSet<E> extends OfCollection<E> implements Set<E> {
        final Set<E> set;

        OfSet(Set<E> backing, Object lock) {
            super(backing, lock);
            set = backing;
        }

        public boolean equals(Object other) {
            synchronized (lock) {
                return other == this || set.equals(other);
            }
        }

        public int hashCode() {
            synchronized (lock) {
                return set.hashCode();
            }
        }
    }

    static class OfSortedSet<E> extends OfSet<E> implements SortedSet<E> {
        final SortedSet<E> sortedSet;

        OfSortedSet(SortedSet<E> backing, Object lock) {
            super(backing, lock);
            sortedSet = backing;
        }

        public Comparator<? super E> comparator() {
            synchronized (lock) {
                return sortedSet.comparator();
            }
        }

        public E first() {
            synchronized (lock) {
                return sortedSet.first();
            }
        }

        public E last() {
            synchronized (lock) {
                return sortedSet.last();
            }
        }

        public SortedSet<E> subSet(E from, E to) {
            synchronized (lock) {
                return new OfSortedSet<>(sortedSet.subSet(from, to), lock);
            }
        }

        public SortedSet<E> headSet(E to) {
            synchronized (lock) {
                return new OfSortedSet<>(sortedSet.headSet(to), lock);
            }
        }

        public SortedSet<E> tailSet(E from) {
            synchronized (lock) {
                return new OfSortedSet<>(sortedSet.tailSet(from), lock);
            }
        }
    }

    static class OfNavigableSet<E> extends OfSortedSet<E> implements NavigableSet<E> {
        final NavigableSet<E> navigableSet;

        OfNavigableSet(NavigableSet<E> backing, Object lock) {
            super(backing, lock);
            navigableSet = backing;
        }

        public E lower(E element) {
            synchronized (lock) {
                return navigableSet.lower(element);
            }
        }

        public E floor(E element) {
            synchronized (lock) {
                return navigableSet.floor(element);
            }
        }

        public E ceiling(E element) {
            synchronized (lock) {
                return navigableSet.ceiling(element);
            }
        }

        public E higher(E element) {
            synchronized (lock) {
                return navigableSet.higher(element);
            }
        }

        public E pollFirst() {
            synchronized (lock) {
                return navigableSet.pollFirst();
            }
        }

        public E pollLast() {
            synchronized (lock) {
                return navigableSet.pollLast();
            }
        }

        public Iterator<E> descendingIterator() {
            return navigableSet.descendingIterator();
        }

        public NavigableSet<E> descendingSet() {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableSet.descendingSet(), lock);
            }
        }

        public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableSet.subSet(from, fromInclusive, to, toInclusive), lock);
            }
        }

        public NavigableSet<E> headSet(E to, boolean inclusive) {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableSet.headSet(to, inclusive), lock);
            }
        }

        public NavigableSet<E> tailSet(E from, boolean inclusive) {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableSet.tailSet(from, inclusive), lock);
            }
        }
    }

    static class OfMap<K, V> implements Map<K, V>, Serializable {
        final Map<K, V> map;
        final Object lock;

        OfMap(Map<K, V> backing, Object lock) {
            map = Objects.requireNonNull(backing);
            this.lock = lock == null ? this : lock;
        }

        public int size() {
            synchronized (lock) {
                return map.size();
            }
        }

        public boolean isEmpty() {
            synchronized (lock) {
                return map.isEmpty();
            }
        }

        public boolean containsKey(Object key) {
            synchronized (lock) {
                return map.containsKey(key);
            }
        }

        public boolean containsValue(Object value) {
            synchronized (lock) {
                return map.containsValue(value);
            }
        }

        public V get(Object key) {
            synchronized (lock) {
                return map.get(key);
            }
        }

        public V getOrDefault(Object key, V fallback) {
            synchronized (lock) {
                return map.getOrDefault(key, fallback);
            }
        }

        public void forEach(BiConsumer<? super K, ? super V> action) {
            synchronized (lock) {
                map.forEach(action);
            }
        }

        public boolean equals(Object other) {
            synchronized (lock) {
                return other == this || map.equals(other);
            }
        }

        public int hashCode() {
            synchronized (lock) {
                return map.hashCode();
            }
        }

        public String toString() {
            synchronized (lock) {
                return map.toString();
            }
        }

        public Set<K> keySet() {
            synchronized (lock) {
                return new OfSet<>(map.keySet(), lock);
            }
        }

        public Collection<V> values() {
            synchronized (lock) {
                return new OfCollection<>(map.values(), lock);
            }
        }

        public Set<Entry<K, V>> entrySet() {
            synchronized (lock) {
                return new OfSet<>(map.entrySet(), lock);
            }
        }

        public V put(K key, V value) {
            synchronized (lock) {
                return map.put(key, value);
            }
        }

        public void putAll(Map<? extends K, ? extends V> other) {
            synchronized (lock) {
                map.putAll(other);
            }
        }

        public V putIfAbsent(K key, V value) {
            synchronized (lock) {
                return map.putIfAbsent(key, value);
            }
        }

        public V remove(Object key) {
            synchronized (lock) {
                return map.remove(key);
            }
        }

        public boolean remove(Object key, Object value) {
            synchronized (lock) {
                return map.remove(key, value);
            }
        }

        public V replace(K key, V value) {
            synchronized (lock) {
                return map.replace(key, value);
            }
        }

        public boolean replace(K key, V expected, V value) {
            synchronized (lock) {
                return map.replace(key, expected, value);
            }
        }

        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
            synchronized (lock) {
                map.replaceAll(function);
            }
        }

        public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
            synchronized (lock) {
                return map.computeIfAbsent(key, function);
            }
        }

        public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            synchronized (lock) {
                return map.computeIfPresent(key, function);
            }
        }

        public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            synchronized (lock) {
                return map.compute(key, function);
            }
        }

        public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
            synchronized (lock) {
                return map.merge(key, value, function);
            }
        }

        public void clear() {
            synchronized (lock) {
                map.clear();
            }
        }
    }

    static class OfSortedMap<K, V> extends OfMap<K, V> implements SortedMap<K, V> {
        final SortedMap<K, V> sortedMap;

        OfSortedMap(SortedMap<K, V> backing, Object lock) {
            super(backing, lock);
            sortedMap = backing;
        }

        public Comparator<? super K> comparator() {
            synchronized (lock) {
                return sortedMap.comparator();
            }
        }

        public K firstKey() {
            synchronized (lock) {
                return sortedMap.firstKey();
            }
        }

        public K lastKey() {
            synchronized (lock) {
                return sortedMap.lastKey();
            }
        }

        public SortedMap<K, V> subMap(K from, K to) {
            synchronized (lock) {
                return new OfSortedMap<>(sortedMap.subMap(from, to), lock);
            }
        }

        public SortedMap<K, V> headMap(K to) {
            synchronized (lock) {
                return new OfSortedMap<>(sortedMap.headMap(to), lock);
            }
        }

        public SortedMap<K, V> tailMap(K from) {
            synchronized (lock) {
                return new OfSortedMap<>(sortedMap.tailMap(from), lock);
            }
        }
    }

    static class OfNavigableMap<K, V> extends OfSortedMap<K, V> implements NavigableMap<K, V> {
        final NavigableMap<K, V> navigableMap;

        OfNavigableMap(NavigableMap<K, V> backing, Object lock) {
            super(backing, lock);
            navigableMap = backing;
        }

        public Entry<K, V> lowerEntry(K key) {
            synchronized (lock) {
                return navigableMap.lowerEntry(key);
            }
        }

        public K lowerKey(K key) {
            synchronized (lock) {
                return navigableMap.lowerKey(key);
            }
        }

        public Entry<K, V> floorEntry(K key) {
            synchronized (lock) {
                return navigableMap.floorEntry(key);
            }
        }

        public K floorKey(K key) {
            synchronized (lock) {
                return navigableMap.floorKey(key);
            }
        }

        public Entry<K, V> ceilingEntry(K key) {
            synchronized (lock) {
                return navigableMap.ceilingEntry(key);
            }
        }

        public K ceilingKey(K key) {
            synchronized (lock) {
                return navigableMap.ceilingKey(key);
            }
        }

        public Entry<K, V> higherEntry(K key) {
            synchronized (lock) {
                return navigableMap.higherEntry(key);
            }
        }

        public K higherKey(K key) {
            synchronized (lock) {
                return navigableMap.higherKey(key);
            }
        }

        public Entry<K, V> firstEntry() {
            synchronized (lock) {
                return navigableMap.firstEntry();
            }
        }

        public Entry<K, V> lastEntry() {
            synchronized (lock) {
                return navigableMap.lastEntry();
            }
        }

        public Entry<K, V> pollFirstEntry() {
            synchronized (lock) {
                return navigableMap.pollFirstEntry();
            }
        }

        public Entry<K, V> pollLastEntry() {
            synchronized (lock) {
                return navigableMap.pollLastEntry();
            }
        }

        public NavigableMap<K, V> descendingMap() {
            synchronized (lock) {
                return new OfNavigableMap<>(navigableMap.descendingMap(), lock);
            }
        }

        public NavigableSet<K> navigableKeySet() {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableMap.navigableKeySet(), lock);
            }
        }

        public NavigableSet<K> descendingKeySet() {
            synchronized (lock) {
                return new OfNavigableSet<>(navigableMap.descendingKeySet(), lock);
            }
        }

        public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
            synchronized (lock) {
                return new OfNavigableMap<>(navigableMap.subMap(from, fromInclusive, to, toInclusive), lock);
            }
        }

        public NavigableMap<K, V> headMap(K to, boolean inclusive) {
            synchronized (lock) {
                return new OfNavigableMap<>(navigableMap.headMap(to, inclusive), lock);
            }
        }

        public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
            synchronized (lock) {
                return new OfNavigableMap<>(navigableMap.tailMap(from, inclusive), lock);
            }
        }
    }
}
