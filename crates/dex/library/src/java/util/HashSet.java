package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import seaglass.SerialForms;

public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -5024744406713321676L;
    /** Its values are all null. */
    private transient HashMap<E, Object> map;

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

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(map.table == null ? 16 : map.table.length);
        out.writeFloat(0.75f);
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        int capacity = Math.min(in.readInt(), 1 << 16);
        map = this instanceof LinkedHashSet ? new LinkedHashMap<>(capacity, in.readFloat())
                                            : new HashMap<>(capacity, in.readFloat());
        SerialForms.readElements(in, (E element) -> map.put(element, null));
    }
}
