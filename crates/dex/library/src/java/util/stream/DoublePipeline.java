package java.util.stream;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.NoSuchElementException;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

final class DoublePipeline extends Pipeline<Double, DoubleConsumer, DoubleStream> implements DoubleStream {
    static final class Buffer implements Builder {
        double[] values = new double[8];
        int size;
        private boolean built;

        public void accept(double value) {
            if (built) throw new IllegalStateException();
            if (size == values.length) values = Arrays.copyOf(values, size * 2);
            values[size++] = value;
        }

        public DoubleStream build() {
            if (built) throw new IllegalStateException();
            built = true;
            return Arrays.stream(values, 0, size);
        }
    }

    /** A variable that a lambda can assign. */
    private static final class Cell {
        double value;
        boolean full;
    }

    DoublePipeline(Shared shared, Flow<DoubleConsumer> flow) {
        super(shared, flow);
    }

    static Flow<DoubleConsumer> flowOf(DoubleStream stream) {
        return stream instanceof DoublePipeline own ? own.take() : Flow.ofPrimitives(stream.spliterator());
    }

    static void enter(Flow.Nest<DoubleConsumer> nest, DoubleStream inner) {
        if (inner != null) nest.enter(inner, flowOf(inner));
    }

    private DoubleStream then(Flow<DoubleConsumer> flow) {
        return new DoublePipeline(shared, flow);
    }

    public DoubleStream filter(DoublePredicate test) {
        return then(take(test).through(sink -> value -> {
            if (test.test(value)) sink.accept(value);
        }));
    }

    public DoubleStream map(DoubleUnaryOperator mapper) {
        return then(take(mapper).through(sink -> value -> sink.accept(mapper.applyAsDouble(value))));
    }

    public <U> Stream<U> mapToObj(DoubleFunction<? extends U> mapper) {
        return new ObjectPipeline<U>(shared, take(mapper).through(sink -> value -> sink.accept(mapper.apply(value))));
    }

    public IntStream mapToInt(DoubleToIntFunction mapper) {
        return new IntPipeline(shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsInt(value))));
    }

    public LongStream mapToLong(DoubleToLongFunction mapper) {
        return new LongPipeline(shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsLong(value))));
    }

    public double sum() {
        return summaryStatistics().getSum();
    }

    public Stream<Double> boxed() {
        return mapToObj(Double::valueOf);
    }

    public DoubleStream flatMap(DoubleFunction<? extends DoubleStream> mapper) {
        return then(take(mapper).flattened(nest -> value -> enter(nest, mapper.apply(value))));
    }

    public DoubleStream distinct() {
        return filter(new HashSet<Double>()::add);
    }

    public DoubleStream sorted() {
        DoubleStream unsorted = then(take());
        return then(Flow.deferred(() -> {
            double[] all = unsorted.toArray();
            Arrays.sort(all);
            return Flow.ofPrimitives(Arrays.spliterator(all));
        }));
    }

    public DoubleStream peek(DoubleConsumer action) {
        return then(take(action).through(action::andThen));
    }

    public DoubleStream limit(long count) {
        checkCount(count);
        return then(take().gated((sink, gate) -> {
            gate.closed = count == 0;
            return value -> {
                if (gate.closed) return;
                gate.closed = ++gate.count == count;
                sink.accept(value);
            };
        }));
    }

    public DoubleStream skip(long count) {
        checkCount(count);
        long[] seen = {0};
        return filter(value -> seen[0]++ >= count);
    }

    public DoubleStream takeWhile(DoublePredicate test) {
        return then(take(test).gated((sink, gate) -> value -> {
            gate.closed = gate.closed || !test.test(value);
            if (!gate.closed) sink.accept(value);
        }));
    }

    public void forEach(DoubleConsumer action) {
        take(action).open(action).drain();
    }

    public void forEachOrdered(DoubleConsumer action) {
        forEach(action);
    }

    public double[] toArray() {
        Buffer all = new Buffer();
        forEach(all);
        return Arrays.copyOf(all.values, all.size);
    }

    public double reduce(double identity, DoubleBinaryOperator operator) {
        Cell result = new Cell();
        result.value = identity;
        forEach(value -> result.value = operator.applyAsDouble(result.value, value));
        return result.value;
    }

    public OptionalDouble reduce(DoubleBinaryOperator operator) {
        Cell result = new Cell();
        forEach(value -> {
            result.value = result.full ? operator.applyAsDouble(result.value, value) : value;
            result.full = true;
        });
        return result.full ? OptionalDouble.of(result.value) : OptionalDouble.empty();
    }

    public <R> R collect(Supplier<R> supplier, ObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        forEach(value -> accumulator.accept(result, value));
        return result;
    }

    public OptionalDouble min() {
        return reduce(Math::min);
    }

    public OptionalDouble max() {
        return reduce(Math::max);
    }

    public long count() {
        long[] count = {0};
        forEach(value -> count[0]++);
        return count[0];
    }

    public OptionalDouble average() {
        DoubleSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    public DoubleSummaryStatistics summaryStatistics() {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        forEach(all);
        return all;
    }

    public boolean anyMatch(DoublePredicate test) {
        return take(test).runUntil(gate -> value -> gate.closed = gate.closed || test.test(value));
    }

    public boolean allMatch(DoublePredicate test) {
        return !anyMatch(test.negate());
    }

    public boolean noneMatch(DoublePredicate test) {
        return !anyMatch(test);
    }

    public OptionalDouble findFirst() {
        return limit(1).min();
    }

    public OptionalDouble findAny() {
        return findFirst();
    }

    public Spliterator.OfDouble spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
    }

    public PrimitiveIterator.OfDouble iterator() {
        Buffer ready = new Buffer();
        Flow.Pump pump = take().open(ready);
        return new PrimitiveIterator.OfDouble() {
            private int next;

            public boolean hasNext() {
                if (next == ready.size) next = ready.size = 0;
                while (ready.size == 0 && pump.step()) continue;
                return ready.size > 0;
            }
            public double nextDouble() {
                if (!hasNext()) throw new NoSuchElementException();
                return ready.values[next++];
            }
        };
    }
}
