package java.util;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected transient int modCount;

    protected AbstractList() {}

    public abstract E get(int index);

    public E set(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public void add(int index, E element) {
        throw new UnsupportedOperationException();
    }

    public E remove(int index) {
        throw new UnsupportedOperationException();
    }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public int indexOf(Object wanted) {
        int index = 0;
        for (Iterator<E> cursor = listIterator(); cursor.hasNext(); index++) {
            if (Objects.equals(wanted, cursor.next())) return index;
        }
        return -1;
    }

    public int lastIndexOf(Object wanted) {
        ListIterator<E> cursor = listIterator(size());
        while (cursor.hasPrevious()) {
            if (Objects.equals(wanted, cursor.previous())) return cursor.nextIndex();
        }
        return -1;
    }

    public void clear() {
        removeRange(0, size());
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        checkPosition(index, size());
        int start = index;
        for (E element : other) add(index++, element);
        return index != start;
    }

    public Iterator<E> iterator() {
        return new Cursor(0);
    }

    public ListIterator<E> listIterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index, size());
        return new Cursor(index);
    }

    public List<E> subList(int from, int to) {
        return Sublist.of(this, from, to);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List<?> list)) return false;
        Iterator<?> theirs = list.iterator();
        for (E element : this) {
            if (!theirs.hasNext() || !Objects.equals(element, theirs.next())) return false;
        }
        return !theirs.hasNext();
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = hash * 31 + Objects.hashCode(element);
        return hash;
    }

    protected void removeRange(int from, int to) {
        ListIterator<E> cursor = listIterator(from);
        for (int left = to - from; left > 0; left--) {
            cursor.next();
            cursor.remove();
        }
    }

    /** Checks a position between elements, which may equal the size. */
    static void checkPosition(int index, int size) {
        if (index < 0 || index > size) throw badPosition(index, size);
    }

    static IndexOutOfBoundsException badPosition(int index, int size) {
        return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }

    final void checkUnchanged(int version) {
        if (modCount != version) throw new ConcurrentModificationException();
    }

    private final class Cursor implements ListIterator<E> {
        private int position;
        private int returned = -1;
        private int version = modCount;

        Cursor(int position) {
            this.position = position;
        }

        public boolean hasNext() {
            return position != size();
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
            E element = fetch(position);
            position++;
            return element;
        }

        public E previous() {
            E element = fetch(position - 1);
            position--;
            return element;
        }

        private E fetch(int index) {
            checkUnchanged(version);
            try {
                E element = get(index);
                returned = index;
                return element;
            } catch (IndexOutOfBoundsException end) {
                throw new NoSuchElementException();
            }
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
            AbstractList.this.remove(target());
            resumeAt(returned);
        }

        public void set(E element) {
            AbstractList.this.set(target(), element);
            version = modCount;
        }

        public void add(E element) {
            checkUnchanged(version);
            AbstractList.this.add(position, element);
            resumeAt(position + 1);
        }
    }
}
