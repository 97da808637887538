package java.nio.file.attribute;

/** A file's group. */
public interface GroupPrincipal extends UserPrincipal {}
