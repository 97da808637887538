package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Predicate;
import seaglass.SerialForms;

/** A circular buffer whose length is a power of two. Unused slots are null. */
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private static final long serialVersionUID = 2340985798034038923L;

    private transient Object[] slots;
    private transient int head;
    private transient int size;

    public ArrayDeque() {
        slots = new Object[16];
    }

    public ArrayDeque(int capacity) {
        slots = new Object[HashMap.powerOfTwoAtLeast(capacity)];
    }

    public ArrayDeque(Collection<? extends E> other) {
        this(other.size());
        for (E element : other) addLast(element);
    }

    private int slot(int index) {
        return (head + index) & (slots.length - 1);
    }

    private Object[] unrolled(int length) {
        Object[] copy = new Object[length];
        int firstPart = Math.min(size, slots.length - head);
        System.arraycopy(slots, head, copy, 0, firstPart);
        System.arraycopy(slots, 0, copy, firstPart, size - firstPart);
        return copy;
    }

    private void grow() {
        if (size * 2 < 0) throw new IllegalStateException("Sorry, deque too big");
        slots = unrolled(size * 2);
        head = 0;
    }

    public void addFirst(E element) {
        Objects.requireNonNull(element);
        if (size == slots.length) grow();
        head = slot(-1);
        slots[head] = element;
        size++;
    }

    public void addLast(E element) {
        Objects.requireNonNull(element);
        if (size == slots.length) grow();
        slots[slot(size++)] = element;
    }

    public E pollFirst() {
        if (size == 0) return null;
        E element = (E) slots[head];
        slots[head] = null;
        head = slot(1);
        size--;
        return element;
    }

    public E pollLast() {
        if (size == 0) return null;
        int last = slot(--size);
        E element = (E) slots[last];
        slots[last] = null;
        return element;
    }

    public E peekFirst() {
        return (E) slots[head];
    }

    public E peekLast() {
        return (E) slots[slot(size - 1)];
    }

    /** Closes the gap from the nearer end. */
    private void removeAt(int index) {
        if (index < size / 2) {
            for (int i = index; i > 0; i--) slots[slot(i)] = slots[slot(i - 1)];
            slots[head] = null;
            head = slot(1);
        } else {
            for (int i = index + 1; i < size; i++) slots[slot(i - 1)] = slots[slot(i)];
            slots[slot(size - 1)] = null;
        }
        size--;
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public boolean offer(E element) {
        return offerLast(element);
    }

    public boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    public boolean offerLast(E element) {
        addLast(element);
        return true;
    }

    public void push(E element) {
        addFirst(element);
    }

    public E removeFirst() {
        return AbstractQueue.present(pollFirst());
    }

    public E removeLast() {
        return AbstractQueue.present(pollLast());
    }

    public E getFirst() {
        return AbstractQueue.present(peekFirst());
    }

    public E getLast() {
        return AbstractQueue.present(peekLast());
    }

    public E remove() {
        return removeFirst();
    }

    public E pop() {
        return removeFirst();
    }

    public E poll() {
        return pollFirst();
    }

    public E element() {
        return getFirst();
    }

    public E peek() {
        return peekFirst();
    }

    public int size() {
        return size;
    }

    public boolean removeFirstOccurrence(Object wanted) {
        return removeNext(iterator(), wanted);
    }

    public boolean removeLastOccurrence(Object wanted) {
        return removeNext(descendingIterator(), wanted);
    }

    public boolean removeIf(Predicate<? super E> filter) {
        ArrayList<E> kept = new ArrayList<>(this);
        if (!kept.removeIf(filter)) return false;
        clear();
        for (E element : kept) slots[slot(size++)] = element;
        return true;
    }

    public void clear() {
        while (size > 0) slots[slot(--size)] = null;
    }

    public Object[] toArray() {
        return unrolled(size);
    }

    public ArrayDeque<E> clone() {
        try {
            ArrayDeque<E> copy = (ArrayDeque<E>) super.clone();
            copy.slots = slots.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL);
    }

    public Iterator<E> iterator() {
        return new Cursor(0, 1);
    }

    public Iterator<E> descendingIterator() {
        return new Cursor(size - 1, -1);
    }

    private final class Cursor implements Iterator<E> {
        private final int step;
        private int position;
        private int remaining = size;
        private int expectedHead = head;
        private boolean removable;

        Cursor(int position, int step) {
            this.position = position;
            this.step = step;
        }

        public boolean hasNext() {
            return remaining > 0;
        }

        public E next() {
            if (remaining == 0) throw new NoSuchElementException();
            E element = (E) slots[(expectedHead + position) & (slots.length - 1)];
            if (element == null) throw new ConcurrentModificationException();
            position += step;
            remaining--;
            removable = true;
            return element;
        }

        public void remove() {
            if (!removable) throw new IllegalStateException();
            if (head != expectedHead) throw new ConcurrentModificationException();
            removable = false;
            removeAt(position - step);
            if (step > 0) position--;
            expectedHead = head;
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        slots = new Object[16];
        SerialForms.<E>readElements(in, this::addLast);
    }
}
