package seaglass;

import java.util.Iterator;
import java.util.Map;

/** An iterator that converts what another returns, and removes through it. */
public abstract class MappedIterator<T, R> implements Iterator<R> {
    private final Iterator<? extends T> source;

    protected MappedIterator(Iterator<? extends T> source) {
        this.source = source;
    }

    protected abstract R convert(T element);

    public boolean hasNext() {
        return source.hasNext();
    }

    public R next() {
        return convert(source.next());
    }

    public void remove() {
        source.remove();
    }

    public static <K, V> Iterator<K> keys(Map<K, V> map) {
        return new MappedIterator<Map.Entry<K, V>, K>(map.entrySet().iterator()) {
            protected K convert(Map.Entry<K, V> entry) {
                return entry.getKey();
            }
        };
    }

    public static <K, V> Iterator<V> values(Map<K, V> map) {
        return new MappedIterator<Map.Entry<K, V>, V>(map.entrySet().iterator()) {
            protected V convert(Map.Entry<K, V> entry) {
                return entry.getValue();
            }
        };
    }
}
