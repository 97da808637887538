package java.nio.file;

/** A way to walk a tree of files. */
public enum FileVisitOption { FOLLOW_LINKS }
