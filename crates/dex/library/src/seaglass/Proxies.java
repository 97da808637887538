package seaglass;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The classes that the machine makes: proxies, and those of lambdas, which are proxies of fewer methods. */
public final class Proxies {
    private static final Map<List<Class<?>>, Class<?>> CLASSES = new HashMap<>();
    private static int count;

    private Proxies() {}

    /** The handler of a lambda, whose exceptions pass as they are. */
    public static final class Lambda implements InvocationHandler {
        final Invoker body;

        public Lambda(Invoker body) { this.body = body; }

        @Override public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            return body.call(arguments);
        }
    }

    public static Class<?> proxyClass(Class<?>[] interfaces) {
        List<Class<?>> key = List.of(interfaces);
        synchronized (CLASSES) {
            Class<?> known = CLASSES.get(key);
            if (known == null) CLASSES.put(key, known = define(key, "$Proxy", methodsOf(key)));
            return known;
        }
    }

    public static boolean isProxyClass(Class<?> type) {
        return type.reflection().proxied != null && !type.getName().contains("$$Lambda$");
    }

    private static List<Member> methodsOf(List<Class<?>> interfaces) {
        List<Member> methods = new ArrayList<>();
        for (Member method : Object.class.reflection().publicMethods(null)) {
            if (!method.has(Modifier.FINAL)) methods.add(method);
        }
        for (Class<?> face : interfaces) methods.addAll(face.reflection().publicMethods(null));
        return methods;
    }

    /**
     * A class that implements {@code methods} by calling its handler. Of several with one selector, the first counts.
     */
    public static Class<?> define(List<Class<?>> interfaces, String stem, List<Member> methods) {
        String home = "jdk.proxy1";
        for (Class<?> face : interfaces) {
            if (!face.isInterface()) throw new IllegalArgumentException(face.getName() + " is not an interface");
            if (Collections.frequency(interfaces, face) > 1) {
                throw new IllegalArgumentException("repeated interface: " + face.getName());
            }
            boolean isPublic = (face.reflection().flags & Modifier.PUBLIC) != 0;
            if (Classes.isHidden(face) || !isPublic && Classes.isLibrary(face)) {
                throw new IllegalArgumentException(face.getName() + " is not accessible");
            }
            if (!isPublic) home = face.getPackageName();
        }
        Map<String, Method> chosen = new LinkedHashMap<>();
        for (Member method : methods) {
            if (!method.isStatic()) chosen.putIfAbsent(method.name + method.signature, new Method(method));
        }
        Method[] proxied = chosen.values().toArray(new Method[0]);
        int[] functions = new int[proxied.length];
        for (int i = 0; i < functions.length; i++) functions[i] = proxied[i].member().number;
        synchronized (CLASSES) {
            String descriptor = "L" + (home.isEmpty() ? "" : home.replace('.', '/') + "/") + stem + count++ + ";";
            Class<?> type = Classes.defineProxy(descriptor, interfaces.toArray(new Class<?>[0]), functions);
            type.reflection().proxied = proxied;
            return type;
        }
    }

    static Site site(Class<?> type, int place) {
        Method method = type.reflection().proxied[place];
        Class<?>[] parameters = new Class<?>[1 + method.getParameterCount()];
        parameters[0] = type;
        System.arraycopy(method.getParameterTypes(), 0, parameters, 1, parameters.length - 1);
        return new Site(parameters, method.getReturnType(), arguments -> dispatch(method, arguments));
    }

    private static Object dispatch(Method method, Object[] all) throws Throwable {
        Object[] arguments = Arrays.copyOfRange(all, 1, all.length);
        InvocationHandler handler = ((Proxy) all[0]).handler(method.member());
        if (handler instanceof Lambda lambda) return lambda.body.call(arguments);
        try {
            return handler.invoke(all[0], method, arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            for (Class<?> declared : method.getExceptionTypes()) {
                if (declared.isInstance(checked)) throw checked;
            }
            throw new UndeclaredThrowableException(checked);
        }
    }
}
