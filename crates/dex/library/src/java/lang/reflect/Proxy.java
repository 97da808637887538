package java.lang.reflect;

import java.io.Serializable;
import java.util.Objects;
import seaglass.Classes;
import seaglass.Proxies;
import seaglass.Reflection;

/** The superclass of the classes that implement interfaces by calling a handler. */
public class Proxy implements Serializable {
    private static final long serialVersionUID = -2222568056686623797L;

    protected InvocationHandler h;

    protected Proxy(InvocationHandler handler) { h = Objects.requireNonNull(handler); }

    public final InvocationHandler handler(seaglass.Member method) { return h; }

    public static Class<?> getProxyClass(ClassLoader loader, Class<?>... interfaces) {
        return Proxies.proxyClass(interfaces);
    }

    public static boolean isProxyClass(Class<?> type) { return Proxies.isProxyClass(type); }

    public static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        Objects.requireNonNull(handler);
        return instantiate(Proxies.proxyClass(interfaces).reflection(), handler);
    }

    public static Object instantiate(Reflection proxyClass, InvocationHandler handler) {
        try {
            Proxy proxy = (Proxy) Classes.allocate(proxyClass.type);
            proxy.h = handler;
            return proxy;
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    public static InvocationHandler getInvocationHandler(Object proxy) {
        if (!isProxyClass(proxy.getClass())) throw new IllegalArgumentException("not a proxy instance");
        return ((Proxy) proxy).h;
    }
}
