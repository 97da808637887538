package java.util;

import java.io.Serializable;
import java.util.function.Predicate;

/** A binary min-heap: the children of index i are 2i + 1 and 2i + 2. */
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private final Comparator<? super E> order;
    private E[] heap;
    private int size;
    private transient int modCount;

    public PriorityQueue() {
        this(11, null);
    }

    public PriorityQueue(int capacity) {
        this(capacity, null);
    }

    public PriorityQueue(Comparator<? super E> order) {
        this(11, order);
    }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
        heap = (E[]) new Object[capacity];
    }

    public PriorityQueue(Collection<? extends E> other) {
        order = (Comparator<? super E>) (other instanceof SortedSet<?> set ? set.comparator()
                : other instanceof PriorityQueue<?> queue ? queue.comparator() : null);
        build(other.toArray());
    }

    public PriorityQueue(PriorityQueue<? extends E> other) {
        this((Collection<? extends E>) other);
    }

    public PriorityQueue(SortedSet<? extends E> other) {
        this((Collection<? extends E>) other);
    }

    private void build(Object[] elements) {
        size = elements.length;
        heap = (E[]) new Object[size + 1];
        for (int i = 0; i < size; i++) heap[i] = (E) Objects.requireNonNull(elements[i]);
        for (int i = size / 2 - 1; i >= 0; i--) sink(i, heap[i]);
    }

    /** Puts the element in the hole or above it, and returns where. */
    private int rise(int hole, E element) {
        E[] array = heap;
        for (int parent; hole > 0 && Orders.compare(order, element, array[parent = (hole - 1) >> 1]) < 0;
                hole = parent) {
            array[hole] = array[parent];
        }
        array[hole] = element;
        return hole;
    }

    /** Puts the element in the hole or below it, and returns where. */
    private int sink(int hole, E element) {
        E[] array = heap;
        int end = size;
        for (int child; (child = 2 * hole + 1) < end; hole = child) {
            if (child + 1 < end && Orders.compare(order, array[child], array[child + 1]) > 0) child++;
            if (Orders.compare(order, element, array[child]) <= 0) break;
            array[hole] = array[child];
        }
        array[hole] = element;
        return hole;
    }

    /** Fills the hole with the last element, and returns that element's new index. */
    private int removeAt(int hole) {
        modCount++;
        E last = heap[--size];
        heap[size] = null;
        if (hole == size) return hole;
        int index = sink(hole, last);
        return index == hole ? rise(hole, last) : index;
    }

    public boolean offer(E element) {
        Objects.requireNonNull(element);
        if (order == null) Objects.requireNonNull((Comparable<?>) element);
        if (size == heap.length) heap = Arrays.copyOf(heap, size + size / 2 + 4);
        modCount++;
        rise(size, element);
        size++;
        return true;
    }

    public boolean add(E element) {
        return offer(element);
    }

    public E peek() {
        return heap[0];
    }

    public E poll() {
        E least = heap[0];
        if (least != null) removeAt(0);
        return least;
    }

    public int size() {
        return size;
    }

    public void clear() {
        Arrays.fill(heap, 0, size, null);
        size = 0;
        modCount++;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        ArrayList<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        modCount++;
        build(kept.toArray());
        return true;
    }

    public boolean removeAll(Collection<?> other) {
        return removeIf(other::contains);
    }

    public boolean retainAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return removeIf(element -> !other.contains(element));
    }

    public Object[] toArray() {
        return Arrays.copyOf(heap, size);
    }

    public Comparator<? super E> comparator() {
        return order;
    }

    public Iterator<E> iterator() {
        return new Cursor();
    }

    private final class Cursor implements Iterator<E> {
        /** Elements that a removal lifted past the cursor; they come last. */
        private ArrayDeque<E> skipped;
        private E returned;
        private int position;
        private int version = modCount;

        public boolean hasNext() {
            return position < size || skipped != null && !skipped.isEmpty();
        }

        public E next() {
            if (version != modCount) throw new ConcurrentModificationException();
            if (!hasNext()) throw new NoSuchElementException();
            if (position < size) return returned = heap[position++];
            position = Integer.MAX_VALUE;
            return returned = skipped.pollFirst();
        }

        public void remove() {
            if (version != modCount) throw new ConcurrentModificationException();
            if (returned == null) throw new IllegalStateException();
            if (position == Integer.MAX_VALUE) {
                int index = 0;
                while (heap[index] != returned) index++;
                removeAt(index);
            } else {
                int moved = removeAt(--position);
                if (moved < position) {
                    if (skipped == null) skipped = new ArrayDeque<>();
                    skipped.addLast(heap[moved]);
                    position++;
                }
            }
            returned = null;
            version = modCount;
        }
    }
}
