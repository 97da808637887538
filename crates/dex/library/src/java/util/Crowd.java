package java.util;

/**
 * An index of the nodes far down a hash map's chains, so that strings and numbers whose hashes collide are still found
 * in logarithmic time. Longs that pack two coordinates are such keys.
 *
 * <p>A new node joins a long chain right behind its first {@code FRONT} nodes, and is indexed. No other change moves a
 * node backwards, so a key that has an order is either among the first nodes or in the index.
 */
final class Crowd<K, V> {
    static final int FRONT = 16;

    private final TreeMap<Object, HashMap.Node<K, V>> nodes = new TreeMap<>(Crowd::compare);

    private static boolean hasOrder(Object key) {
        return key instanceof String || key instanceof Long || key instanceof Integer || key instanceof Double;
    }

    private static int compare(Object a, Object b) {
        if (a.getClass() != b.getClass()) return a.getClass().getName().compareTo(b.getClass().getName());
        return ((Comparable<Object>) a).compareTo(b);
    }

    /** The last node of a chain's front, or null if the chain is shorter. */
    static <K, V> HashMap.Node<K, V> endOfFront(HashMap.Node<K, V> chain) {
        for (int count = 1; count < FRONT && chain != null; count++) chain = chain.next;
        return chain;
    }

    HashMap.Node<K, V> find(HashMap.Node<K, V> chain, int hash, Object key) {
        for (int count = 0; chain != null; chain = chain.next) {
            if (count++ == FRONT && hasOrder(key)) return nodes.get(key);
            if (chain.hash == hash && Objects.equals(key, chain.key)) return chain;
        }
        return null;
    }

    void insertBehind(HashMap.Node<K, V> before, HashMap.Node<K, V> node) {
        node.next = before.next;
        before.next = node;
        if (hasOrder(node.key)) nodes.put(node.key, node);
    }

    void forget(Object key) {
        if (hasOrder(key)) nodes.remove(key);
    }
}
