package java.lang.invoke;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import seaglass.Invoker;
import seaglass.Member;
import seaglass.Proxies;
import seaglass.Reflection;

/** The bootstrap methods of lambdas that a dexer did not turn into classes. */
public final class LambdaMetafactory {
    public static final int FLAG_SERIALIZABLE = 1;
    public static final int FLAG_MARKERS = 2;
    public static final int FLAG_BRIDGES = 4;

    private LambdaMetafactory() {}

    public static CallSite metafactory(
            MethodHandles.Lookup caller, String name, MethodType factory, MethodType method, MethodHandle body,
                    MethodType dynamic)
            throws LambdaConversionException {
        return altMetafactory(caller, name, factory, method, body, dynamic, 0);
    }

    public static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType factory,
            Object... arguments)
            throws LambdaConversionException {
        Set<Class<?>> interfaces = new LinkedHashSet<>(List.of(factory.returnType()));
        List<MethodType> types = new ArrayList<>(List.of((MethodType) arguments[0]));
        int flags = (int) arguments[3], next = 4;
        for (int left = (flags & FLAG_MARKERS) != 0 ? (int) arguments[next++] : 0; left > 0; left--) {
            interfaces.add((Class<?>) arguments[next++]);
        }
        for (int left = (flags & FLAG_BRIDGES) != 0 ? (int) arguments[next++] : 0; left > 0; left--) {
            types.add((MethodType) arguments[next++]);
        }
        List<Member> methods = new ArrayList<>();
        for (Class<?> face : interfaces) {
            for (Member method : face.reflection().publicMethods(name)) {
                for (MethodType type : types) {
                    if (method.signature.equals(type.toMethodDescriptorString())) methods.add(method);
                }
            }
        }
        try {
            MethodType whole = ((MethodType) arguments[2]).insertParameterTypes(0, factory.parameterArray());
            Invoker body = ((MethodHandle) arguments[1]).asFixedArity().asType(whole).asType(whole.generic()).body;
            Reflection type = Proxies.define(List.copyOf(interfaces), "Function$$Lambda$", methods).reflection();
            MethodHandle make = new MethodHandle(factory, captured ->
                    Proxy.instantiate(type,
                            new Proxies.Lambda(given -> body.call(MethodHandle.splice(given, 0, 0, captured)))));
            return new ConstantCallSite(factory.parameterCount() > 0 ? make
                    : MethodHandles.constant(factory.returnType(), make.body.call(new Object[0])));
        } catch (Error error) {
            throw error;
        } catch (Throwable mismatch) {
            throw new LambdaConversionException(mismatch.getMessage(), mismatch);
        }
    }
}
