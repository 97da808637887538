package java.util;

import java.io.Serializable;

public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    /** Its values are all null. */
    private HashMap<E, Object> map;

    HashSet(HashMap<E, Object> map) {
        this.map = map;
    }

    public HashSet() {
        map = new HashMap<>();
    }

    public HashSet(int capacity) {
        map = new HashMap<>(capacity);
    }

    public HashSet(int capacity, float loadFactor) {
        map = new HashMap<>(capacity, loadFactor);
    }

    public HashSet(Collection<? extends E> other) {
        this(Math.max(16, (int) (other.size() / 0.75f) + 1));
        addAll(other);
    }

    public int size() {
        return map.size;
    }

    public boolean isEmpty() {
        return map.size == 0;
    }

    public boolean contains(Object element) {
        return map.find(element) != null;
    }

    public boolean add(E element) {
        int hash = HashMap.hash(element);
        if (map.find(hash, element) != null) return false;
        map.append(hash, element, null);
        return true;
    }

    public boolean remove(Object element) {
        HashMap.Node<E, Object> node = map.find(element);
        if (node != null) map.unlink(node);
        return node != null;
    }

    public void clear() {
        map.clear();
    }

    public Iterator<E> iterator() {
        return new HashMap.KeyCursor<>(map);
    }

    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.DISTINCT | map.ordering());
    }

    public Object clone() {
        try {
            HashSet<E> copy = (HashSet<E>) super.clone();
            copy.map = (HashMap<E, Object>) map.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
