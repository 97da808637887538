package java.util;

import java.io.Serializable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

public class Collections {
    public static final List EMPTY_LIST = new Immutable.Repeated<>(0, null);
    public static final Set EMPTY_SET = new Immutable.SmallSet<>(EMPTY_LIST);
    public static final Map EMPTY_MAP = new Immutable.SmallMap<>(EMPTY_SET);

    private Collections() {}

    /** Sets the first elements of a list in one pass, which suits linked lists too. */
    static <T> void overwrite(List<T> list, Object[] elements) {
        ListIterator<T> cursor = list.listIterator();
        for (Object element : elements) {
            cursor.next();
            cursor.set((T) element);
        }
    }

    /** Runs an algorithm that jumps about on a copy, if the list itself is slow at that. */
    private static void withRandomAccess(List<?> list, Consumer<List<?>> algorithm) {
        List<?> indexed = list instanceof RandomAccess ? list : new ArrayList<>(list);
        algorithm.accept(indexed);
        if (indexed != list) overwrite(list, indexed.toArray());
    }

    public static <T extends Comparable<? super T>> void sort(List<T> list) {
        list.sort(null);
    }

    public static <T> void sort(List<T> list, Comparator<? super T> order) {
        list.sort(order);
    }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return binarySearch((List<T>) list, key, null);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        int low = 0;
        for (int high = list.size() - 1; low <= high;) {
            int middle = (low + high) >>> 1;
            int side = Orders.compare(order, list.get(middle), key);
            if (side == 0) return middle;
            if (side < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    public static void swap(List<?> list, int i, int j) {
        List<Object> any = (List<Object>) list;
        any.set(i, any.set(j, any.get(i)));
    }

    private static void reverse(List<?> list, int from, int to) {
        while (from < --to) swap(list, from++, to);
    }

    public static void reverse(List<?> list) {
        withRandomAccess(list, indexed -> reverse(indexed, 0, indexed.size()));
    }

    public static void shuffle(List<?> list) {
        shuffle(list, ThreadLocalRandom.current());
    }

    public static void shuffle(List<?> list, Random random) {
        withRandomAccess(list, indexed -> {
            for (int last = indexed.size() - 1; last > 0; last--) swap(indexed, last, random.nextInt(last + 1));
        });
    }

    public static void rotate(List<?> list, int distance) {
        int size = list.size();
        if (size == 0) return;
        int cut = Math.floorMod(distance, size);
        withRandomAccess(list, indexed -> {
            reverse(indexed, 0, size);
            reverse(indexed, 0, cut);
            reverse(indexed, cut, size);
        });
    }

    public static <T> void fill(List<? super T> list, T element) {
        overwrite(list, nCopies(list.size(), element).toArray());
    }

    public static <T> void copy(List<? super T> to, List<? extends T> from) {
        if (from.size() > to.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        overwrite(to, from.toArray());
    }

    private static <T> T extreme(Collection<? extends T> elements, Comparator<? super T> order, int sign) {
        Iterator<? extends T> cursor = elements.iterator();
        T best = cursor.next();
        while (cursor.hasNext()) {
            T element = cursor.next();
            if (Integer.signum(Orders.compare(order, element, best)) == sign) best = element;
        }
        return best;
    }

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> elements) {
        return extreme(elements, null, -1);
    }

    public static <T> T min(Collection<? extends T> elements, Comparator<? super T> order) {
        return extreme(elements, order, -1);
    }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> elements) {
        return extreme(elements, null, 1);
    }

    public static <T> T max(Collection<? extends T> elements, Comparator<? super T> order) {
        return extreme(elements, order, 1);
    }

    public static <T> boolean replaceAll(List<T> list, T old, T replacement) {
        boolean changed = false;
        for (ListIterator<T> cursor = list.listIterator(); cursor.hasNext();) {
            if (!Objects.equals(old, cursor.next())) continue;
            cursor.set(replacement);
            changed = true;
        }
        return changed;
    }

    private static int findSublist(List<?> list, List<?> part, int start, int step) {
        Object[] all = list.toArray();
        Object[] wanted = part.toArray();
        for (int i = start; i >= 0 && i + wanted.length <= all.length; i += step) {
            if (Arrays.equals(wanted, 0, wanted.length, all, i, i + wanted.length)) return i;
        }
        return -1;
    }

    public static int indexOfSubList(List<?> list, List<?> part) {
        return findSublist(list, part, 0, 1);
    }

    public static int lastIndexOfSubList(List<?> list, List<?> part) {
        return findSublist(list, part, list.size() - part.size(), -1);
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object element : elements) count += Objects.equals(wanted, element) ? 1 : 0;
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean searchFirst = a instanceof Set || !(b instanceof Set) && a.size() <= b.size();
        for (Object element : searchFirst ? b : a) {
            if ((searchFirst ? a : b).contains(element)) return false;
        }
        return true;
    }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> collection, T... elements) {
        boolean changed = false;
        for (T element : elements) changed |= collection.add(element);
        return changed;
    }

    public static <T> Comparator<T> reverseOrder() {
        return (Comparator<T>) Orders.Reversed.NATURAL;
    }

    public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
        if (order == null || order == Orders.Natural.INSTANCE) return reverseOrder();
        return order instanceof Orders.Reversed<T> reversed ? reversed.forward : new Orders.Reversed<>(order);
    }

    public static <T> Enumeration<T> enumeration(Collection<T> elements) {
        Iterator<T> cursor = elements.iterator();
        return new Enumeration<T>() {
            public boolean hasMoreElements() {
                return cursor.hasNext();
            }
            public T nextElement() {
                return cursor.next();
            }
        };
    }

    public static <T> ArrayList<T> list(Enumeration<T> elements) {
        ArrayList<T> list = new ArrayList<>();
        while (elements.hasMoreElements()) list.add(elements.nextElement());
        return list;
    }

    public static final <T> List<T> emptyList() {
        return EMPTY_LIST;
    }

    public static final <T> Set<T> emptySet() {
        return EMPTY_SET;
    }

    public static final <K, V> Map<K, V> emptyMap() {
        return EMPTY_MAP;
    }

    public static <T> Iterator<T> emptyIterator() {
        return EMPTY_LIST.iterator();
    }

    public static <T> ListIterator<T> emptyListIterator() {
        return EMPTY_LIST.listIterator();
    }

    public static <T> Enumeration<T> emptyEnumeration() {
        return enumeration(EMPTY_LIST);
    }

    public static <E> SortedSet<E> emptySortedSet() {
        return emptyNavigableSet();
    }

    public static <E> NavigableSet<E> emptyNavigableSet() {
        return unmodifiableNavigableSet(new TreeSet<>());
    }

    public static final <K, V> SortedMap<K, V> emptySortedMap() {
        return emptyNavigableMap();
    }

    public static final <K, V> NavigableMap<K, V> emptyNavigableMap() {
        return unmodifiableNavigableMap(new TreeMap<>());
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new Immutable.Repeated<>(count, element);
    }

    public static <T> List<T> singletonList(T element) {
        return nCopies(1, element);
    }

    public static <T> Set<T> singleton(T element) {
        return new Immutable.SmallSet<>(singletonList(element));
    }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        return new Immutable.SmallMap<>(singleton(new AbstractMap.SimpleImmutableEntry<>(key, value)));
    }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> backing) {
        return new UnmodifiableViews.OfCollection<>((Collection<T>) backing);
    }

    public static <T> List<T> unmodifiableList(List<? extends T> backing) {
        return UnmodifiableViews.list((List<T>) backing);
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> backing) {
        return new UnmodifiableViews.OfSet<>((Set<T>) backing);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> backing) {
        return new UnmodifiableViews.OfMap<>((Map<K, V>) backing);
    }

    public static <T> SortedSet<T> unmodifiableSortedSet(SortedSet<T> backing) {
        return new UnmodifiableViews.OfSortedSet<>(backing);
    }

    public static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, ? extends V> backing) {
        return new UnmodifiableViews.OfSortedMap<>((SortedMap<K, V>) backing);
    }

    public static <T> NavigableSet<T> unmodifiableNavigableSet(NavigableSet<T> backing) {
        return new UnmodifiableViews.OfNavigableSet<>(backing);
    }

    public static <K, V> NavigableMap<K, V> unmodifiableNavigableMap(NavigableMap<K, ? extends V> backing) {
        return new UnmodifiableViews.OfNavigableMap<>((NavigableMap<K, V>) backing);
    }

    public static <T> List<T> synchronizedList(List<T> backing) {
        return SynchronizedViews.list(backing, null);
    }

    public static <T> Collection<T> synchronizedCollection(Collection<T> backing) {
        return new SynchronizedViews.OfCollection<>(backing, null);
    }

    public static <T> Set<T> synchronizedSet(Set<T> backing) {
        return new SynchronizedViews.OfSet<>(backing, null);
    }

    public static <T> SortedSet<T> synchronizedSortedSet(SortedSet<T> backing) {
        return new SynchronizedViews.OfSortedSet<>(backing, null);
    }

    public static <T> NavigableSet<T> synchronizedNavigableSet(NavigableSet<T> backing) {
        return new SynchronizedViews.OfNavigableSet<>(backing, null);
    }

    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> backing) {
        return new SynchronizedViews.OfMap<>(backing, null);
    }

    public static <K, V> SortedMap<K, V> synchronizedSortedMap(SortedMap<K, V> backing) {
        return new SynchronizedViews.OfSortedMap<>(backing, null);
    }

    public static <K, V> NavigableMap<K, V> synchronizedNavigableMap(NavigableMap<K, V> backing) {
        return new SynchronizedViews.OfNavigableMap<>(backing, null);
    }

    public static <E> Set<E> newSetFromMap(Map<E, Boolean> map) {
        if (!map.isEmpty()) throw new IllegalArgumentException("Map is non-empty");
        return new SetOverMap<>(map);
    }

    public static <T> Queue<T> asLifoQueue(Deque<T> deque) {
        Objects.requireNonNull(deque);
        return new AbstractQueue<T>() {
            public boolean offer(T element) {
                return deque.offerFirst(element);
            }
            public T poll() {
                return deque.pollFirst();
            }
            public T peek() {
                return deque.peekFirst();
            }
            public int size() {
                return deque.size();
            }
            public Iterator<T> iterator() {
                return deque.iterator();
            }
        };
    }

    private static final class SetOverMap<E> extends AbstractSet<E> implements Serializable {
        private final Map<E, Boolean> map;

        SetOverMap(Map<E, Boolean> map) {
            this.map = map;
        }

        public int size() {
            return map.size();
        }

        public boolean contains(Object element) {
            return map.containsKey(element);
        }

        public boolean add(E element) {
            return map.put(element, Boolean.TRUE) == null;
        }

        public boolean remove(Object element) {
            return map.remove(element) != null;
        }

        public void clear() {
            map.clear();
        }

        public Iterator<E> iterator() {
            return map.keySet().iterator();
        }

        public Spliterator<E> spliterator() {
            return map.keySet().spliterator();
        }
    }

    public static <E> Collection<E> checkedCollection(Collection<E> backing, Class<E> type) {
        return new CheckedViews.OfCollection<>(backing, type);
    }

    public static <E> Queue<E> checkedQueue(Queue<E> backing, Class<E> type) {
        return new CheckedViews.OfQueue<>(backing, type);
    }

    public static <E> List<E> checkedList(List<E> backing, Class<E> type) {
        return new CheckedViews.OfList<>(backing, type);
    }

    public static <E> Set<E> checkedSet(Set<E> backing, Class<E> type) {
        return new CheckedViews.OfSet<>(backing, type);
    }

    public static <E> SortedSet<E> checkedSortedSet(SortedSet<E> backing, Class<E> type) {
        return new CheckedViews.OfSortedSet<>(backing, type);
    }

    public static <E> NavigableSet<E> checkedNavigableSet(NavigableSet<E> backing, Class<E> type) {
        return new CheckedViews.OfNavigableSet<>(backing, type);
    }

    public static <K, V> Map<K, V> checkedMap(Map<K, V> backing, Class<K> keyType, Class<V> valueType) {
        return new CheckedViews.OfMap<>(backing, keyType, valueType);
    }

    public static <K, V> SortedMap<K, V> checkedSortedMap(
            SortedMap<K, V> backing, Class<K> keyType, Class<V> valueType) {
        return new CheckedViews.OfSortedMap<>(backing, keyType, valueType);
    }

    public static <K, V> NavigableMap<K, V> checkedNavigableMap(
            NavigableMap<K, V> backing, Class<K> keyType, Class<V> valueType) {
        return new CheckedViews.OfNavigableMap<>(backing, keyType, valueType);
    }
}
