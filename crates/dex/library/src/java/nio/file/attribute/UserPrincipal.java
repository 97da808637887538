package java.nio.file.attribute;

import java.security.Principal;

/** A file's owner. */
public interface UserPrincipal extends Principal {}
