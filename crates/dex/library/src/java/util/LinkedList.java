package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import seaglass.SerialForms;

/** A ring of links through a sentinel, whose element is always null. */
public class LinkedList<E> extends AbstractSequentialList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
    private static final long serialVersionUID = 876323262645176354L;
    private transient Link<E> ring = new Link<>();
    private transient int size;

    private static final class Link<E> {
        E element;
        Link<E> previous = this;
        Link<E> next = this;
    }

    public LinkedList() {}

    public LinkedList(Collection<? extends E> other) {
        addAll(other);
    }

    private void insertBefore(Link<E> successor, E element) {
        Link<E> link = new Link<>();
        link.element = element;
        link.next = successor;
        link.previous = successor.previous;
        link.previous.next = link;
        successor.previous = link;
        size++;
        modCount++;
    }

    private E unlink(Link<E> link) {
        link.previous.next = link.next;
        link.next.previous = link.previous;
        size--;
        modCount++;
        return link.element;
    }

    /** The link at an index, or the sentinel for the size. */
    private Link<E> seek(int index) {
        checkPosition(index, size);
        Link<E> link = ring;
        if (index < size / 2) {
            for (int i = 0; i <= index; i++) link = link.next;
        } else {
            for (int i = size; i > index; i--) link = link.previous;
        }
        return link;
    }

    private Link<E> at(int index) {
        if (index == size) throw badPosition(index, size);
        return seek(index);
    }

    private Link<E> real(Link<E> link) {
        if (link == ring) throw new NoSuchElementException();
        return link;
    }

    public int size() {
        return size;
    }

    public E get(int index) {
        return at(index).element;
    }

    public E set(int index, E element) {
        Link<E> link = at(index);
        E old = link.element;
        link.element = element;
        return old;
    }

    public boolean add(E element) {
        insertBefore(ring, element);
        return true;
    }

    public void add(int index, E element) {
        insertBefore(seek(index), element);
    }

    public boolean addAll(Collection<? extends E> other) {
        return addAll(size, other);
    }

    public E remove(int index) {
        return unlink(at(index));
    }

    public void clear() {
        ring.next = ring.previous = ring;
        size = 0;
        modCount++;
    }

    public void addFirst(E element) {
        insertBefore(ring.next, element);
    }

    public void addLast(E element) {
        insertBefore(ring, element);
    }

    public boolean offer(E element) {
        return add(element);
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

    public E getFirst() {
        return real(ring.next).element;
    }

    public E getLast() {
        return real(ring.previous).element;
    }

    public E element() {
        return getFirst();
    }

    public E peek() {
        return ring.next.element;
    }

    public E peekFirst() {
        return ring.next.element;
    }

    public E peekLast() {
        return ring.previous.element;
    }

    public E removeFirst() {
        return unlink(real(ring.next));
    }

    public E removeLast() {
        return unlink(real(ring.previous));
    }

    public E remove() {
        return removeFirst();
    }

    public E pop() {
        return removeFirst();
    }

    public E poll() {
        return size == 0 ? null : unlink(ring.next);
    }

    public E pollFirst() {
        return size == 0 ? null : unlink(ring.next);
    }

    public E pollLast() {
        return size == 0 ? null : unlink(ring.previous);
    }

    public boolean removeFirstOccurrence(Object wanted) {
        return remove(wanted);
    }

    public boolean removeLastOccurrence(Object wanted) {
        return removeNext(descendingIterator(), wanted);
    }

    public Object clone() {
        try {
            LinkedList<E> copy = (LinkedList<E>) super.clone();
            copy.ring = new Link<>();
            copy.size = 0;
            for (E element : this) copy.insertBefore(copy.ring, element);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public ListIterator<E> listIterator(int index) {
        return new Cursor(index);
    }

    public Iterator<E> descendingIterator() {
        Cursor cursor = new Cursor(size);
        return new Iterator<E>() {
            public boolean hasNext() {
                return cursor.hasPrevious();
            }
            public E next() {
                return cursor.previous();
            }
            public void remove() {
                cursor.remove();
            }
        };
    }

    private final class Cursor implements ListIterator<E> {
        private Link<E> ahead;
        private Link<E> returned;
        private int position;
        private int version = modCount;

        Cursor(int position) {
            this.position = position;
            ahead = seek(position);
        }

        public boolean hasNext() {
            return position < size;
        }

        public boolean hasPrevious() {
            return position > 0;
        }

        public int nextIndex() {
            return position;
        }

        public int previousIndex() {
            return position - 1;
        }

        public E next() {
            checkUnchanged(version);
            returned = real(ahead);
            ahead = ahead.next;
            position++;
            return returned.element;
        }

        public E previous() {
            checkUnchanged(version);
            returned = ahead = real(ahead.previous);
            position--;
            return returned.element;
        }

        private Link<E> target() {
            checkUnchanged(version);
            if (returned == null) throw new IllegalStateException();
            return returned;
        }

        public void set(E element) {
            target().element = element;
        }

        public void remove() {
            unlink(target());
            if (ahead == returned) {
                ahead = ahead.next;
            } else {
                position--;
            }
            returned = null;
            version = modCount;
        }

        public void add(E element) {
            checkUnchanged(version);
            insertBefore(ahead, element);
            position++;
            returned = null;
            version = modCount;
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        ring = new Link<>();
        SerialForms.readElements(in, (E element) -> insertBefore(ring, element));
    }
}
