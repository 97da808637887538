package java.beans;

/** What is known of a bean, which here is only its properties. */
public interface BeanInfo {
    PropertyDescriptor[] getPropertyDescriptors();
}
