package java.util;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import seaglass.SerialForms;

public class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {
    /** An OddTable, or for Properties a ConcurrentHashMap. */
    private transient Map<K, V> store;

    public Hashtable() {
        this(11, 0.75f);
    }

    public Hashtable(int capacity) {
        this(capacity, 0.75f);
    }

    public Hashtable(int capacity, float loadFactor) {
        store = new OddTable<>(capacity, loadFactor);
    }

    public Hashtable(Map<? extends K, ? extends V> other) {
        this(Math.max(11, 2 * other.size()));
        putAll(other);
    }

    Hashtable(ConcurrentHashMap<K, V> store) {
        this.store = store;
    }

    protected void rehash() {
        if (store instanceof OddTable<K, V> table) table.grow();
    }

    /** Enumerations must not fail when the table changes, so they walk a copy. */
    public synchronized Enumeration<K> keys() {
        return Collections.enumeration(new ArrayList<>(store.keySet()));
    }

    public synchronized Enumeration<V> elements() {
        return Collections.enumeration(new ArrayList<>(store.values()));
    }

    public boolean contains(Object value) {
        return containsValue(value);
    }

    public synchronized Object clone() {
        try {
            Hashtable<K, V> copy = (Hashtable<K, V>) super.clone();
            copy.store =
                    store instanceof OddTable<K, V> table ? (Map<K, V>) table.clone() : new ConcurrentHashMap<>(store);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public synchronized int size() {
        return store.size();
    }

    public synchronized boolean isEmpty() {
        return store.isEmpty();
    }

    public synchronized boolean containsKey(Object key) {
        return store.containsKey(key);
    }

    public synchronized boolean containsValue(Object value) {
        return store.containsValue(Objects.requireNonNull(value));
    }

    public synchronized V get(Object key) {
        return store.get(key);
    }

    public synchronized V getOrDefault(Object key, V fallback) {
        return store.getOrDefault(key, fallback);
    }

    public synchronized void forEach(BiConsumer<? super K, ? super V> action) {
        store.forEach(action);
    }

    public synchronized boolean equals(Object other) {
        return store.equals(other);
    }

    public synchronized int hashCode() {
        return store.hashCode();
    }

    public synchronized String toString() {
        return AbstractMap.describe(this);
    }

    public Set<K> keySet() {
        return new SynchronizedViews.OfSet<>(store.keySet(), this);
    }

    public Collection<V> values() {
        return new SynchronizedViews.OfCollection<>(store.values(), this);
    }

    public Set<Entry<K, V>> entrySet() {
        return new SynchronizedViews.OfSet<>(store.entrySet(), this);
    }

    public synchronized V put(K key, V value) {
        return store.put(key, value);
    }

    public synchronized void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public synchronized V putIfAbsent(K key, V value) {
        return store.putIfAbsent(key, value);
    }

    public synchronized V remove(Object key) {
        return store.remove(key);
    }

    public synchronized boolean remove(Object key, Object value) {
        return store.remove(key, value);
    }

    public synchronized V replace(K key, V value) {
        return store.replace(key, value);
    }

    public synchronized boolean replace(K key, V expected, V value) {
        return store.replace(key, expected, value);
    }

    public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        store.replaceAll(function);
    }

    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return store.computeIfAbsent(key, function);
    }

    public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return store.computeIfPresent(key, function);
    }

    public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return store.compute(key, function);
    }

    public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return store.merge(key, value, function);
    }

    public synchronized void clear() {
        store.clear();
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        store = (Object) this instanceof Properties ? new ConcurrentHashMap<>(8) : new OddTable<>(11, 0.75f);
        SerialForms.<K, V>readEntries(in, store::put);
    }
}
