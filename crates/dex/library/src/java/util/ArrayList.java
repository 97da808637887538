package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import seaglass.SerialForms;

public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    private static final long serialVersionUID = 8683452581122892189L;
    private static final Object[] NONE = {};
    private static final int FIRST_CAPACITY = 10;
    /** Always exactly an {@code Object[]}, and null from {@code size} on. */
    transient Object[] elements;
    int size;

    public ArrayList() {
        elements = NONE;
    }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elements = capacity == 0 ? NONE : new Object[capacity];
    }

    public ArrayList(Collection<? extends E> other) {
        Object[] given = other.toArray();
        size = given.length;
        elements = other.getClass() == ArrayList.class ? given : resized(given, size);
    }

    private Object[] resized(Object[] source, int capacity) {
        Object[] copy = new Object[capacity];
        System.arraycopy(source, 0, copy, 0, size);
        return copy;
    }

    private void grow(int needed) {
        if (needed < 0) throw new OutOfMemoryError("Required array length is too large");
        elements =
                resized(elements, Math.max(Math.max(needed, FIRST_CAPACITY), elements.length + (elements.length >> 1)));
    }

    public void ensureCapacity(int capacity) {
        if (capacity > elements.length) grow(capacity);
    }

    public void trimToSize() {
        modCount++;
        if (size < elements.length) elements = resized(elements, size);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public E get(int index) {
        return (E) elements[Objects.checkIndex(index, size)];
    }

    public E set(int index, E element) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        elements[index] = element;
        return old;
    }

    public boolean add(E element) {
        int end = size;
        if (end == elements.length) grow(end + 1);
        elements[end] = element;
        size = end + 1;
        modCount++;
        return true;
    }

    public void add(int index, E element) {
        openGap(index, 1);
        elements[index] = element;
    }

    public boolean addAll(Collection<? extends E> other) {
        return insertAll(size, other.toArray());
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        return insertAll(index, other.toArray());
    }

    private boolean insertAll(int index, Object[] added) {
        openGap(index, added.length);
        System.arraycopy(added, 0, elements, index, added.length);
        return added.length > 0;
    }

    private void openGap(int index, int count) {
        checkPosition(index, size);
        if (count > elements.length - size) grow(size + count);
        if (index < size) System.arraycopy(elements, index, elements, index + count, size - index);
        size += count;
        modCount++;
    }

    private void closeGap(int from, int to) {
        Object[] array = elements;
        int end = size;
        if (to < end) System.arraycopy(array, to, array, from, end - to);
        size = end - (to - from);
        for (int i = size; i < end; i++) array[i] = null;
        modCount++;
    }

    public E remove(int index) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        closeGap(index, index + 1);
        return old;
    }

    public boolean remove(Object wanted) {
        int index = find(wanted);
        if (index >= 0) closeGap(index, index + 1);
        return index >= 0;
    }

    protected void removeRange(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        closeGap(from, to);
    }

    public void clear() {
        closeGap(0, size);
    }

    public boolean removeAll(Collection<?> other) {
        return dropMatching(other::contains);
    }

    public boolean retainAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return dropMatching(element -> !other.contains(element));
    }

    public boolean removeIf(Predicate<? super E> filter) {
        return dropMatching(Objects.requireNonNull(filter));
    }

    /** Asks about every element before moving any, since the filter may read the list or throw. */
    private boolean dropMatching(Predicate<? super E> filter) {
        Object[] array = elements;
        int end = size;
        int version = modCount;
        boolean[] doomed = null;
        for (int i = 0; i < end; i++) {
            if (!filter.test((E) array[i])) continue;
            if (doomed == null) doomed = new boolean[end];
            doomed[i] = true;
        }
        checkUnchanged(version);
        if (doomed == null) return false;
        int kept = 0;
        for (int i = 0; i < end; i++) {
            if (!doomed[i]) array[kept++] = array[i];
        }
        closeGap(kept, end);
        return true;
    }

    public boolean contains(Object wanted) {
        return indexOf(wanted) >= 0;
    }

    public int indexOf(Object wanted) {
        return find(wanted);
    }

    private int find(Object wanted) {
        for (int i = 0; i < size; i++) {
            if (Objects.equals(wanted, elements[i])) return i;
        }
        return -1;
    }

    public int lastIndexOf(Object wanted) {
        int i = size - 1;
        while (i >= 0 && !Objects.equals(wanted, elements[i])) i--;
        return i;
    }

    public Object[] toArray() {
        return resized(elements, size);
    }

    public <T> T[] toArray(T[] array) {
        return copyInto(array, elements, size);
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int version = modCount;
        for (int i = 0; i < size; i++) {
            action.accept((E) elements[i]);
            checkUnchanged(version);
        }
    }

    public void replaceAll(UnaryOperator<E> operator) {
        Objects.requireNonNull(operator);
        int version = modCount;
        for (int i = 0; i < size; i++) {
            E replacement = operator.apply((E) elements[i]);
            checkUnchanged(version);
            elements[i] = replacement;
        }
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        int version = modCount;
        Arrays.sort((E[]) elements, 0, size, order);
        checkUnchanged(version);
        modCount++;
    }

    public Object clone() {
        try {
            ArrayList<E> copy = (ArrayList<E>) super.clone();
            copy.elements = resized(elements, size);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public Iterator<E> iterator() {
        return new Cursor(0);
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index, size);
        return new Cursor(index);
    }

    private final class Cursor implements ListIterator<E> {
        private int position;
        private int returned = -1;
        private int version = modCount;

        Cursor(int position) {
            this.position = position;
        }

        public boolean hasNext() {
            return position != size;
        }

        public boolean hasPrevious() {
            return position != 0;
        }

        public int nextIndex() {
            return position;
        }

        public int previousIndex() {
            return position - 1;
        }

        public E next() {
            checkUnchanged(version);
            int index = position;
            if (index >= size) throw new NoSuchElementException();
            position = index + 1;
            returned = index;
            return (E) elements[index];
        }

        public E previous() {
            checkUnchanged(version);
            if (position == 0) throw new NoSuchElementException();
            returned = --position;
            return (E) elements[position];
        }

        private int target() {
            if (returned < 0) throw new IllegalStateException();
            checkUnchanged(version);
            return returned;
        }

        private void resumeAt(int index) {
            position = index;
            returned = -1;
            version = modCount;
        }

        public void remove() {
            ArrayList.this.remove(target());
            resumeAt(returned);
        }

        public void set(E element) {
            ArrayList.this.set(target(), element);
        }

        public void add(E element) {
            checkUnchanged(version);
            ArrayList.this.add(position, element);
            resumeAt(position + 1);
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        elements = NONE;
        size = 0;
        SerialForms.readElements(in, (E element) -> {
            openGap(size, 1);
            elements[size - 1] = element;
        });
    }
}
