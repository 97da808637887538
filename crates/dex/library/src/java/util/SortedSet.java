package java.util;

public interface SortedSet<E> extends Set<E> {
    Comparator<? super E> comparator();
    SortedSet<E> subSet(E from, E to);
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);
    E first();
    E last();

    default Spliterator<E> spliterator() {
        return new Spliterators.OverIterator<E>(this, Spliterator.DISTINCT | Spliterator.SORTED | Spliterator.ORDERED) {
            public Comparator<? super E> getComparator() {
                return comparator();
            }
        };
    }
}
