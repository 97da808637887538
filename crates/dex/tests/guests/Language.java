import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;

/** The rules of the language that a compiler is tempted to break. Each case runs again once its code is hot. */
public class Language {
    static final StringBuilder log = new StringBuilder();

    static void show(String name, Callable<Object> body) {
        String last = outcome(body), all = last;
        for (int i = 0; i < 3; i++) {
            String again = outcome(body);
            if (!again.equals(last)) all += ", then " + (last = again);
        }
        System.out.println(name + ": " + all);
    }

    static String outcome(Callable<Object> body) {
        try {
            return String.valueOf(body.call());
        } catch (Throwable thrown) {
            return thrown.getClass().getName();
        }
    }

    public static void main(String[] arguments) {
        numbers();
        classes();
        knownArguments();
        wrongGuesses();
        exceptions();
        sites();
        threads();
    }

    static int[] ints = {Integer.MIN_VALUE, -1, 0, 1, 33, Integer.MAX_VALUE};
    static double[] doubles = {Double.NaN, -0.0, 0.0, -2.5, 1e19, Double.NEGATIVE_INFINITY};

    static void numbers() {
        show("integers", () -> {
            long hash = 0;
            for (int a : ints) {
                for (int b : ints) {
                    long wide = (long) a << 32;
                    hash = hash * 31 + (a << b) + (a >> b) + (a >>> b) + (wide << b) + (wide >>> b) + Math.abs(a) + a / 7 + a % -8;
                    if (b != 0) hash = hash * 31 + a / b + a % b + wide / b + wide % b + Math.floorMod(a, b) + (byte) a + (char) b;
                }
            }
            return hash;
        });
        show("floats", () -> {
            long hash = 0;
            for (double a : doubles) {
                for (double b : doubles) {
                    int order = (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a > b ? 4 : 0) | (!(a >= b) ? 8 : 0) | (a == b ? 16 : 0);
                    hash = hash * 31 + order + (int) a + (long) b + (short) (float) a + Double.hashCode(a % b);
                    hash = hash * 31 + Double.hashCode(Math.min(a, b)) + Float.hashCode(Math.max((float) a, (float) b));
                }
            }
            return hash;
        });
        show("division by zero", () -> 1L / ints[2]);
        show("a loop that runs off its array", () -> {
            int[] cells = new int[40];
            try {
                for (int i = 0; i < 50; i++) cells[i] += 7;
            } catch (ArrayIndexOutOfBoundsException outside) {
                return cells[39] + " " + outside.getMessage();
            }
            return "ended";
        });
    }

    static int mark(String name) { return log.append(name).length(); }

    interface Plain { int VALUE = mark("plain "); }
    interface WithDefault { int VALUE = mark("default "); default void nothing() {} }
    static class Parent { static int inherited = mark("parent "); }
    static class Child extends Parent implements Plain, WithDefault { static int own = mark("child "); }
    static class Egg { static final int SIZE = Hen.SIZE + 1; }
    static class Hen { static final int SIZE = Egg.SIZE + Integer.parseInt("10"); }
    static class Broken { static int value = 1 / ints[2]; }

    static void classes() {
        show("an inherited field", () -> Child.inherited + log.toString());
        show("initialization", () -> new Child().getClass().getSimpleName() + " " + log);
        show("a cycle", () -> Egg.SIZE + " " + Hen.SIZE);
        show("a failed initializer", () -> Broken.value);
        show("a store of another class", () -> store(new String[1], 1));
        show("a store that lacks the interface", () -> store(new Runnable[1], "text"));
        show("a store of an array", () -> store(new Comparable<?>[1][], new String[0]));
        show("a negative size", () -> new int[2][ints[1]]);
    }

    static int store(Object[] array, Object value) {
        array[0] = value;
        return array.length;
    }

    static class Base { String name() { return "base"; } }
    static class Derived extends Base { @Override String name() { return "derived"; } }
    static final Base CONSTANT = new Derived();
    static Object[] objects = {"text", new Base(), new Derived(), null, new int[0]};

    static String kind(Object object) {
        return object instanceof Derived ? "d" : object instanceof Base ? "b" : object instanceof CharSequence ? "c" : "-";
    }

    static String named(Object object) { return ((Base) object).name(); }
    static String either(Object first, Object second) { return kind(first) + kind(second); }

    static String reassigned(Object object) {
        String kinds = "";
        for (int i = 0; i < 3; object = objects[i++]) kinds += kind(object);
        return kinds;
    }

    /** A callee that is inlined knows the classes of its arguments, and must not know too much. */
    static void knownArguments() {
        show("new objects", () -> kind(new Base()) + kind(new Derived()) + kind(CONSTANT) + kind(null) + named(CONSTANT));
        show("a declared class", () -> kind((Base) objects[2]) + named((Base) objects[2]) + kind((Base) objects[3]));
        show("null of a declared class", () -> named((Derived) objects[3]));
        show("a wrong class", () -> named("text"));
        show("two names of one object", () -> {
            String kinds = "";
            for (Object object : objects) kinds += object instanceof Base ? either(object, (Base) object) : kind(object);
            return kinds;
        });
        show("a parameter that changes", () -> reassigned(new Derived()));
    }

