package java.util;

/** A window on a list. Changes go through the parent, which may be a window too and so keeps its own size right. */
class Sublist<E> extends AbstractList<E> {
    private final AbstractList<E> parent;
    private final int offset;
    /** The real list and the window's place in it, so that reads take one step however deep windows nest. */
    private final AbstractList<E> root;
    private final int rootOffset;
    private int size;

    private Sublist(AbstractList<E> parent, int from, int to) {
        Sublist<E> outer = parent instanceof Sublist<E> window ? window : null;
        this.parent = parent;
        offset = from;
        root = outer == null ? parent : outer.root;
        rootOffset = outer == null ? from : outer.rootOffset + from;
        size = to - from;
        modCount = parent.modCount;
    }

    static <E> List<E> of(AbstractList<E> list, int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > list.size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return list instanceof RandomAccess ? new Indexed<>(list, from, to) : new Sublist<>(list, from, to);
    }

    private void resized(int change) {
        size += change;
        modCount = root.modCount;
    }

    public int size() {
        root.checkUnchanged(modCount);
        return size;
    }

    public E get(int index) {
        return root.get(rootOffset + Objects.checkIndex(index, size()));
    }

    public E set(int index, E element) {
        return root.set(rootOffset + Objects.checkIndex(index, size()), element);
    }

    public void add(int index, E element) {
        checkPosition(index, size());
        parent.add(offset + index, element);
        resized(1);
    }

    public E remove(int index) {
        E removed = parent.remove(offset + Objects.checkIndex(index, size()));
        resized(-1);
        return removed;
    }

    protected void removeRange(int from, int to) {
        root.checkUnchanged(modCount);
        parent.removeRange(offset + from, offset + to);
        resized(from - to);
    }

    public boolean addAll(Collection<? extends E> other) {
        return addAll(size, other);
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        checkPosition(index, size());
        int count = other.size();
        if (count == 0) return false;
        parent.addAll(offset + index, other);
        resized(count);
        return true;
    }

    public Iterator<E> iterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        if (this instanceof RandomAccess) return super.listIterator(index);
        checkPosition(index, size());
        ListIterator<E> inner = parent.listIterator(offset + index);
        return new ListIterator<E>() {
            public boolean hasNext() {
                return nextIndex() < size;
            }
            public boolean hasPrevious() {
                return nextIndex() > 0;
            }
            public int nextIndex() {
                return inner.nextIndex() - offset;
            }
            public int previousIndex() {
                return nextIndex() - 1;
            }
            public E next() {
                if (!hasNext()) throw new NoSuchElementException();
                return inner.next();
            }
            public E previous() {
                if (!hasPrevious()) throw new NoSuchElementException();
                return inner.previous();
            }
            public void set(E element) {
                inner.set(element);
            }
            public void remove() {
                inner.remove();
                resized(-1);
            }
            public void add(E element) {
                inner.add(element);
                resized(1);
            }
        };
    }

    private static final class Indexed<E> extends Sublist<E> implements RandomAccess {
        Indexed(AbstractList<E> parent, int from, int to) {
            super(parent, from, to);
        }
    }
}
