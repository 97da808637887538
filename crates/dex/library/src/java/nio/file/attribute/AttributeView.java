package java.nio.file.attribute;

/** Access to a group of attributes. */
public interface AttributeView {
    String name();
}
