package java.util;

import java.io.Serializable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The collections that {@code of}, {@code copyOf} and the singleton factories make. Sets and maps keep the order
 * given.
 */
final class Immutable {
    private Immutable() {}

    /** Takes over the array. */
    static <E> List<E> list(Object... elements) {
        for (Object element : elements) Objects.requireNonNull(element);
        return new OfList<>(elements);
    }

    static <E> Set<E> set(Object... elements) {
        Set<E> set = new LinkedHashSet<>(elements.length * 2);
        for (Object element : elements) {
            if (!set.add((E) Objects.requireNonNull(element)))
                throw new IllegalArgumentException("duplicate element: " + element);
        }
        return new OfSet<>(set);
    }

    static <K, V> Map<K, V> map(Object... pairs) {
        Map<K, V> map = new LinkedHashMap<>(pairs.length);
        for (int i = 0; i < pairs.length; i += 2) {
            V old = map.put((K) Objects.requireNonNull(pairs[i]), (V) Objects.requireNonNull(pairs[i + 1]));
            if (old != null) throw new IllegalArgumentException("duplicate key: " + pairs[i]);
        }
        return new OfMap<>(map);
    }

    static final class OfList<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private final Object[] elements;

        OfList(Object[] elements) {
            this.elements = elements;
        }

        public int size() {
            return elements.length;
        }

        public E get(int index) {
            return (E) elements[Objects.checkIndex(index, elements.length)];
        }

        public boolean contains(Object wanted) {
            return indexOf(wanted) >= 0;
        }

        public int indexOf(Object wanted) {
            return super.indexOf(Objects.requireNonNull(wanted));
        }

        public int lastIndexOf(Object wanted) {
            return super.lastIndexOf(Objects.requireNonNull(wanted));
        }

        public Object[] toArray() {
            return elements.clone();
        }

        public List<E> subList(int from, int to) {
            return Collections.unmodifiableList(super.subList(from, to));
        }

        public boolean addAll(Collection<? extends E> other) {
            throw new UnsupportedOperationException();
        }

        public boolean addAll(int index, Collection<? extends E> other) {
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

        public void replaceAll(UnaryOperator<E> operator) {
            throw new UnsupportedOperationException();
        }

        public void sort(Comparator<? super E> order) {
            throw new UnsupportedOperationException();
        }

        public void clear() {
            throw new UnsupportedOperationException();
        }
    }

    static final class OfSet<E> extends UnmodifiableViews.OfSet<E> {
        OfSet(Set<E> elements) {
            super(elements);
        }

        public boolean contains(Object wanted) {
            return super.contains(Objects.requireNonNull(wanted));
        }
    }

    static final class OfMap<K, V> extends UnmodifiableViews.OfMap<K, V> {
        OfMap(Map<K, V> entries) {
            super(entries);
        }

        public boolean containsKey(Object key) {
            return super.containsKey(Objects.requireNonNull(key));
        }

        public V get(Object key) {
            return super.get(Objects.requireNonNull(key));
        }
    }

    /** One element any number of times: empty lists, singletons and {@code nCopies}. */
    static final class Repeated<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private final int count;
        private final E element;

        Repeated(int count, E element) {
            this.count = count;
            this.element = element;
        }

        public int size() {
            return count;
        }

        public E get(int index) {
            if (index < 0 || index >= count) throw badPosition(index, count);
            return element;
        }

        public void sort(Comparator<? super E> order) {}
    }

    /** The distinct elements of a very short list. */
    static final class SmallSet<E> extends AbstractSet<E> implements Serializable {
        private final List<E> elements;

        SmallSet(List<E> elements) {
            this.elements = elements;
        }

        public int size() {
            return elements.size();
        }

        public Iterator<E> iterator() {
            return elements.iterator();
        }
    }

    static final class SmallMap<K, V> extends AbstractMap<K, V> implements Serializable {
        private final Set<Entry<K, V>> entries;

        SmallMap(Set<Entry<K, V>> entries) {
            this.entries = entries;
        }

        public Set<Entry<K, V>> entrySet() {
            return entries;
        }
    }
}
