package java.util.stream;

import java.util.Arrays;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.NoSuchElementException;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

final class IntPipeline extends Pipeline<Integer, IntConsumer, IntStream> implements IntStream {
    static final class Buffer implements Builder {
        int[] values = new int[8];
        int size;
        private boolean built;

        public void accept(int value) {
            if (built) throw new IllegalStateException();
            if (size == values.length) values = Arrays.copyOf(values, size * 2);
            values[size++] = value;
        }

        public IntStream build() {
            if (built) throw new IllegalStateException();
            built = true;
            return Arrays.stream(values, 0, size);
        }
    }

    /** A variable that a lambda can assign. */
    private static final class Cell {
        int value;
        boolean full;
    }

    IntPipeline(Shared shared, Flow<IntConsumer> flow) {
        super(shared, flow);
    }

    static Flow<IntConsumer> flowOf(IntStream stream) {
        return stream instanceof IntPipeline own ? own.take() : Flow.ofPrimitives(stream.spliterator());
    }

    static void enter(Flow.Nest<IntConsumer> nest, IntStream inner) {
        if (inner != null) nest.enter(inner, flowOf(inner));
    }

    private IntStream then(Flow<IntConsumer> flow) {
        return new IntPipeline(shared, flow);
    }

    public IntStream filter(IntPredicate test) {
        return then(take(test).through(sink -> value -> {
            if (test.test(value)) sink.accept(value);
        }));
    }

    public IntStream map(IntUnaryOperator mapper) {
        return then(take(mapper).through(sink -> value -> sink.accept(mapper.applyAsInt(value))));
    }

    public <U> Stream<U> mapToObj(IntFunction<? extends U> mapper) {
        return new ObjectPipeline<U>(shared, take(mapper).through(sink -> value -> sink.accept(mapper.apply(value))));
    }

    public LongStream mapToLong(IntToLongFunction mapper) {
        return new LongPipeline(shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsLong(value))));
    }

    public DoubleStream mapToDouble(IntToDoubleFunction mapper) {
        return new DoublePipeline(
                shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsDouble(value))));
    }

    public DoubleStream asDoubleStream() {
        return mapToDouble(value -> value);
    }

    public int sum() {
        return reduce(0, Integer::sum);
    }

    public LongStream asLongStream() {
        return mapToLong(value -> value);
    }

    public Stream<Integer> boxed() {
        return mapToObj(Integer::valueOf);
    }

    public IntStream flatMap(IntFunction<? extends IntStream> mapper) {
        return then(take(mapper).flattened(nest -> value -> enter(nest, mapper.apply(value))));
    }

    public IntStream distinct() {
        return filter(new HashSet<Integer>()::add);
    }

    public IntStream sorted() {
        IntStream unsorted = then(take());
        return then(Flow.deferred(() -> {
            int[] all = unsorted.toArray();
            Arrays.sort(all);
            return Flow.ofPrimitives(Arrays.spliterator(all));
        }));
    }

    public IntStream peek(IntConsumer action) {
        return then(take(action).through(action::andThen));
    }

    public IntStream limit(long count) {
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

    public IntStream skip(long count) {
        checkCount(count);
        long[] seen = {0};
        return filter(value -> seen[0]++ >= count);
    }

    public IntStream takeWhile(IntPredicate test) {
        return then(take(test).gated((sink, gate) -> value -> {
            gate.closed = gate.closed || !test.test(value);
            if (!gate.closed) sink.accept(value);
        }));
    }

    public void forEach(IntConsumer action) {
        take(action).open(action).drain();
    }

    public void forEachOrdered(IntConsumer action) {
        forEach(action);
    }

    public int[] toArray() {
        Buffer all = new Buffer();
        forEach(all);
        return Arrays.copyOf(all.values, all.size);
    }

    public int reduce(int identity, IntBinaryOperator operator) {
        Cell result = new Cell();
        result.value = identity;
        forEach(value -> result.value = operator.applyAsInt(result.value, value));
        return result.value;
    }

    public OptionalInt reduce(IntBinaryOperator operator) {
        Cell result = new Cell();
        forEach(value -> {
            result.value = result.full ? operator.applyAsInt(result.value, value) : value;
            result.full = true;
        });
        return result.full ? OptionalInt.of(result.value) : OptionalInt.empty();
    }

    public <R> R collect(Supplier<R> supplier, ObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        forEach(value -> accumulator.accept(result, value));
        return result;
    }

    public OptionalInt min() {
        return reduce(Math::min);
    }

    public OptionalInt max() {
        return reduce(Math::max);
    }

    public long count() {
        long[] count = {0};
        forEach(value -> count[0]++);
        return count[0];
    }

    public OptionalDouble average() {
        IntSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    public IntSummaryStatistics summaryStatistics() {
        IntSummaryStatistics all = new IntSummaryStatistics();
        forEach(all);
        return all;
    }

    public boolean anyMatch(IntPredicate test) {
        return take(test).runUntil(gate -> value -> gate.closed = gate.closed || test.test(value));
    }

    public boolean allMatch(IntPredicate test) {
        return !anyMatch(test.negate());
    }

    public boolean noneMatch(IntPredicate test) {
        return !anyMatch(test);
    }

    public OptionalInt findFirst() {
        return limit(1).min();
    }

    public OptionalInt findAny() {
        return findFirst();
    }

    public Spliterator.OfInt spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
    }

    public PrimitiveIterator.OfInt iterator() {
        Buffer ready = new Buffer();
        Flow.Pump pump = take().open(ready);
        return new PrimitiveIterator.OfInt() {
            private int next;

            public boolean hasNext() {
                if (next == ready.size) next = ready.size = 0;
                while (ready.size == 0 && pump.step()) continue;
                return ready.size > 0;
            }
            public int nextInt() {
                if (!hasNext()) throw new NoSuchElementException();
                return ready.values[next++];
            }
        };
    }
}
