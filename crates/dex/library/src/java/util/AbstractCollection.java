package java.util;

import java.lang.reflect.Array;
import java.util.function.Predicate;

public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public abstract Iterator<E> iterator();
    public abstract int size();

    public boolean isEmpty() {
        return size() == 0;
    }

    public boolean contains(Object wanted) {
        for (E element : this) {
            if (Objects.equals(wanted, element)) return true;
        }
        return false;
    }

    /** The size is only a guess, since a concurrent collection may change during the walk. */
    public Object[] toArray() {
        Object[] result = new Object[size()];
        int count = 0;
        for (E element : this) {
            if (count == result.length) result = Arrays.copyOf(result, count * 2 + 1);
            result[count++] = element;
        }
        return count == result.length ? result : Arrays.copyOf(result, count);
    }

    public <T> T[] toArray(T[] array) {
        ArrayList<E> snapshot = new ArrayList<>(size());
        for (E element : this) snapshot.add(element);
        return snapshot.toArray(array);
    }

    public boolean add(E element) {
        throw new UnsupportedOperationException();
    }

    public boolean remove(Object wanted) {
        return removeNext(iterator(), wanted);
    }

    public boolean containsAll(Collection<?> other) {
        for (Object element : other) {
            if (!contains(element)) return false;
        }
        return true;
    }

    public boolean addAll(Collection<? extends E> other) {
        boolean changed = false;
        for (E element : other) changed |= add(element);
        return changed;
    }

    public boolean removeAll(Collection<?> other) {
        return removeMatching(this, other::contains);
    }

    public boolean retainAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return removeMatching(this, element -> !other.contains(element));
    }

    public void clear() {
        removeMatching(this, element -> true);
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        String separator = "";
        for (E element : this) {
            text.append(separator).append(element == this ? "(this Collection)" : element);
            separator = ", ";
        }
        return text.append(']').toString();
    }

    static <E> boolean removeMatching(Collection<E> collection, Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        boolean changed = false;
        for (Iterator<E> cursor = collection.iterator(); cursor.hasNext();) {
            if (!filter.test(cursor.next())) continue;
            cursor.remove();
            changed = true;
        }
        return changed;
    }

    static boolean removeNext(Iterator<?> cursor, Object wanted) {
        while (cursor.hasNext()) {
            if (!Objects.equals(wanted, cursor.next())) continue;
            cursor.remove();
            return true;
        }
        return false;
    }

    /** Finishes {@code toArray(array)}, given the elements. */
    static <T> T[] copyInto(T[] array, Object[] elements, int count) {
        if (array.length < count) array = (T[]) Array.newInstance(array.getClass().getComponentType(), count);
        System.arraycopy(elements, 0, array, 0, count);
        if (array.length > count) array[count] = null;
        return array;
    }
}
