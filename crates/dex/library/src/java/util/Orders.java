package java.util;

import java.io.Serializable;

/** The comparators that the library hands out. Throughout the package, a null comparator means the natural order. */
final class Orders {
    private Orders() {}

    static <T> int compare(Comparator<? super T> order, T a, T b) {
        return order == null ? ((Comparable<T>) a).compareTo(b) : order.compare(a, b);
    }

    static <T> Comparator<T> withNulls(int sign, Comparator<? super T> order) {
        return (a, b) -> {
            if (a == null) return b == null ? 0 : sign;
            if (b == null) return -sign;
            return order == null ? 0 : order.compare(a, b);
        };
    }

    static final class Natural implements Comparator<Object>, Serializable {
        static final Comparator<?> INSTANCE = new Natural();

        public int compare(Object a, Object b) {
            return ((Comparable<Object>) a).compareTo(b);
        }

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static final class Reversed<T> implements Comparator<T>, Serializable {
        static final Comparator<?> NATURAL = new Reversed<>(Natural.INSTANCE);
        final Comparator<T> forward;

        Reversed(Comparator<T> forward) {
            this.forward = forward;
        }

        public int compare(T a, T b) {
            return forward.compare(b, a);
        }

        public boolean equals(Object other) {
            return other instanceof Reversed<?> that && forward.equals(that.forward);
        }

        public int hashCode() {
            return ~forward.hashCode();
        }
    }
}
