package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The wrappers of {@code Collections.checkedList} and its kin. What list iterators and entries store is not checked.
 */
final class CheckedViews {
    private CheckedViews() {}

    static <T> T checked(T element, Class<?> type) {
        if (element == null || type.isInstance(element)) return element;
        throw new ClassCastException(
                "Attempt to insert " + element.getClass() + " element into collection with element type " + type);
    }

    static <T> List<T> checkedAll(Collection<? extends T> elements, Class<T> type) {
        List<T> copy = new ArrayList<>(elements);
        for (T element : copy) checked(element, type);
        return copy;
    }

    static class OfCollection<E> implements Collection<E>, Serializable {
        final Collection<E> collection;
        final Class<E> type;

        OfCollection(Collection<E> backing, Class<E> type) {
            collection = Objects.requireNonNull(backing);
            this.type = Objects.requireNonNull(type);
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
            return collection.iterator();
        }

        public boolean add(E element) {
            return collection.add(checked(element, type));
        }

        public boolean addAll(Collection<? extends E> other) {
            return collection.addAll(checkedAll(other, type));
        }

        public boolean remove(Object element) {
            return collection.remove(element);
        }

        public boolean removeAll(Collection<?> other) {
            return collection.removeAll(other);
        }

        public boolean retainAll(Collection<?> other) {
            return collection.retainAll(other);
        }

        public boolean removeIf(Predicate<? super E> filter) {
            return collection.removeIf(filter);
        }

        public void clear() {
            collection.clear();
        }
    }

    static class OfList<E> extends OfCollection<E> implements List<E> {
        final List<E> list;

        OfList(List<E> backing, Class<E> type) {
            super(backing, type);
            list = backing;
        }

        public boolean equals(Object other) {
            return list.equals(other);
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
            return list.listIterator();
        }

        public ListIterator<E> listIterator(int index) {
            return list.listIterator(index);
        }

        public List<E> subList(int from, int to) {
            return new OfList<>(list.subList(from, to), type);
        }

        public E set(int index, E element) {
            return list.set(index, checked(element, type));
        }

        public void add(int index, E element) {
            list.add(index, checked(element, type));
        }

        public boolean addAll(int index, Collection<? extends E> other) {
            return list.addAll(index, checkedAll(other, type));
        }

        public E remove(int index) {
            return list.remove(index);
        }

        public void replaceAll(UnaryOperator<E> operator) {
            list.replaceAll(element -> checked(operator.apply(element), type));
        }

        public void sort(Comparator<? super E> order) {
            list.sort(order);
        }
    }

    static class OfSet<E> extends OfCollection<E> implements Set<E> {
        final Set<E> set;

        OfSet(Set<E> backing, Class<E> type) {
            super(backing, type);
            set = backing;
        }

        public boolean equals(Object other) {
            return set.equals(other);
        }

        public int hashCode() {
            return set.hashCode();
        }
    }

    static class OfSortedSet<E> extends OfSet<E> implements SortedSet<E> {
        final SortedSet<E> sortedSet;

        OfSortedSet(SortedSet<E> backing, Class<E> type) {
            super(backing, type);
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
            return new OfSortedSet<>(sortedSet.subSet(from, to), type);
        }

        public SortedSet<E> headSet(E to) {
            return new OfSortedSet<>(sortedSet.headSet(to), type);
        }

        public SortedSet<E> tailSet(E from) {
            return new OfSortedSet<>(sortedSet.tailSet(from), type);
        }
    }

    static class OfNavigableSet<E> extends OfSortedSet<E> implements NavigableSet<E> {
        final NavigableSet<E> navigableSet;

        OfNavigableSet(NavigableSet<E> backing, Class<E> type) {
            super(backing, type);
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
            return navigableSet.pollFirst();
        }

        public E pollLast() {
            return navigableSet.pollLast();
        }

        public Iterator<E> descendingIterator() {
            return navigableSet.descendingIterator();
        }

        public NavigableSet<E> descendingSet() {
            return new OfNavigableSet<>(navigableSet.descendingSet(), type);
        }

        public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
            return new OfNavigableSet<>(navigableSet.subSet(from, fromInclusive, to, toInclusive), type);
        }

        public NavigableSet<E> headSet(E to, boolean inclusive) {
            return new OfNavigableSet<>(navigableSet.headSet(to, inclusive), type);
        }

