package java.util.stream;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

public interface IntStream extends BaseStream<Integer, IntStream> {
    IntStream filter(IntPredicate test);
    IntStream map(IntUnaryOperator mapper);
    <U> Stream<U> mapToObj(IntFunction<? extends U> mapper);
    LongStream mapToLong(IntToLongFunction mapper);
    DoubleStream mapToDouble(IntToDoubleFunction mapper);
    DoubleStream asDoubleStream();
    LongStream asLongStream();
    IntStream flatMap(IntFunction<? extends IntStream> mapper);
    IntStream distinct();
    IntStream sorted();
    IntStream peek(IntConsumer action);
    IntStream limit(long count);
    IntStream skip(long count);
    void forEach(IntConsumer action);
    void forEachOrdered(IntConsumer action);
    int[] toArray();
    int reduce(int identity, IntBinaryOperator operator);
    OptionalInt reduce(IntBinaryOperator operator);
    <R> R collect(Supplier<R> supplier, ObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner);
    int sum();
    OptionalInt min();
    OptionalInt max();
    long count();
    OptionalDouble average();
    IntSummaryStatistics summaryStatistics();
    boolean anyMatch(IntPredicate test);
    boolean allMatch(IntPredicate test);
    boolean noneMatch(IntPredicate test);
    OptionalInt findFirst();
    OptionalInt findAny();
    Stream<Integer> boxed();
    IntStream sequential();
    IntStream parallel();
    PrimitiveIterator.OfInt iterator();
    Spliterator.OfInt spliterator();

    default IntStream mapMulti(IntMapMultiConsumer mapper) {
        return flatMap(value -> {
            Builder results = builder();
            mapper.accept(value, results);
            return results.build();
        });
    }

    default IntStream takeWhile(IntPredicate test) {
        return StreamSupport.intStream(spliterator(), isParallel()).onClose(this::close).takeWhile(test);
    }

    default IntStream dropWhile(IntPredicate test) {
        boolean[] passing = {false};
        return filter(value -> passing[0] || (passing[0] = !test.test(value)));
    }

    static IntStream empty() {
        return of();
    }

    static IntStream of(int value) {
        return of(new int[] {value});
    }

    static IntStream of(int... values) {
        return Arrays.stream(values);
    }

    static IntStream iterate(int seed, IntUnaryOperator next) {
        return iterate(seed, value -> true, next);
    }

    static IntStream iterate(int seed, IntPredicate test, IntUnaryOperator next) {
        Objects.requireNonNull(next);
        return generate(new IntSupplier() {
            private int current = seed;
            private boolean started;

            public int getAsInt() {
                if (started) current = next.applyAsInt(current);
                started = true;
                return current;
            }
        }).takeWhile(test);
    }

    static IntStream generate(IntSupplier supplier) {
        Objects.requireNonNull(supplier);
        return new IntPipeline(new Pipeline.Shared(false), sink -> () -> {
            sink.accept(supplier.getAsInt());
            return true;
        });
    }

    static IntStream range(int from, int to) {
        return from < to ? rangeClosed(from, to - 1) : empty();
    }

    static IntStream rangeClosed(int from, int last) {
        return new IntPipeline(new Pipeline.Shared(false), sink -> new Flow.Pump() {
            private int next = from;
            private boolean spent = from > last;

            public boolean step() {
                if (spent) return false;
                spent = next == last;
                sink.accept(next++);
                return true;
            }
            public void drain() {
                if (spent) return;
                for (int value = next; value < last; value++) sink.accept(value);
                next = last;
                step();
            }
        });
    }

    static IntStream concat(IntStream first, IntStream second) {
        return new IntPipeline(
                new Pipeline.Shared(first, second), IntPipeline.flowOf(first).followedBy(IntPipeline.flowOf(second)));
    }

    static Builder builder() {
        return new IntPipeline.Buffer();
    }

    interface Builder extends IntConsumer {
        void accept(int value);
        IntStream build();

        default Builder add(int value) {
            accept(value);
            return this;
        }
    }
    @FunctionalInterface
    interface IntMapMultiConsumer {
        void accept(int value, IntConsumer results);
    }
}
