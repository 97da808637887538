package java.util.stream;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

public interface DoubleStream extends BaseStream<Double, DoubleStream> {
    DoubleStream filter(DoublePredicate test);
    DoubleStream map(DoubleUnaryOperator mapper);
    <U> Stream<U> mapToObj(DoubleFunction<? extends U> mapper);
    IntStream mapToInt(DoubleToIntFunction mapper);
    LongStream mapToLong(DoubleToLongFunction mapper);
    DoubleStream flatMap(DoubleFunction<? extends DoubleStream> mapper);
    DoubleStream distinct();
    DoubleStream sorted();
    DoubleStream peek(DoubleConsumer action);
    DoubleStream limit(long count);
    DoubleStream skip(long count);
    void forEach(DoubleConsumer action);
    void forEachOrdered(DoubleConsumer action);
    double[] toArray();
    double reduce(double identity, DoubleBinaryOperator operator);
    OptionalDouble reduce(DoubleBinaryOperator operator);
    <R> R collect(Supplier<R> supplier, ObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner);
    double sum();
    OptionalDouble min();
    OptionalDouble max();
    long count();
    OptionalDouble average();
    DoubleSummaryStatistics summaryStatistics();
    boolean anyMatch(DoublePredicate test);
    boolean allMatch(DoublePredicate test);
    boolean noneMatch(DoublePredicate test);
    OptionalDouble findFirst();
    OptionalDouble findAny();
    Stream<Double> boxed();
    DoubleStream sequential();
    DoubleStream parallel();
    PrimitiveIterator.OfDouble iterator();
    Spliterator.OfDouble spliterator();

    default DoubleStream mapMulti(DoubleMapMultiConsumer mapper) {
        return flatMap(value -> {
            Builder results = builder();
            mapper.accept(value, results);
            return results.build();
        });
    }

    default DoubleStream takeWhile(DoublePredicate test) {
        return StreamSupport.doubleStream(spliterator(), isParallel()).onClose(this::close).takeWhile(test);
    }

    default DoubleStream dropWhile(DoublePredicate test) {
        boolean[] passing = {false};
        return filter(value -> passing[0] || (passing[0] = !test.test(value)));
    }

    static DoubleStream empty() {
        return of();
    }

    static DoubleStream of(double value) {
        return of(new double[] {value});
    }

    static DoubleStream of(double... values) {
        return Arrays.stream(values);
    }

    static DoubleStream iterate(double seed, DoubleUnaryOperator next) {
        return iterate(seed, value -> true, next);
    }

    static DoubleStream iterate(double seed, DoublePredicate test, DoubleUnaryOperator next) {
        Objects.requireNonNull(next);
        return generate(new DoubleSupplier() {
            private double current = seed;
            private boolean started;

            public double getAsDouble() {
                if (started) current = next.applyAsDouble(current);
                started = true;
                return current;
            }
        }).takeWhile(test);
    }

    static DoubleStream generate(DoubleSupplier supplier) {
        Objects.requireNonNull(supplier);
        return new DoublePipeline(new Pipeline.Shared(false), sink -> () -> {
            sink.accept(supplier.getAsDouble());
            return true;
        });
    }

    static DoubleStream concat(DoubleStream first, DoubleStream second) {
        return new DoublePipeline(new Pipeline.Shared(first, second),
                DoublePipeline.flowOf(first).followedBy(DoublePipeline.flowOf(second)));
    }

    static Builder builder() {
        return new DoublePipeline.Buffer();
    }

    interface Builder extends DoubleConsumer {
        void accept(double value);
        DoubleStream build();

        default Builder add(double value) {
            accept(value);
            return this;
        }
    }
    @FunctionalInterface
    interface DoubleMapMultiConsumer {
        void accept(double value, DoubleConsumer results);
    }
}
