package checks;

import java.util.Arrays;
import java.util.concurrent.Callable;

/** Prints values, or what was thrown in their place. */
final class Report {
    interface Action {
        void run() throws Exception;
    }

    private Report() {}

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void attempt(Callable<?> body) {
        try {
            show(body.call());
        } catch (Exception thrown) {
            show(thrown);
        }
    }

    /** For failures whose message is not part of the behaviour. */
    static void refused(Action body) {
        try {
            body.run();
            show("accepted");
        } catch (Exception thrown) {
            show(thrown.getClass().getName());
        }
    }
}
