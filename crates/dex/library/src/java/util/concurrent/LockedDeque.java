package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The base of the concurrent deques. */
abstract class LockedDeque<E> extends LockedQueue<E> implements Deque<E> {
    LockedDeque(int capacity) {
        super(new ArrayDeque<>(), capacity);
    }

    private static <T> T present(T element) {
        if (element == null) throw new NoSuchElementException();
        return element;
    }

    public boolean offerFirst(E element) {
        return insert(element, true);
    }

    public boolean offerLast(E element) {
        return insert(element, false);
    }

    public E pollFirst() {
        return extract(false);
    }

    public E pollLast() {
        return extract(true);
    }

    public E peekFirst() {
        return peek();
    }

    public E peekLast() {
        synchronized (store) {
            return ((Deque<E>) store).peekLast();
        }
    }

    public void addFirst(E element) {
        if (!offerFirst(element)) throw new IllegalStateException("Deque full");
    }

    public E removeFirst() {
        return present(pollFirst());
    }

    public E getFirst() {
        return present(peekFirst());
    }

    public boolean removeFirstOccurrence(Object wanted) {
        synchronized (store) {
            removed();
            return ((Deque<E>) store).removeFirstOccurrence(wanted);
        }
    }

    public void addLast(E element) {
        if (!offerLast(element)) throw new IllegalStateException("Deque full");
    }

    public E removeLast() {
        return present(pollLast());
    }

    public E getLast() {
        return present(peekLast());
    }

    public boolean removeLastOccurrence(Object wanted) {
        synchronized (store) {
            removed();
            return ((Deque<E>) store).removeLastOccurrence(wanted);
        }
    }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public void push(E element) {
        addFirst(element);
    }

    public E pop() {
        return removeFirst();
    }

    public Iterator<E> descendingIterator() {
        return cursor(true);
    }
}
