package checks;

import static checks.MachineChecks.show;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Method handles, through {@code invoke-polymorphic}. */
public class HandleChecks {
    int number = 3;
    static String label = "label";

    HandleChecks(int number) { this.number = number; }

    long scale(long factor, double offset) { return (long) (number * factor + offset); }
    static String join(String separator, Object... parts) { return separator + Arrays.toString(parts); }
    static boolean isShort(String text) { return text.length() < 3; }
    static String recover(RuntimeException thrown, String text) { return thrown.getClass().getSimpleName() + text; }
    static String twice(String text) { return text.substring(1) + text; }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> self = HandleChecks.class;
        MethodHandle make = lookup.findConstructor(self, methodType(void.class, int.class));
        MethodHandle scale = lookup.findVirtual(self, "scale", methodType(long.class, long.class, double.class));
        HandleChecks object = (HandleChecks) make.invokeExact(5);
        System.out.println(scale + " " + (long) scale.invokeExact(object, 1L << 33, 0.5) + " "
                + scale.invoke(object, 2, 1f));
        show("inexact", () -> (int) scale.invokeExact(object, 1L, 0.5));
        show("inconvertible", () -> scale.invoke(object, "text", 0.5));
        show("wrong box", () -> scale.invokeWithArguments(object, 1.5, 0.5));
        show("missing", () -> lookup.findStatic(self, "none", methodType(void.class)) == null);
        show("closed", () -> lookup.findGetter(String.class, "value", byte[].class));

        lookup.findSetter(self, "number", int.class).invoke(object, (byte) -2);
        System.out.println(lookup.findGetter(self, "number", int.class).bindTo(object).invoke() + " "
                + lookup.findStaticGetter(self, "label", String.class).invoke());
        MethodHandle join = lookup.findStatic(self, "join", methodType(String.class, String.class, Object[].class));
        System.out.println(join.invoke("-", 1, 'c') + " " + join.invoke("+") + " "
                + (String) join.invokeExact("=", new Object[] {2}));
        System.out.println(lookup.findVirtual(CharSequence.class, "length", methodType(int.class)).invoke("four"));

        MethodHandle twice = lookup.findStatic(self, "twice", methodType(String.class, String.class));
        MethodHandle concat = lookup.findVirtual(String.class, "concat", methodType(String.class, String.class));
        MethodHandle isShort = lookup.findStatic(self, "isShort", methodType(boolean.class, String.class));
        MethodHandle recover = lookup.findStatic(self, "recover",
                methodType(String.class, RuntimeException.class, String.class));
        MethodHandle guarded = MethodHandles.guardWithTest(isShort, twice, MethodHandles.identity(String.class));
        System.out.println(guarded.invoke("ab") + " " + guarded.invoke("abc") + " "
                + MethodHandles.catchException(twice, RuntimeException.class, recover).invoke(""));
        System.out.println(MethodHandles.foldArguments(concat, twice).invoke("xy") + " "
                + MethodHandles.filterArguments(concat, 1, twice).invoke("a", "bc"));
        System.out.println(MethodHandles.permuteArguments(concat, concat.type(), 1, 0).invoke("a", "b") + " "
                + concat.asSpreader(String[].class, 2).invoke(new String[] {"c", "d"}));
        System.out.println(MethodHandles.dropArguments(MethodHandles.insertArguments(concat, 1, "!"), 0, int.class)
                .invoke(1, "e"));
        System.out.println((byte) MethodHandles.explicitCastArguments(MethodHandles.constant(double.class, 300.7),
                methodType(byte.class)).invokeExact());
        System.out.println(MethodHandles.filterReturnValue(twice, isShort).invoke("a") + " "
                + scale.type().wrap().toMethodDescriptorString());

        VarHandle number = lookup.findVarHandle(self, "number", int.class),
                bytes = MethodHandles.arrayElementVarHandle(byte[].class);
        byte[] array = {1, 2, 3, 4, 5};
        System.out.println(number.toMethodHandle(VarHandle.AccessMode.GET_AND_ADD).invoke(object, 10) + " "
                + object.number);
        System.out.println(bytes.toMethodHandle(VarHandle.AccessMode.COMPARE_AND_SET)
                .invoke(array, 2, (byte) 3, (byte) -1) + Arrays.toString(array));
        System.out.println(MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN)
                .toMethodHandle(VarHandle.AccessMode.GET).invoke(array, 1));
    }
}
