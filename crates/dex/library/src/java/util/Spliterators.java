package java.util;

import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public final class Spliterators {
    /** How many elements a source that cannot be halved gives away when split. */
    private static final int BATCH = 1024;

    private Spliterators() {}

    private static int sized(int characteristics) {
        return (characteristics & Spliterator.CONCURRENT) != 0 ? characteristics
                                                               : withSubsizes(characteristics | Spliterator.SIZED);
    }

    private static int withSubsizes(int characteristics) {
        return (characteristics & Spliterator.SIZED) == 0 ? characteristics : characteristics | Spliterator.SUBSIZED;
    }

    private static int unsized(int characteristics) {
        return characteristics & ~(Spliterator.SIZED | Spliterator.SUBSIZED);
    }

    private static void checkRange(int length, int from, int to) {
        if (from < 0 || from > to || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }

    /** The comparator of a source that has none of its own. */
    private static <T> Comparator<T> naturalIfSorted(Spliterator<T> source) {
        if (!source.hasCharacteristics(Spliterator.SORTED)) throw new IllegalStateException();
        return null;
    }

    public static <T> Spliterator<T> emptySpliterator() {
        return spliterator(new Object[0], 0);
    }

    public static <T> Spliterator<T> spliterator(Object[] array, int characteristics) {
        return spliterator(array, 0, array.length, characteristics);
    }

    public static <T> Spliterator<T> spliterator(Object[] array, int from, int to, int characteristics) {
        checkRange(array.length, from, to);
        return new OverArray<>(array, from, to, characteristics);
    }

    public static <T> Spliterator<T> spliterator(Collection<? extends T> collection, int characteristics) {
        return new OverIterator<>(Objects.requireNonNull(collection), characteristics);
    }

    public static <T> Spliterator<T> spliterator(Iterator<? extends T> cursor, long size, int characteristics) {
        return new OverIterator<>(cursor, size, sized(characteristics));
    }

    public static <T> Spliterator<T> spliteratorUnknownSize(Iterator<? extends T> cursor, int characteristics) {
        return new OverIterator<>(cursor, Long.MAX_VALUE, unsized(characteristics));
    }

    public static <T> Iterator<T> iterator(Spliterator<? extends T> source) {
        Objects.requireNonNull(source);
        return new Iterator<T>() {
            private boolean ready;
            private T ahead;

            public boolean hasNext() {
                return ready || (ready = source.tryAdvance(element -> ahead = element));
            }
            public T next() {
                if (!hasNext()) throw new NoSuchElementException();
                ready = false;
                return ahead;
            }
        };
    }

    public abstract static class AbstractSpliterator<T> implements Spliterator<T> {
        private final int characteristics;
        long estimate;

        protected AbstractSpliterator(long estimate, int characteristics) {
            this.estimate = estimate;
            this.characteristics = withSubsizes(characteristics);
        }

        public long estimateSize() {
            return estimate;
        }

        public int characteristics() {
            return characteristics;
        }

        public Spliterator<T> trySplit() {
            List<T> batch = new ArrayList<>();
            while (batch.size() < BATCH && tryAdvance(batch::add)) continue;
            if (batch.isEmpty()) return null;
            if (estimate != Long.MAX_VALUE) estimate -= batch.size();
            return spliterator(batch.toArray(), characteristics);
        }
    }

    /** Given a collection, it takes the iterator and size only when first used. */
    static class OverIterator<T> extends AbstractSpliterator<T> {
        private Collection<? extends T> collection;
        private Iterator<? extends T> cursor;

        OverIterator(Collection<? extends T> collection, int characteristics) {
            super(0, sized(characteristics));
            this.collection = collection;
        }

        OverIterator(Iterator<? extends T> cursor, long size, int characteristics) {
            super(size, characteristics);
            this.cursor = Objects.requireNonNull(cursor);
        }

        private Iterator<? extends T> bound() {
            if (cursor == null) {
                estimate = collection.size();
                cursor = collection.iterator();
            }
            return cursor;
        }

        public long estimateSize() {
            bound();
            return estimate;
        }

        public boolean tryAdvance(Consumer<? super T> action) {
            Objects.requireNonNull(action);
            if (!bound().hasNext()) return false;
            action.accept(cursor.next());
            return true;
        }

        public void forEachRemaining(Consumer<? super T> action) {
            bound().forEachRemaining(action);
        }

        public Comparator<? super T> getComparator() {
            return naturalIfSorted(this);
        }
    }

    /** The indices that a spliterator over an array has left. */
    private abstract static class Indices<T> implements Spliterator<T> {
        final int characteristics;
        final int end;
        int next;

        Indices(int from, int to, int characteristics) {
            next = from;
            end = to;
            this.characteristics = withSubsizes(characteristics | SIZED);
        }

        /** Gives up the first half, and returns where that ends. */
        final int halve() {
            return next = (next + end) >>> 1;
        }

        public long estimateSize() {
            return end - next;
        }

        public int characteristics() {
            return characteristics;
        }

        public Comparator<? super T> getComparator() {
            return naturalIfSorted(this);
        }
    }

    private static final class OverArray<T> extends Indices<T> {
        private final Object[] array;

        OverArray(Object[] array, int from, int to, int characteristics) {
            super(from, to, characteristics);
            this.array = array;
        }

        public boolean tryAdvance(Consumer<? super T> action) {
            Objects.requireNonNull(action);
            if (next == end) return false;
            action.accept((T) array[next++]);
            return true;
        }

        public void forEachRemaining(Consumer<? super T> action) {
            Objects.requireNonNull(action);
            while (next < end) action.accept((T) array[next++]);
        }

        public Spliterator<T> trySplit() {
            return end - next < 2 ? null : new OverArray<>(array, next, halve(), characteristics);
        }
    }

    public static Spliterator.OfInt emptyIntSpliterator() {
        return spliterator(new int[0], 0);
    }

    public static Spliterator.OfInt spliterator(int[] array, int characteristics) {
        return spliterator(array, 0, array.length, characteristics);
    }

    public static Spliterator.OfInt spliterator(int[] array, int from, int to, int characteristics) {
        checkRange(array.length, from, to);
        return new OverIntArray(array, from, to, characteristics);
    }

    public static Spliterator.OfInt spliterator(PrimitiveIterator.OfInt cursor, long size, int characteristics) {
        return over(cursor, size, sized(characteristics));
    }

    public static Spliterator.OfInt spliteratorUnknownSize(PrimitiveIterator.OfInt cursor, int characteristics) {
        return over(cursor, Long.MAX_VALUE, unsized(characteristics));
    }

    private static Spliterator.OfInt over(PrimitiveIterator.OfInt cursor, long size, int characteristics) {
        Objects.requireNonNull(cursor);
        return new AbstractIntSpliterator(size, characteristics) {
            public boolean tryAdvance(IntConsumer action) {
                if (!cursor.hasNext()) return false;
                action.accept(cursor.nextInt());
                return true;
            }
            public Comparator<? super Integer> getComparator() {
                return naturalIfSorted(this);
            }
        };
    }

    public static PrimitiveIterator.OfInt iterator(Spliterator.OfInt source) {
        Objects.requireNonNull(source);
        return new PrimitiveIterator.OfInt() {
            private boolean ready;
            private int ahead;

            public boolean hasNext() {
                return ready || (ready = source.tryAdvance((int value) -> ahead = value));
            }
            public int nextInt() {
                if (!hasNext()) throw new NoSuchElementException();
                ready = false;
                return ahead;
            }
        };
    }

    public abstract static class AbstractIntSpliterator implements Spliterator.OfInt {
        private final int characteristics;
        private long estimate;

        protected AbstractIntSpliterator(long estimate, int characteristics) {
            this.estimate = estimate;
            this.characteristics = withSubsizes(characteristics);
        }

        public long estimateSize() {
            return estimate;
        }

        public int characteristics() {
            return characteristics;
        }

        public Spliterator.OfInt trySplit() {
            IntStream.Builder batch = IntStream.builder();
            int count = 0;
            while (count < BATCH && tryAdvance(batch)) count++;
            if (estimate != Long.MAX_VALUE) estimate -= count;
            return count == 0 ? null : spliterator(batch.build().toArray(), characteristics);
        }
    }

    private static final class OverIntArray extends Indices<Integer> implements Spliterator.OfInt {
        private final int[] array;

        OverIntArray(int[] array, int from, int to, int characteristics) {
            super(from, to, characteristics);
            this.array = array;
        }

        public boolean tryAdvance(IntConsumer action) {
            if (next == end) return false;
            action.accept(array[next++]);
            return true;
        }

        public void forEachRemaining(IntConsumer action) {
            while (next < end) action.accept(array[next++]);
        }

        public Spliterator.OfInt trySplit() {
            return end - next < 2 ? null : new OverIntArray(array, next, halve(), characteristics);
        }
    }

    public static Spliterator.OfLong emptyLongSpliterator() {
        return spliterator(new long[0], 0);
    }

    public static Spliterator.OfLong spliterator(long[] array, int characteristics) {
        return spliterator(array, 0, array.length, characteristics);
    }

    public static Spliterator.OfLong spliterator(long[] array, int from, int to, int characteristics) {
        checkRange(array.length, from, to);
        return new OverLongArray(array, from, to, characteristics);
    }

    public static Spliterator.OfLong spliterator(PrimitiveIterator.OfLong cursor, long size, int characteristics) {
        return over(cursor, size, sized(characteristics));
    }

    public static Spliterator.OfLong spliteratorUnknownSize(PrimitiveIterator.OfLong cursor, int characteristics) {
        return over(cursor, Long.MAX_VALUE, unsized(characteristics));
    }

    private static Spliterator.OfLong over(PrimitiveIterator.OfLong cursor, long size, int characteristics) {
        Objects.requireNonNull(cursor);
        return new AbstractLongSpliterator(size, characteristics) {
            public boolean tryAdvance(LongConsumer action) {
                if (!cursor.hasNext()) return false;
                action.accept(cursor.nextLong());
                return true;
            }
            public Comparator<? super Long> getComparator() {
                return naturalIfSorted(this);
            }
        };
    }

    public static PrimitiveIterator.OfLong iterator(Spliterator.OfLong source) {
        Objects.requireNonNull(source);
        return new PrimitiveIterator.OfLong() {
            private boolean ready;
            private long ahead;

            public boolean hasNext() {
                return ready || (ready = source.tryAdvance((long value) -> ahead = value));
            }
            public long nextLong() {
                if (!hasNext()) throw new NoSuchElementException();
                ready = false;
                return ahead;
            }
        };
    }

    public abstract static class AbstractLongSpliterator implements Spliterator.OfLong {
        private final int characteristics;
        private long estimate;

        protected AbstractLongSpliterator(long estimate, int characteristics) {
            this.estimate = estimate;
            this.characteristics = withSubsizes(characteristics);
        }

        public long estimateSize() {
            return estimate;
        }

        public int characteristics() {
            return characteristics;
        }

        public Spliterator.OfLong trySplit() {
            LongStream.Builder batch = LongStream.builder();
            int count = 0;
            while (count < BATCH && tryAdvance(batch)) count++;
            if (estimate != Long.MAX_VALUE) estimate -= count;
            return count == 0 ? null : spliterator(batch.build().toArray(), characteristics);
        }
    }

    private static final class OverLongArray extends Indices<Long> implements Spliterator.OfLong {
        private final long[] array;

        OverLongArray(long[] array, int from, int to, int characteristics) {
            super(from, to, characteristics);
            this.array = array;
        }

        public boolean tryAdvance(LongConsumer action) {
            if (next == end) return false;
            action.accept(array[next++]);
            return true;
        }

        public void forEachRemaining(LongConsumer action) {
            while (next < end) action.accept(array[next++]);
        }

        public Spliterator.OfLong trySplit() {
            return end - next < 2 ? null : new OverLongArray(array, next, halve(), characteristics);
        }
    }

    public static Spliterator.OfDouble emptyDoubleSpliterator() {
        return spliterator(new double[0], 0);
    }

    public static Spliterator.OfDouble spliterator(double[] array, int characteristics) {
        return spliterator(array, 0, array.length, characteristics);
    }

    public static Spliterator.OfDouble spliterator(double[] array, int from, int to, int characteristics) {
        checkRange(array.length, from, to);
        return new OverDoubleArray(array, from, to, characteristics);
    }

    public static Spliterator.OfDouble spliterator(PrimitiveIterator.OfDouble cursor, long size, int characteristics) {
        return over(cursor, size, sized(characteristics));
    }

    public static Spliterator.OfDouble spliteratorUnknownSize(PrimitiveIterator.OfDouble cursor, int characteristics) {
        return over(cursor, Long.MAX_VALUE, unsized(characteristics));
    }

    private static Spliterator.OfDouble over(PrimitiveIterator.OfDouble cursor, long size, int characteristics) {
        Objects.requireNonNull(cursor);
        return new AbstractDoubleSpliterator(size, characteristics) {
            public boolean tryAdvance(DoubleConsumer action) {
                if (!cursor.hasNext()) return false;
                action.accept(cursor.nextDouble());
                return true;
            }
            public Comparator<? super Double> getComparator() {
                return naturalIfSorted(this);
            }
        };
    }

    public static PrimitiveIterator.OfDouble iterator(Spliterator.OfDouble source) {
        Objects.requireNonNull(source);
        return new PrimitiveIterator.OfDouble() {
            private boolean ready;
            private double ahead;

            public boolean hasNext() {
                return ready || (ready = source.tryAdvance((double value) -> ahead = value));
            }
            public double nextDouble() {
                if (!hasNext()) throw new NoSuchElementException();
                ready = false;
                return ahead;
            }
        };
    }

    public abstract static class AbstractDoubleSpliterator implements Spliterator.OfDouble {
        private final int characteristics;
        private long estimate;

        protected AbstractDoubleSpliterator(long estimate, int characteristics) {
            this.estimate = estimate;
            this.characteristics = withSubsizes(characteristics);
        }

        public long estimateSize() {
            return estimate;
        }

        public int characteristics() {
            return characteristics;
        }

        public Spliterator.OfDouble trySplit() {
            DoubleStream.Builder batch = DoubleStream.builder();
            int count = 0;
            while (count < BATCH && tryAdvance(batch)) count++;
            if (estimate != Long.MAX_VALUE) estimate -= count;
            return count == 0 ? null : spliterator(batch.build().toArray(), characteristics);
        }
    }

    private static final class OverDoubleArray extends Indices<Double> implements Spliterator.OfDouble {
        private final double[] array;

        OverDoubleArray(double[] array, int from, int to, int characteristics) {
            super(from, to, characteristics);
            this.array = array;
        }

        public boolean tryAdvance(DoubleConsumer action) {
            if (next == end) return false;
            action.accept(array[next++]);
            return true;
        }

        public void forEachRemaining(DoubleConsumer action) {
            while (next < end) action.accept(array[next++]);
        }

        public Spliterator.OfDouble trySplit() {
            return end - next < 2 ? null : new OverDoubleArray(array, next, halve(), characteristics);
        }
    }
}
