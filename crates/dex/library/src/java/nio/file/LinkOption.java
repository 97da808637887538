package java.nio.file;

/** A way to treat symbolic links. */
public enum LinkOption implements OpenOption, CopyOption { NOFOLLOW_LINKS }
