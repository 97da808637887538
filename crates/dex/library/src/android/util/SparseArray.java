package android.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A map from ints, whose entries are numbered in the order of their keys. */
public class SparseArray<E> implements Cloneable {
    private List<Integer> keys = new ArrayList<>();
    private List<E> values = new ArrayList<>();

    public SparseArray() {}
    public SparseArray(int capacity) {}

    public int size() { return keys.size(); }
    public int indexOfKey(int key) { return Collections.binarySearch(keys, key); }
    public boolean contains(int key) { return indexOfKey(key) >= 0; }
    public int keyAt(int index) { return keys.get(index); }
    public E valueAt(int index) { return values.get(index); }
    public void setValueAt(int index, E value) { values.set(index, value); }
    public E get(int key) { return get(key, null); }
    public E get(int key, E fallback) { return contains(key) ? valueAt(indexOfKey(key)) : fallback; }
    public void set(int key, E value) { put(key, value); }
    public void append(int key, E value) { put(key, value); }
    public void delete(int key) { if (contains(key)) removeAt(indexOfKey(key)); }
    public void remove(int key) { delete(key); }
    public void removeAt(int index) { removeAtRange(index, 1); }
    public void clear() { removeAtRange(0, size()); }

    public int indexOfValue(E value) {
        return IntStream.range(0, size()).filter(index -> valueAt(index) == value).findFirst().orElse(-1);
    }

    public void removeAtRange(int index, int count) {
        int end = Math.min(index + count, size());
        keys.subList(index, end).clear();
        values.subList(index, end).clear();
    }

    public void put(int key, E value) {
        int index = indexOfKey(key);
        if (index >= 0) {
            values.set(index, value);
        } else {
            keys.add(~index, key);
            values.add(~index, value);
        }
    }

    @Override public SparseArray<E> clone() {
        SparseArray<E> copy = new SparseArray<>();
        copy.keys = new ArrayList<>(keys);
        copy.values = new ArrayList<>(values);
        return copy;
    }

    @Override public String toString() {
        return IntStream.range(0, size()).mapToObj(index -> keyAt(index) + "=" + valueAt(index))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
