package java.beans;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds a bean's plain properties by the names of its methods. */
public class Introspector {
    private Introspector() {}

    public static BeanInfo getBeanInfo(Class<?> bean) throws IntrospectionException { return getBeanInfo(bean, null); }

    public static BeanInfo getBeanInfo(Class<?> bean, Class<?> stop) throws IntrospectionException {
        Collection<PropertyDescriptor> properties = properties(bean, stop).values();
        return () -> properties.toArray(new PropertyDescriptor[0]);
    }

    public static String decapitalize(String name) {
        if (name == null || name.isEmpty() || name.length() > 1 && Character.isUpperCase(name.charAt(0))
                && Character.isUpperCase(name.charAt(1))) {
            return name;
        }
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    static Map<String, PropertyDescriptor> properties(Class<?> bean, Class<?> stop) throws IntrospectionException {
        List<Method> methods = new ArrayList<>(List.of(bean.getMethods()));
        methods.removeIf(method -> Modifier.isStatic(method.getModifiers())
                || stop != null && method.getDeclaringClass().isAssignableFrom(stop));
        // In this order "is" displaces "get", a method displaces its bridge, and a setter can be matched with its
        // getter.
        methods.sort(Comparator.comparing(Method::getName).thenComparing(method -> !method.isBridge()));
        Map<String, PropertyDescriptor> properties = new TreeMap<>();
        for (Method method : methods) {
            Class<?> result = method.getReturnType();
            String prefix = method.getName().startsWith("is") && result == boolean.class ? "is" : result == void.class
                    ? "set" : "get";
            if (!method.getName().startsWith(prefix) || method.getName().equals(prefix)
                    || method.getParameterCount() != (result == void.class ? 1 : 0)) {
                continue;
            }
            String name = decapitalize(method.getName().substring(prefix.length()));
            properties.putIfAbsent(name, new PropertyDescriptor(name, null, null));
            PropertyDescriptor property = properties.get(name);
            if (result != void.class) {
                property.setReadMethod(method);
                property.setValue("transient", method.isAnnotationPresent(Transient.class)
                        && method.getAnnotation(Transient.class).value());
            } else if (property.getReadMethod() == null
                    || property.getPropertyType() == method.getParameterTypes()[0]) {
                property.setWriteMethod(method);
            }
        }
        return properties;
    }
}
