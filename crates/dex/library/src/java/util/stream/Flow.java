package java.util.stream;

import java.util.Spliterator;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The elements of a stream, not yet started. {@code C} is the kind of consumer that takes them, so one set of
 * operators serves objects and all three primitive types without boxing.
 *
 * <p>Opening a flow chains the consumers from the last to the first, and gives a pump that pushes elements through
 * them: all at once, or step by step when something downstream may stop early. Everything runs on the calling thread.
 */
interface Flow<C> {
    Pump open(C sink);

    interface Pump {
        /** Pushes what one more element of the source gives, which may be nothing. False if the source is spent. */
        boolean step();

        default void drain() {
            while (step()) continue;
        }

        /** Says that no more steps will be asked for. */
        default void abandon() {}
    }

    /** A pump that a consumer can stop. It may still be given what is left of the current step. */
    final class Gate implements Pump {
        Pump source;
        boolean closed;
        long count;

        public boolean step() {
            if (!closed) return source.step();
            abandon();
            return false;
        }

        public void abandon() {
            source.abandon();
        }
    }

    /** A pump for elements that are streams themselves, with the one that is under way. */
    final class Nest<C> implements Pump {
        private final C sink;
        private Pump outer;
        private Pump inner;
        private BaseStream<?, ?> stream;

        Nest(C sink) {
            this.sink = sink;
        }

        void enter(BaseStream<?, ?> next, Flow<C> flow) {
            finishInner();
            stream = next;
            inner = flow.open(sink);
        }

        private void finishInner() {
            try {
                if (inner != null) inner.drain();
            } finally {
                leave();
            }
        }

        private void leave() {
            BaseStream<?, ?> finished = stream;
            stream = null;
            inner = null;
            if (finished != null) finished.close();
        }

        public boolean step() {
            if (inner == null) return outer.step();
            if (!inner.step()) leave();
            return true;
        }

        public void drain() {
            do {
                finishInner();
            } while (outer.step());
        }

        public void abandon() {
            if (inner != null) inner.abandon();
            leave();
            outer.abandon();
        }
    }

    default <D> Flow<D> through(Function<D, C> stage) {
        return sink -> open(stage.apply(sink));
    }

    default <D> Flow<D> gated(BiFunction<D, Gate, C> stage) {
        return sink -> {
            Gate gate = new Gate();
            gate.source = open(stage.apply(sink, gate));
            return gate;
        };
    }

    default <D> Flow<D> flattened(Function<Nest<D>, C> stage) {
        return sink -> {
            Nest<D> nest = new Nest<>(sink);
            nest.outer = open(stage.apply(nest));
            return nest;
        };
    }

    /** Pushes elements until the consumer closes the gate, and says whether it did. */
    default boolean runUntil(Function<Gate, C> sink) {
        Gate gate = new Gate();
        gate.source = open(sink.apply(gate));
        gate.drain();
        return gate.closed;
    }

    default Flow<C> followedBy(Flow<C> rest) {
        return sink -> new Pump() {
            private Pump current = open(sink);
            private boolean second;

            public boolean step() {
                if (current.step()) return true;
                if (second) return false;
                second = true;
                current = rest.open(sink);
                return true;
            }
            public void abandon() {
                current.abandon();
            }
        };
    }

    /** A flow that is not worked out until its first step. */
    static <C> Flow<C> deferred(Supplier<Flow<C>> flow) {
        return sink -> new Pump() {
            private Pump pump;

            private Pump started() {
                if (pump == null) pump = flow.get().open(sink);
                return pump;
            }
            public boolean step() {
                return started().step();
            }
            public void drain() {
                started().drain();
            }
            public void abandon() {
                if (pump != null) pump.abandon();
            }
        };
    }

    static <T> Flow<Consumer<? super T>> of(Spliterator<? extends T> source) {
        return sink -> new Pump() {
            public boolean step() {
                return source.tryAdvance(sink);
            }
            public void drain() {
                source.forEachRemaining(sink);
            }
        };
    }

    static <C> Flow<C> ofPrimitives(Spliterator.OfPrimitive<?, C, ?> source) {
        return sink -> new Pump() {
            public boolean step() {
                return source.tryAdvance(sink);
            }
            public void drain() {
                source.forEachRemaining(sink);
            }
        };
    }
}
