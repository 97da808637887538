package java.util;

import java.io.Serializable;

/** A bit for each ordinal. */
public abstract class EnumSet<E extends Enum<E>> extends AbstractSet<E> implements Cloneable, Serializable {
    final Class<E> type;
    final E[] universe;
    private BitSet members;

    private static final class Concrete<E extends Enum<E>> extends EnumSet<E> {
        Concrete(Class<E> type) {
            super(type);
        }
    }

    EnumSet(Class<E> type) {
        this.type = type;
        universe = type.getEnumConstants();
        if (universe == null) throw new ClassCastException(type + " not an enum");
        members = new BitSet(universe.length);
    }

    public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
        return new Concrete<>(type);
    }

    public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
        return complementOf(noneOf(type));
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> other) {
        return other.clone();
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> other) {
        if (other instanceof EnumSet<E> set) return set.clone();
        if (other.isEmpty()) throw new IllegalArgumentException("Collection is empty");
        EnumSet<E> set = of(other.iterator().next());
        set.addAll(other);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> other) {
        EnumSet<E> set = other.clone();
        set.members.flip(0, set.universe.length);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
        if (from.compareTo(to) > 0) throw new IllegalArgumentException(from + " > " + to);
        EnumSet<E> set = of(from);
        set.members.set(from.ordinal(), to.ordinal() + 1);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> of(E e1) {
        return noneOf(e1.getDeclaringClass()).with(e1);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E e1, E e2) {
        return of(e1).with(e2);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E e1, E e2, E e3) {
        return of(e1, e2).with(e3);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E e1, E e2, E e3, E e4) {
        return of(e1, e2, e3).with(e4);
    }

    public static <E extends Enum<E>> EnumSet<E> of(E e1, E e2, E e3, E e4, E e5) {
        return of(e1, e2, e3, e4).with(e5);
    }

    @SafeVarargs
    public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
        EnumSet<E> set = of(first);
        for (E element : rest) set.add(element);
        return set;
    }

    private EnumSet<E> with(E element) {
        add(element);
        return this;
    }

    public int size() {
        return members.cardinality();
    }

    public boolean contains(Object element) {
        return type.isInstance(element) && members.get(((E) element).ordinal());
    }

    public boolean add(E element) {
        int ordinal = element.ordinal();
        if (!type.isInstance(element)) throw new ClassCastException(element.getClass() + " != " + type);
        boolean absent = !members.get(ordinal);
        members.set(ordinal);
        return absent;
    }

    public boolean remove(Object element) {
        boolean present = contains(element);
        if (present) members.clear(((E) element).ordinal());
        return present;
    }

    public void clear() {
        members.clear();
    }

    public EnumSet<E> clone() {
        try {
            EnumSet<E> copy = (EnumSet<E>) super.clone();
            copy.members = (BitSet) members.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            private int ahead = members.nextSetBit(0);
            private int returned = -1;

            public boolean hasNext() {
                return ahead >= 0;
            }
            public E next() {
                if (ahead < 0) throw new NoSuchElementException();
                returned = ahead;
                ahead = members.nextSetBit(ahead + 1);
                return universe[returned];
            }
            public void remove() {
                if (returned < 0) throw new IllegalStateException();
                members.clear(returned);
                returned = -1;
            }
        };
    }
}
