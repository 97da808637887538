package java.util.stream;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

public interface LongStream extends BaseStream<Long, LongStream> {
    LongStream filter(LongPredicate test);
    LongStream map(LongUnaryOperator mapper);
    <U> Stream<U> mapToObj(LongFunction<? extends U> mapper);
    IntStream mapToInt(LongToIntFunction mapper);
    DoubleStream mapToDouble(LongToDoubleFunction mapper);
    DoubleStream asDoubleStream();
    LongStream flatMap(LongFunction<? extends LongStream> mapper);
    LongStream distinct();
    LongStream sorted();
    LongStream peek(LongConsumer action);
    LongStream limit(long count);
    LongStream skip(long count);
    void forEach(LongConsumer action);
    void forEachOrdered(LongConsumer action);
    long[] toArray();
    long reduce(long identity, LongBinaryOperator operator);
    OptionalLong reduce(LongBinaryOperator operator);
    <R> R collect(Supplier<R> supplier, ObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner);
    long sum();
    OptionalLong min();
    OptionalLong max();
    long count();
    OptionalDouble average();
    LongSummaryStatistics summaryStatistics();
    boolean anyMatch(LongPredicate test);
    boolean allMatch(LongPredicate test);
    boolean noneMatch(LongPredicate test);
    OptionalLong findFirst();
    OptionalLong findAny();
    Stream<Long> boxed();
    LongStream sequential();
    LongStream parallel();
    PrimitiveIterator.OfLong iterator();
    Spliterator.OfLong spliterator();

    default LongStream mapMulti(LongMapMultiConsumer mapper) {
        return flatMap(value -> {
            Builder results = builder();
            mapper.accept(value, results);
            return results.build();
        });
    }

    default LongStream takeWhile(LongPredicate test) {
        return StreamSupport.longStream(spliterator(), isParallel()).onClose(this::close).takeWhile(test);
    }

    default LongStream dropWhile(LongPredicate test) {
        boolean[] passing = {false};
        return filter(value -> passing[0] || (passing[0] = !test.test(value)));
    }

    static LongStream empty() {
        return of();
    }

    static LongStream of(long value) {
        return of(new long[] {value});
    }

    static LongStream of(long... values) {
        return Arrays.stream(values);
    }

    static LongStream iterate(long seed, LongUnaryOperator next) {
        return iterate(seed, value -> true, next);
    }

    static LongStream iterate(long seed, LongPredicate test, LongUnaryOperator next) {
        Objects.requireNonNull(next);
        return generate(new LongSupplier() {
            private long current = seed;
            private boolean started;

            public long getAsLong() {
                if (started) current = next.applyAsLong(current);
                started = true;
                return current;
            }
        }).takeWhile(test);
    }

    static LongStream generate(LongSupplier supplier) {
        Objects.requireNonNull(supplier);
        return new LongPipeline(new Pipeline.Shared(false), sink -> () -> {
            sink.accept(supplier.getAsLong());
            return true;
        });
    }

    static LongStream range(long from, long to) {
        return from < to ? rangeClosed(from, to - 1) : empty();
    }

    static LongStream rangeClosed(long from, long last) {
        return new LongPipeline(new Pipeline.Shared(false), sink -> new Flow.Pump() {
            private long next = from;
            private boolean spent = from > last;

            public boolean step() {
                if (spent) return false;
                spent = next == last;
                sink.accept(next++);
                return true;
            }
            public void drain() {
                if (spent) return;
                for (long value = next; value < last; value++) sink.accept(value);
                next = last;
                step();
            }
        });
    }

    static LongStream concat(LongStream first, LongStream second) {
        return new LongPipeline(
                new Pipeline.Shared(first, second), LongPipeline.flowOf(first).followedBy(LongPipeline.flowOf(second)));
    }

    static Builder builder() {
        return new LongPipeline.Buffer();
    }

    interface Builder extends LongConsumer {
        void accept(long value);
        LongStream build();

        default Builder add(long value) {
            accept(value);
            return this;
        }
    }
    @FunctionalInterface
    interface LongMapMultiConsumer {
        void accept(long value, LongConsumer results);
    }
}
