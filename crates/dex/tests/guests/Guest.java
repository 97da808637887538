import java.lang.ref.SoftReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** What the machine's tests call. Classes named Absent... are left out, and those in changed/ replace their namesakes. */
public class Guest {
    static int calls;
    static AbsentService service;
    static final String GREETING = "hello";
    private final int number;

    Guest() { this(7); }
    Guest(int number) { this.number = number; }

    int number() { return number; }
    static int count() { return ++calls; }
    static String mix(byte a, char b, long c, float d, double e, Object f, int[] g) { return a + " " + b + " " + c + " " + (int) (d + e) + " " + f + " " + g[1]; }
    static String caller() { return new Throwable().getStackTrace()[1].getMethodName(); }
    static int divide(int by) { return 1 / by; }
    static native int secret();
    static int callsNative() { return secret() + 1; }
    static String callsAbsent(boolean reaches) { return reaches ? AbsentService.name(null) + service.size() : "skipped"; }

    static String undesugared(int captured) {
        IntFunction<String> function = number -> "sum " + (number + captured);
        return function.apply(2);
    }

    static void spin() {
        new Thread(() -> { for (;;) calls++; }).start();
        new Thread(() -> { synchronized (Guest.class) { forever(); } }).start();
        forever();
    }

    static void forever() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static void exitElsewhere() {
        new Thread(() -> System.exit(5)).start();
        for (;;) calls++;
    }

    static String fillHeap() {
        List<long[]> kept = new ArrayList<>();
        try {
            for (;;) kept.add(new long[1000]);
        } catch (OutOfMemoryError full) {
            kept = null;
            return full.getMessage();
        }
    }

    static boolean cacheTooMuch() {
        List<SoftReference<long[]>> cache = new ArrayList<>();
        for (int i = 0; i < 400; i++) cache.add(new SoftReference<>(new long[10_000]));
        return cache.get(0).get() == null;
    }

    static Object reflectForever() throws Exception { return Guest.class.getDeclaredMethod("reflectForever").invoke(null); }

    static String rootOfOverflow() {
        try {
            return "returned " + reflectForever();
        } catch (Throwable thrown) {
            while (thrown.getCause() != null) thrown = thrown.getCause();
            return thrown.getClass().getName();
        }
    }

    public static void main(String[] arguments) {
        System.out.println(GREETING + " " + String.join(",", arguments) + " " + callsAbsent(false));
        if (arguments.length == 0) divide(0);
    }

    Guest next;
    static Guest shared;
    static Guest nobody() { return null; }

    String nullMessages() {
        String messages = "";
        Runnable[] uses = {() -> next.next = null, () -> nobody().hashCode(), () -> shared.next.hashCode(), () -> { throw new NullPointerException(); }};
        for (Runnable use : uses) {
            try {
                use.run();
            } catch (NullPointerException missing) {
                messages += missing.getMessage() + "\n";
            }
        }
        return messages;
    }

    static Object proxy() { return Proxy.newProxyInstance(Guest.class.getClassLoader(), new Class<?>[] {Runnable.class}, new Silent()); }

    static void collectDeeper() {
        System.gc();
        collectDeeper();
    }

    static boolean catchesOverflow() {
        try {
            collectDeeper();
            return false;
        } catch (StackOverflowError overflow) {
            return true;
        }
    }

    static int makesAbsent() { return new AbsentService().size(); }
    static Object missingSupertype() { return new Screen(); }
    static String staticOfIncomplete() { return Screen.title(); }
    static int missingField() { return Drifting.gone; }
    static int nowPrivate() { return Drifting.open(); }
    static int nowStatic() { return new Drifting().instance(); }
    static int unimplemented() { return ((Left) new Lazy()).side(); }
    static int conflicting() { return ((Left) new Both()).shared(); }
    static Object overridesFinal() { return new Overrider(); }
    static Object nowAbstract() { return new Concrete(); }
}

class AbsentService {
    static String name(Object context) { return ""; }
    int size() { return 0; }
}

class Silent implements java.lang.reflect.InvocationHandler {
    @Override public Object invoke(Object proxy, java.lang.reflect.Method method, Object[] values) { return null; }
}

class AbsentActivity {}

class Screen extends AbsentActivity {
    static String title() { return "title"; }
}

class Drifting {
    static int gone;
    static int open() { return 0; }
    int instance() { return 0; }
    void sealed() {}
}

class Overrider extends Drifting {
    @Override void sealed() {}
}

class Concrete {}

interface Left {
    default int side() { return 0; }
    default int shared() { return 0; }
}

interface Right {}

class Lazy implements Left {}

class Both implements Left, Right {}
