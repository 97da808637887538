package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A synchronized list. Its protected fields are part of the API, so it cannot wrap an ArrayList. */
public class Vector<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    protected Object[] elementData;
    protected int elementCount;
    protected int capacityIncrement;

    public Vector() {
        this(10, 0);
    }

    public Vector(int capacity) {
        this(capacity, 0);
    }

    public Vector(int capacity, int increment) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elementData = new Object[capacity];
        capacityIncrement = increment;
    }

    public Vector(Collection<? extends E> other) {
        elementData = new ArrayList<>(other).toArray();
        elementCount = elementData.length;
    }

    public synchronized void ensureCapacity(int needed) {
        int now = elementData.length;
        if (needed > now)
            elementData = Arrays.copyOf(
                    elementData, Math.max(needed, now + (capacityIncrement > 0 ? capacityIncrement : now)));
    }

    /** Makes the elements from {@code from} to {@code to} into {@code count} slots, which the caller fills. */
    private void splice(int from, int to, int count) {
        if (from < 0 || from > to || to > elementCount) throw new ArrayIndexOutOfBoundsException(from);
        int end = elementCount + count - (to - from);
        ensureCapacity(end);
        if (to < elementCount) System.arraycopy(elementData, to, elementData, from + count, elementCount - to);
        for (int i = end; i < elementCount; i++) elementData[i] = null;
        elementCount = end;
        modCount++;
    }

    private E at(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index);
        return (E) elementData[index];
    }

    private E take(int index) {
        E old = at(index);
        splice(index, index + 1, 0);
        return old;
    }

    private void insert(int index, E element) {
        splice(index, index, 1);
        elementData[index] = element;
    }

    private void checkElement(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index + " >= " + elementCount);
    }

    public synchronized void copyInto(Object[] array) {
        System.arraycopy(elementData, 0, array, 0, elementCount);
    }

    public synchronized void trimToSize() {
        elementData = Arrays.copyOf(elementData, elementCount);
    }

    public synchronized void setSize(int size) {
        splice(Math.min(size, elementCount), elementCount, Math.max(0, size - elementCount));
    }

    public synchronized int capacity() {
        return elementData.length;
    }

    public synchronized int size() {
        return elementCount;
    }

    public Enumeration<E> elements() {
        return new Enumeration<E>() {
            private int position;

            public boolean hasMoreElements() {
                return position < elementCount;
            }
            public E nextElement() {
                synchronized (Vector.this) {
                    if (!hasMoreElements()) throw new NoSuchElementException("Vector Enumeration");
                    return at(position++);
                }
            }
        };
    }

    public boolean contains(Object wanted) {
        return indexOf(wanted, 0) >= 0;
    }

    public int indexOf(Object wanted) {
        return indexOf(wanted, 0);
    }

    public synchronized int indexOf(Object wanted, int from) {
        for (int i = from; i < elementCount; i++) {
            if (Objects.equals(wanted, elementData[i])) return i;
        }
        return -1;
    }

    public synchronized int lastIndexOf(Object wanted) {
        return lastIndexOf(wanted, elementCount - 1);
    }

    public synchronized int lastIndexOf(Object wanted, int from) {
        checkElement(from);
        for (int i = from; i >= 0; i--) {
            if (Objects.equals(wanted, elementData[i])) return i;
        }
        return -1;
    }

    public synchronized E get(int index) {
        return at(index);
    }

    public synchronized E elementAt(int index) {
        checkElement(index);
        return at(index);
    }

    public synchronized E firstElement() {
        if (elementCount == 0) throw new NoSuchElementException();
        return at(0);
    }

    public synchronized E lastElement() {
        if (elementCount == 0) throw new NoSuchElementException();
        return at(elementCount - 1);
    }

    public synchronized E set(int index, E element) {
        E old = at(index);
        elementData[index] = element;
        return old;
    }

    public synchronized void setElementAt(E element, int index) {
        checkElement(index);
        elementData[index] = element;
    }

    public synchronized boolean add(E element) {
        insert(elementCount, element);
        return true;
    }

    public synchronized void addElement(E element) {
        insert(elementCount, element);
    }

    public void add(int index, E element) {
        insertElementAt(element, index);
    }

    public synchronized void insertElementAt(E element, int index) {
        insert(index, element);
    }

    public synchronized boolean addAll(Collection<? extends E> other) {
        return addAll(elementCount, other);
    }

    public synchronized boolean addAll(int index, Collection<? extends E> other) {
        Object[] added = other.toArray();
        splice(index, index, added.length);
        System.arraycopy(added, 0, elementData, index, added.length);
        return added.length > 0;
    }

    public synchronized E remove(int index) {
        return take(index);
    }

    public synchronized void removeElementAt(int index) {
        checkElement(index);
        take(index);
    }

    public boolean remove(Object wanted) {
        return removeElement(wanted);
    }

    public synchronized boolean removeElement(Object wanted) {
        int index = indexOf(wanted);
        if (index >= 0) removeElementAt(index);
        return index >= 0;
    }

    public synchronized void removeAllElements() {
        splice(0, elementCount, 0);
    }

    public void clear() {
        removeAllElements();
    }

    protected synchronized void removeRange(int from, int to) {
        splice(from, to, 0);
    }

    public synchronized Object[] toArray() {
        return Arrays.copyOf(elementData, elementCount);
    }

    public synchronized<T> T[] toArray(T[] array) {
        return copyInto(array, elementData, elementCount);
    }

    public synchronized boolean containsAll(Collection<?> other) {
        return super.containsAll(other);
    }

    public synchronized boolean removeAll(Collection<?> other) {
        return removeIf(other::contains);
    }

    public synchronized boolean retainAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return removeIf(element -> !other.contains(element));
    }

    public synchronized boolean removeIf(Predicate<? super E> filter) {
        List<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        splice(kept.size(), elementCount, 0);
        kept.toArray(elementData);
        return true;
    }

    public synchronized void forEach(Consumer<? super E> action) {
        super.forEach(action);
    }

    public synchronized void replaceAll(UnaryOperator<E> operator) {
        super.replaceAll(operator);
    }

    public synchronized void sort(Comparator<? super E> order) {
        Arrays.sort((E[]) elementData, 0, elementCount, order);
        modCount++;
    }

    public synchronized boolean equals(Object other) {
        return super.equals(other);
    }

    public synchronized int hashCode() {
        return super.hashCode();
    }

    public synchronized String toString() {
        return super.toString();
    }

    public synchronized List<E> subList(int from, int to) {
        return SynchronizedViews.list(super.subList(from, to), this);
    }

    public synchronized Object clone() {
        try {
            Vector<E> copy = (Vector<E>) super.clone();
            copy.elementData = Arrays.copyOf(elementData, elementCount);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
