package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import seaglass.NavigableKeys;
import seaglass.SerialForms;

public class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {
    private static final long serialVersionUID = -2479143000061671589L;

    private transient NavigableMap<E, Object> map;
    private transient NavigableSet<E> keys;

    private TreeSet(NavigableMap<E, Object> map) {
        adopt(map);
    }

    public TreeSet() {
        adopt(new TreeMap<>());
    }

    public TreeSet(Comparator<? super E> order) {
        adopt(new TreeMap<>(order));
    }

    public TreeSet(Collection<? extends E> other) {
        this();
        addAll(other);
    }

    public TreeSet(SortedSet<E> other) {
        this(other.comparator());
        addAll(other);
    }

    private void adopt(NavigableMap<E, Object> backing) {
        map = backing;
        keys = new NavigableKeys<>(backing, Boolean.TRUE);
    }

    public Object clone() {
        try {
            TreeSet<E> copy = (TreeSet<E>) super.clone();
            copy.adopt(new TreeMap<>(map));
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public int size() {
        return keys.size();
    }

    public boolean isEmpty() {
        return keys.isEmpty();
    }

    public boolean contains(Object element) {
        return keys.contains(element);
    }

    public Iterator<E> iterator() {
        return keys.iterator();
    }

    public boolean add(E element) {
        return keys.add(element);
    }

    public boolean remove(Object element) {
        return keys.remove(element);
    }

    public void clear() {
        keys.clear();
    }

    public Comparator<? super E> comparator() {
        return keys.comparator();
    }

    public E first() {
        return keys.first();
    }

    public E last() {
        return keys.last();
    }

    public E lower(E element) {
        return keys.lower(element);
    }

    public E floor(E element) {
        return keys.floor(element);
    }

    public E ceiling(E element) {
        return keys.ceiling(element);
    }

    public E higher(E element) {
        return keys.higher(element);
    }

    public E pollFirst() {
        return keys.pollFirst();
    }

    public E pollLast() {
        return keys.pollLast();
    }

    public Iterator<E> descendingIterator() {
        return keys.descendingIterator();
    }

    public NavigableSet<E> descendingSet() {
        return new TreeSet<>(map.descendingMap());
    }

    public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return new TreeSet<>(map.subMap(from, fromInclusive, to, toInclusive));
    }

    public NavigableSet<E> headSet(E to, boolean inclusive) {
        return new TreeSet<>(map.headMap(to, inclusive));
    }

    public NavigableSet<E> tailSet(E from, boolean inclusive) {
        return new TreeSet<>(map.tailMap(from, inclusive));
    }

    public SortedSet<E> subSet(E from, E to) {
        return subSet(from, true, to, false);
    }

    public SortedSet<E> headSet(E to) {
        return headSet(to, false);
    }

    public SortedSet<E> tailSet(E from) {
        return tailSet(from, true);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(comparator());
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        adopt(new TreeMap<>((Comparator<? super E>) in.readObject()));
        List<E> elements = new ArrayList<>();
        SerialForms.<E>readElements(in, elements::add);
        addAll(elements);
    }
}
