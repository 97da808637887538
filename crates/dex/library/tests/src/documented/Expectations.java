package documented;

import java.util.Arrays;
import java.util.concurrent.Callable;

/** Throws unless things are as they should be. */
final class Expectations {
    private Expectations() {}

    static void expect(String expected, Object... values) {
        String actual = Arrays.deepToString(values);
        if (!actual.equals("[" + expected + "]")) throw new AssertionError(actual + " is not [" + expected + "]");
    }

    static void expectFailure(Class<? extends Throwable> kind, String mention, Callable<?> body) {
        try {
            body.call();
        } catch (Exception thrown) {
            if (kind.isInstance(thrown) && String.valueOf(thrown.getMessage()).contains(mention)) return;
            throw new AssertionError(thrown);
        }
        throw new AssertionError("no " + kind.getName() + " was thrown");
    }
}