        public NavigableSet<E> tailSet(E from, boolean inclusive) {
            return new OfNavigableSet<>(navigableSet.tailSet(from, inclusive), type);
        }
    }

    static class OfMap<K, V> implements Map<K, V>, Serializable {
        final Map<K, V> map;
        final Class<K> keyType;
        final Class<V> valueType;

        OfMap(Map<K, V> backing, Class<K> keyType, Class<V> valueType) {
            map = Objects.requireNonNull(backing);
            this.keyType = Objects.requireNonNull(keyType);
            this.valueType = Objects.requireNonNull(valueType);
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
            return map.equals(other);
        }

        public int hashCode() {
            return map.hashCode();
        }

        public String toString() {
            return map.toString();
        }

        public Set<K> keySet() {
            return map.keySet();
        }

        public Collection<V> values() {
            return map.values();
        }

        public Set<Entry<K, V>> entrySet() {
            return map.entrySet();
        }

        public V put(K key, V value) {
            return map.put(checked(key, keyType), checked(value, valueType));
        }

        public void putAll(Map<? extends K, ? extends V> other) {
            new LinkedHashMap<K, V>(other).forEach(this::put);
        }

        public V putIfAbsent(K key, V value) {
            return map.putIfAbsent(checked(key, keyType), checked(value, valueType));
        }

        public V remove(Object key) {
            return map.remove(key);
        }

        public boolean remove(Object key, Object value) {
            return map.remove(key, value);
        }

        public V replace(K key, V value) {
            return map.replace(checked(key, keyType), checked(value, valueType));
        }

        public boolean replace(K key, V expected, V value) {
            return map.replace(checked(key, keyType), expected, checked(value, valueType));
        }

        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
            map.replaceAll(function.andThen(result -> checked(result, valueType)));
        }

        public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
            return map.computeIfAbsent(checked(key, keyType), function.andThen(result -> checked(result, valueType)));
        }

        public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            return map.computeIfPresent(checked(key, keyType), function.andThen(result -> checked(result, valueType)));
        }

        public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
            return map.compute(checked(key, keyType), function.andThen(result -> checked(result, valueType)));
        }

        public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
            return map.merge(checked(key, keyType), checked(value, valueType),
                    function.andThen(result -> checked(result, valueType)));
        }

        public void clear() {
            map.clear();
        }
    }

    static class OfSortedMap<K, V> extends OfMap<K, V> implements SortedMap<K, V> {
        final SortedMap<K, V> sortedMap;

        OfSortedMap(SortedMap<K, V> backing, Class<K> keyType, Class<V> valueType) {
            super(backing, keyType, valueType);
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
            return new OfSortedMap<>(sortedMap.subMap(from, to), keyType, valueType);
        }

        public SortedMap<K, V> headMap(K to) {
            return new OfSortedMap<>(sortedMap.headMap(to), keyType, valueType);
        }

        public SortedMap<K, V> tailMap(K from) {
            return new OfSortedMap<>(sortedMap.tailMap(from), keyType, valueType);
        }
    }

    static class OfNavigableMap<K, V> extends OfSortedMap<K, V> implements NavigableMap<K, V> {
        final NavigableMap<K, V> navigableMap;

        OfNavigableMap(NavigableMap<K, V> backing, Class<K> keyType, Class<V> valueType) {
            super(backing, keyType, valueType);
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
            return navigableMap.pollFirstEntry();
        }

        public Entry<K, V> pollLastEntry() {
            return navigableMap.pollLastEntry();
        }

        public NavigableMap<K, V> descendingMap() {
            return new OfNavigableMap<>(navigableMap.descendingMap(), keyType, valueType);
        }

        public NavigableSet<K> navigableKeySet() {
            return new OfNavigableSet<>(navigableMap.navigableKeySet(), keyType);
        }

        public NavigableSet<K> descendingKeySet() {
            return new OfNavigableSet<>(navigableMap.descendingKeySet(), keyType);
        }

        public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
            return new OfNavigableMap<>(navigableMap.subMap(from, fromInclusive, to, toInclusive), keyType, valueType);
        }

        public NavigableMap<K, V> headMap(K to, boolean inclusive) {
            return new OfNavigableMap<>(navigableMap.headMap(to, inclusive), keyType, valueType);
        }

        public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
            return new OfNavigableMap<>(navigableMap.tailMap(from, inclusive), keyType, valueType);
        }
    }

    static final class OfQueue<E> extends OfCollection<E> implements Queue<E> {
        private final Queue<E> queue;

        OfQueue(Queue<E> backing, Class<E> type) {
            super(backing, type);
            queue = backing;
        }

        public boolean offer(E element) {
            return queue.offer(checked(element, type));
        }

        public E poll() {
            return queue.poll();
        }

        public E remove() {
            return queue.remove();
        }

        public E peek() {
            return queue.peek();
        }

        public E element() {
            return queue.element();
        }
    }
}
