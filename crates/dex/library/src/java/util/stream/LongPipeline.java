package java.util.stream;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.NoSuchElementException;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

final class LongPipeline extends Pipeline<Long, LongConsumer, LongStream> implements LongStream {
    static final class Buffer implements Builder {
        long[] values = new long[8];
        int size;
        private boolean built;

        public void accept(long value) {
            if (built) throw new IllegalStateException();
            if (size == values.length) values = Arrays.copyOf(values, size * 2);
            values[size++] = value;
        }

        public LongStream build() {
            if (built) throw new IllegalStateException();
            built = true;
            return Arrays.stream(values, 0, size);
        }
    }

    /** A variable that a lambda can assign. */
    private static final class Cell {
        long value;
        boolean full;
    }

    LongPipeline(Shared shared, Flow<LongConsumer> flow) {
        super(shared, flow);
    }

    static Flow<LongConsumer> flowOf(LongStream stream) {
        return stream instanceof LongPipeline own ? own.take() : Flow.ofPrimitives(stream.spliterator());
    }

    static void enter(Flow.Nest<LongConsumer> nest, LongStream inner) {
        if (inner != null) nest.enter(inner, flowOf(inner));
    }

    private LongStream then(Flow<LongConsumer> flow) {
        return new LongPipeline(shared, flow);
    }

    public LongStream filter(LongPredicate test) {
        return then(take(test).through(sink -> value -> {
            if (test.test(value)) sink.accept(value);
        }));
    }

    public LongStream map(LongUnaryOperator mapper) {
        return then(take(mapper).through(sink -> value -> sink.accept(mapper.applyAsLong(value))));
    }

    public <U> Stream<U> mapToObj(LongFunction<? extends U> mapper) {
        return new ObjectPipeline<U>(shared, take(mapper).through(sink -> value -> sink.accept(mapper.apply(value))));
    }

    public IntStream mapToInt(LongToIntFunction mapper) {
        return new IntPipeline(shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsInt(value))));
    }

    public DoubleStream mapToDouble(LongToDoubleFunction mapper) {
        return new DoublePipeline(
                shared, take(mapper).through(sink -> value -> sink.accept(mapper.applyAsDouble(value))));
    }

    public DoubleStream asDoubleStream() {
        return mapToDouble(value -> value);
    }

    public long sum() {
        return reduce(0, Long::sum);
    }

    public Stream<Long> boxed() {
        return mapToObj(Long::valueOf);
    }

    public LongStream flatMap(LongFunction<? extends LongStream> mapper) {
        return then(take(mapper).flattened(nest -> value -> enter(nest, mapper.apply(value))));
    }

    public LongStream distinct() {
        return filter(new HashSet<Long>()::add);
    }

    public LongStream sorted() {
        LongStream unsorted = then(take());
        return then(Flow.deferred(() -> {
            long[] all = unsorted.toArray();
            Arrays.sort(all);
            return Flow.ofPrimitives(Arrays.spliterator(all));
        }));
    }

    public LongStream peek(LongConsumer action) {
        return then(take(action).through(action::andThen));
    }

    public LongStream limit(long count) {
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

    public LongStream skip(long count) {
        checkCount(count);
        long[] seen = {0};
        return filter(value -> seen[0]++ >= count);
    }

    public LongStream takeWhile(LongPredicate test) {
        return then(take(test).gated((sink, gate) -> value -> {
            gate.closed = gate.closed || !test.test(value);
            if (!gate.closed) sink.accept(value);
        }));
    }

    public void forEach(LongConsumer action) {
        take(action).open(action).drain();
    }

    public void forEachOrdered(LongConsumer action) {
        forEach(action);
    }

    public long[] toArray() {
        Buffer all = new Buffer();
        forEach(all);
        return Arrays.copyOf(all.values, all.size);
    }

    public long reduce(long identity, LongBinaryOperator operator) {
        Cell result = new Cell();
        result.value = identity;
        forEach(value -> result.value = operator.applyAsLong(result.value, value));
        return result.value;
    }

    public OptionalLong reduce(LongBinaryOperator operator) {
        Cell result = new Cell();
        forEach(value -> {
            result.value = result.full ? operator.applyAsLong(result.value, value) : value;
            result.full = true;
        });
        return result.full ? OptionalLong.of(result.value) : OptionalLong.empty();
    }

    public <R> R collect(Supplier<R> supplier, ObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        forEach(value -> accumulator.accept(result, value));
        return result;
    }

    public OptionalLong min() {
        return reduce(Math::min);
    }

    public OptionalLong max() {
        return reduce(Math::max);
    }

    public long count() {
        long[] count = {0};
        forEach(value -> count[0]++);
        return count[0];
    }

    public OptionalDouble average() {
        LongSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    public LongSummaryStatistics summaryStatistics() {
        LongSummaryStatistics all = new LongSummaryStatistics();
        forEach(all);
        return all;
    }

    public boolean anyMatch(LongPredicate test) {
        return take(test).runUntil(gate -> value -> gate.closed = gate.closed || test.test(value));
    }

    public boolean allMatch(LongPredicate test) {
        return !anyMatch(test.negate());
    }

    public boolean noneMatch(LongPredicate test) {
        return !anyMatch(test);
    }

    public OptionalLong findFirst() {
        return limit(1).min();
    }

    public OptionalLong findAny() {
        return findFirst();
    }

    public Spliterator.OfLong spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
    }

    public PrimitiveIterator.OfLong iterator() {
        Buffer ready = new Buffer();
        Flow.Pump pump = take().open(ready);
        return new PrimitiveIterator.OfLong() {
            private int next;

            public boolean hasNext() {
                if (next == ready.size) next = ready.size = 0;
                while (ready.size == 0 && pump.step()) continue;
                return ready.size > 0;
            }
            public long nextLong() {
                if (!hasNext()) throw new NoSuchElementException();
                return ready.values[next++];
            }
        };
    }
}
