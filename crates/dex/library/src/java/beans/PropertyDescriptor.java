package java.beans;

import java.lang.reflect.Method;

/** A property of a bean: its getter and its setter, either of which may be null. */
public class PropertyDescriptor extends FeatureDescriptor {
    private Method reader, writer;

    public PropertyDescriptor(String name, Method reader, Method writer) throws IntrospectionException {
        setName(name);
        this.reader = reader;
        this.writer = writer;
    }

    public PropertyDescriptor(String name, Class<?> bean) throws IntrospectionException {
        setName(name);
        PropertyDescriptor found = Introspector.properties(bean, null).get(name);
        if (found == null || found.reader == null || found.writer == null) {
            throw new IntrospectionException("Method not found for property " + name);
        }
        reader = found.reader;
        writer = found.writer;
    }

    public Method getReadMethod() { return reader; }
    public void setReadMethod(Method method) throws IntrospectionException { reader = method; }
    public Method getWriteMethod() { return writer; }
    public void setWriteMethod(Method method) throws IntrospectionException { writer = method; }

    public Class<?> getPropertyType() {
        return reader != null ? reader.getReturnType() : writer != null ? writer.getParameterTypes()[0] : null;
    }
}
