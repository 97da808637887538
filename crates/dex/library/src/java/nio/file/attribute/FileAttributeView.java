package java.nio.file.attribute;

/** Access to a group of a file's attributes. */
public interface FileAttributeView extends AttributeView {}