    /** Hot code guesses the class of the collection, and is left in the middle of a loop if it is another. */
    static double total(Collection<Integer> numbers, int rounds) {
        double total = 0.5;
        synchronized (numbers) {
            for (int round = 0; round < rounds; round++) {
                try {
                    for (int number : numbers) total += 60 / (number - round);
                } catch (ArithmeticException zero) {
                    total += zero.getStackTrace()[1].getMethodName().equals("totalOf") ? 1000 : -1000;
                }
            }
        }
        return total;
    }

    static String totalOf(Collection<Integer> numbers) { return total(numbers, 3) + " " + Thread.holdsLock(numbers); }

    static void wrongGuesses() {
        List<Integer> numbers = List.of(5, 2, 7);
        show("the usual class", () -> totalOf(new ArrayList<>(numbers)));
        show("another class", () -> totalOf(new ArrayDeque<>(numbers)));
    }

    static int depth;
    static final Object LOCK = new Object();

    static int descend(int left) { return left == 0 ? 0 : descend(left - 1) + 1; }

    static void descendLocked() {
        synchronized (LOCK) {
            depth++;
            try {
                descendLocked();
            } finally {
                depth--;
            }
        }
    }

    static int length(int[] array) { return array.length; }
    static int lengthOfNull() { return length((int[]) objects[3]); }

    @SuppressWarnings("finally")
    static String replaced() {
        try {
            throw new IllegalStateException();
        } finally {
            return "finally";
        }
    }

    static void exceptions() {
        show("overflow", () -> descend(-1));
        show("overflow under a lock", () -> {
            try {
                descendLocked();
            } catch (StackOverflowError overflow) {
                return depth + " " + Thread.holdsLock(LOCK);
            }
            return "returned";
        });
        show("inlined frames", () -> {
            try {
                return lengthOfNull();
            } catch (NullPointerException missing) {
                StackTraceElement[] trace = missing.getStackTrace();
                return trace[0].getMethodName() + " " + trace[1].getMethodName() + " " + (trace[1].getLineNumber() - trace[0].getLineNumber());
            }
        });
        show("the message of a cast", () -> {
            try {
                return named(objects[0]);
            } catch (ClassCastException wrong) {
                return wrong.getMessage();
            }
        });
        show("a return in finally", Language::replaced);
        show("notify without the lock", () -> {
            LOCK.notify();
            return "notified";
        });
    }

    interface Mixer { float mix(byte a, long b, Object c, double d, boolean e); }

    static short narrow(char a, float b, String c) { return (short) (a + b + c.length()); }

    static void sites() {
        show("a proxy", () -> {
            Mixer mixer = (Mixer) Proxy.newProxyInstance(Mixer.class.getClassLoader(), new Class<?>[] {Mixer.class},
                    (proxy, method, values) -> (Boolean) values[4] ? (byte) values[0] + (long) values[1] + (float) (double) values[3] : values[2]);
            return mixer.mix((byte) -3, 1L << 40, null, 0.5, true) + " " + outcome(() -> mixer.mix((byte) 0, 0, "text", 0, false));
        });
        show("a handle", () -> {
            MethodType type = MethodType.methodType(short.class, char.class, float.class, String.class);
            MethodHandle handle = MethodHandles.lookup().findStatic(Language.class, "narrow", type);
            try {
                return (short) handle.invokeExact('\ufff0', 2f, "abc") + " " + (Object) handle.invoke('a', 1, "");
            } catch (Throwable thrown) {
                return thrown;
            }
        });
    }

    static volatile boolean isDone;
    static int turn, counted;

    /** It has no loop, so only its calls let another thread collect. */
    static long branch(int levels) { return levels == 0 || isDone ? 1 : branch(levels - 1) + branch(levels - 1); }

    static void takeTurns(int own) {
        try {
            for (int i = 0; i < 20; i++) {
                synchronized (LOCK) {
                    while (turn != own) LOCK.wait();
                    counted += LOCK.hashCode() == System.identityHashCode(LOCK) ? 1 : 100;
                    turn = 1 - own;
                    LOCK.notifyAll();
                }
            }
        } catch (InterruptedException interrupted) {
            counted = Thread.holdsLock(LOCK) || Thread.interrupted() ? -2 : -1;
        }
    }

    static Thread started(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void threads() {
        show("a collection during recursion", () -> {
            isDone = false;
            Thread thread = started(() -> branch(60));
            Thread.sleep(5);
            System.gc();
            isDone = true;
            thread.join();
            return thread.getState();
        });
        show("turns", () -> {
            counted = 0;
            Thread thread = started(() -> takeTurns(1));
            takeTurns(0);
            thread.join();
            return counted;
        });
        show("an interrupted wait", () -> {
            Thread thread = started(() -> takeTurns(1));
            thread.interrupt();
            thread.join();
            return counted;
        });
    }
}
