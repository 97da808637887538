package java.util.concurrent;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

public class CopyOnWriteArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    /** Never changed once it is here. */
    private volatile ArrayList<E> snapshot;
    private transient Object lock = new Object();

    public CopyOnWriteArrayList() {
        snapshot = new ArrayList<>();
    }

    public CopyOnWriteArrayList(Collection<? extends E> other) {
        snapshot = new ArrayList<>(other);
    }

    public CopyOnWriteArrayList(E[] elements) {
        this(Arrays.asList(elements));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        lock = new Object();
    }

    private <R> R edit(Function<ArrayList<E>, R> change) {
        synchronized (lock) {
            ArrayList<E> copy = new ArrayList<>(snapshot);
            R result = change.apply(copy);
            snapshot = copy;
            return result;
        }
    }

    private void apply(Consumer<ArrayList<E>> change) {
        edit(list -> {
            change.accept(list);
            return null;
        });
    }

    public int size() {
        return snapshot.size();
    }

    public E get(int index) {
        ArrayList<E> list = snapshot;
        if (index < 0 || index >= list.size())
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + list.size());
        return list.get(index);
    }

    public int indexOf(E wanted, int from) {
        List<E> all = snapshot;
        int found = from >= all.size() ? -1 : all.subList(from, all.size()).indexOf(wanted);
        return found < 0 ? -1 : from + found;
    }

    public int lastIndexOf(E wanted, int last) {
        return snapshot.subList(0, Math.max(last + 1, 0)).lastIndexOf(wanted);
    }

    public int indexOf(Object wanted) {
        return snapshot.indexOf(wanted);
    }

    public int lastIndexOf(Object wanted) {
        return snapshot.lastIndexOf(wanted);
    }

    public Object[] toArray() {
        return snapshot.toArray();
    }

    public Iterator<E> iterator() {
        return listIterator(0);
    }

    public ListIterator<E> listIterator(int index) {
        return Collections.unmodifiableList(snapshot).listIterator(index);
    }

    public E set(int index, E element) {
        return edit(list -> list.set(index, element));
    }

    public boolean add(E element) {
        return edit(list -> list.add(element));
    }

    public void add(int index, E element) {
        apply(list -> list.add(index, element));
    }

    public boolean addAll(Collection<? extends E> other) {
        return edit(list -> list.addAll(other));
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        return edit(list -> list.addAll(index, other));
    }

    public boolean addIfAbsent(E element) {
        return !contains(element) && edit(list -> !list.contains(element) && list.add(element));
    }

    public int addAllAbsent(Collection<? extends E> other) {
        return edit(list -> {
            int before = list.size();
            for (E element : other) {
                if (!list.contains(element)) list.add(element);
            }
            return list.size() - before;
        });
    }

    public E remove(int index) {
        return edit(list -> list.remove(index));
    }

    public boolean remove(Object element) {
        return edit(list -> list.remove(element));
    }

    public boolean removeAll(Collection<?> other) {
        return edit(list -> list.removeAll(other));
    }

    public boolean retainAll(Collection<?> other) {
        return edit(list -> list.retainAll(other));
    }

    public boolean removeIf(Predicate<? super E> filter) {
        return edit(list -> list.removeIf(filter));
    }

    protected void removeRange(int from, int to) {
        apply(list -> list.subList(from, to).clear());
    }

    public void replaceAll(UnaryOperator<E> operator) {
        apply(list -> list.replaceAll(operator));
    }

    public void sort(Comparator<? super E> order) {
        apply(list -> list.sort(order));
    }

    public void clear() {
        apply(ArrayList::clear);
    }

    public Object clone() {
        try {
            CopyOnWriteArrayList<E> copy = (CopyOnWriteArrayList<E>) super.clone();
            copy.lock = new Object();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
