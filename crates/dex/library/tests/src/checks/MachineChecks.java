package checks;

import java.io.Serializable;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/** Initialization order, dispatch, exceptions, stack traces, arrays and references. */
public class MachineChecks {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Throwable thrown) {
            // HotSpot's messages for these name its own variables and modules.
            boolean isOwn = thrown instanceof NullPointerException || thrown instanceof ClassCastException
                    || thrown instanceof IllegalAccessException
                    || thrown.getClass().getName().endsWith("InaccessibleObjectException");
            System.out.println(label + " throws " + (isOwn ? thrown.getClass().getName() : thrown));
        }
    }

    static int note(String text) {
        System.out.println("initializing " + text);
        return 1;
    }

    interface Plain { int PLAIN = note("Plain"); }
    interface WithDefault extends Plain { int WITH = note("WithDefault"); default String name() { return "default"; } }
    interface Narrower extends WithDefault { int NARROW = note("Narrower");
            default String name() { return "narrower+" + WithDefault.super.name(); } }
    static class Base { static int base = note("Base"); public String toString() { return "base"; } }
    static class Derived extends Base implements Narrower, WithDefault { static int derived = note("Derived"); }
    static class Late extends Base { static int late = note("Late"); }
    static class Broken { static int value = Integer.parseInt("x"); }
    static class Cycle { static int first = Other.second + 1; }
    static class Other { static int second = Cycle.first + 10; }

    interface Counter {
        int count();
        default Counter next() { return () -> count() + 1; }
    }

    static class Pair implements Cloneable {
        long wide = 1L << 40;
        byte small = -3;
        Object link = "link";
        int word = 7;
        Pair copy() throws CloneNotSupportedException { return (Pair) clone(); }
        static Object refuse() throws CloneNotSupportedException { return new Unclonable().copy(); }
    }

    static class Unclonable { Object copy() throws CloneNotSupportedException { return clone(); } }

    static int depth;
    static int descend() { return depth++ + descend(); }
    static int lengthOf(int[] array) { return array.length; }
    static int inner(int divisor) { return 1 / divisor; }
    static int outer(int divisor) { return inner(divisor) + 1; }

    static String top(Throwable thrown, int count) {
        return Arrays.toString(Arrays.copyOf(thrown.getStackTrace(), count));
    }

    static String copy(Object from, int start, Object to, int at, int count) {
        System.arraycopy(from, start, to, at, count);
        return Arrays.deepToString(new Object[] {to});
    }

    public static void main(String[] args) throws Exception {
        show("inherited static", () -> Late.base);
        show("default", () -> new Derived().name());
        show("interface field", () -> Derived.PLAIN);
        show("cycle", () -> Cycle.first + " " + Other.second);
        show("broken", () -> Broken.value);
        show("broken again", () -> Broken.value);
        show("lambda in a default", () -> ((Counter) () -> 1).next().next().count());

        Pair pair = new Pair();
        int hash = pair.hashCode();
        synchronized (pair) {
            Pair copy = pair.copy();
            System.out.println(copy.wide + " " + copy.small + " " + copy.link + " " + copy.word + " "
                    + Thread.holdsLock(copy) + " " + (hash == pair.hashCode()));
        }
        System.gc();
        System.out.println(hash == System.identityHashCode(pair));
        show("not cloneable", Pair::refuse);
        System.out.println(new String("lit€ral").intern() == "lit€ral");

        for (int round = 0; round < 2; round++) {
            try {
                descend();
            } catch (StackOverflowError overflow) {
                System.out.println("overflow " + (depth > 5000) + " " + overflow.getStackTrace()[0].getMethodName());
            }
        }
        show("huge array", () -> { try { return new long[Integer.MAX_VALUE - args.length].length;
                } catch (OutOfMemoryError full) { return "refused"; } });
        show("negative array", () -> new int[args.length - 2]);
        for (int divisor = 3000; divisor >= 0; divisor--) {
            try {
                outer(divisor);
            } catch (ArithmeticException thrown) {
                System.out.println(thrown + " " + top(thrown, 3));
            }
        }
        try {
            lengthOf(null);
        } catch (NullPointerException thrown) {
            System.out.println(top(thrown, 2));
        }
        Exception cause = new IllegalStateException("cause");
        Exception wrapper = new RuntimeException("wrapper", cause);
        wrapper.addSuppressed(new Error("suppressed", wrapper));
        wrapper.printStackTrace(System.out);
        show("second cause", () -> wrapper.initCause(null));
        System.out.println(Thread.currentThread().getStackTrace()[1]);
        System.out.println(StackWalker.getInstance().walk(frames -> frames.findFirst().get().getMethodName())
                .toString());

        show("overlap", () -> { Object[] both = {1, 2, 3, 4}; return copy(both, 0, both, 1, 3); });
        show("past the end", () -> copy(new int[2], 1, new int[5], 0, 2));
        show("before the start", () -> copy(new String[2], 0, new Object[5], -1, 2));
        show("negative count", () -> copy(new int[2], 0, new int[5], 0, -1));
        show("other primitive", () -> copy(new int[2], 0, new long[2], 0, 1));
        show("no array", () -> copy("text", 0, new long[2], 0, 1));
        show("misfit", () -> copy(new Object[] {"a", 1}, 0, new String[2], 0, 2));
        show("store", () -> ((Object[]) new Runnable[1][])[0] = new String[0]);
        Object grid = new Derived[1][1];
        System.out.println((grid instanceof Plain[][]) + " " + (grid instanceof Serializable[]) + " "
                + (grid instanceof Base[][]) + " " + (grid instanceof Base[]));

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> dead = new WeakReference<>(new Object(), queue), live = new WeakReference<>(pair, queue);
        SoftReference<Object> soft = new SoftReference<>(new int[1]);
        System.gc();
        System.out.println((queue.remove() == dead) + " " + dead.get() + " " + (live.get() == pair) + " "
                + (soft.get() != null) + " " + queue.poll());
    }
}
