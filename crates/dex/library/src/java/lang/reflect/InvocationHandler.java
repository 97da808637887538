package java.lang.reflect;

import seaglass.Machine;

/** What the methods of a proxy call. */
public interface InvocationHandler {
    Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable;

    static Object invokeDefault(Object proxy, Method method, Object... arguments) throws Throwable {
        if (!Proxy.isProxyClass(proxy.getClass())) {
            throw new IllegalArgumentException("'proxy' is not a proxy instance");
        }
        if (!method.isDefault()) throw new IllegalArgumentException("\"" + method + "\" is not a default method");
        method.member().checkAccess(Machine.guestCaller());
        return method.member().call(proxy, method.member().checkedArguments(arguments), false);
    }
}
