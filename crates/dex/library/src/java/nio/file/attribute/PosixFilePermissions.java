package java.nio.file.attribute;

import java.util.EnumSet;
import java.util.Set;

/** Sets of permissions as text. */
public final class PosixFilePermissions {
    private static final String LETTERS = "rwxrwxrwx";

    private PosixFilePermissions() {}

    public static String toString(Set<PosixFilePermission> permissions) {
        StringBuilder text = new StringBuilder();
        for (PosixFilePermission each : PosixFilePermission.values()) {
            text.append(permissions.contains(each) ? LETTERS.charAt(each.ordinal()) : '-');
        }
        return text.toString();
    }

    public static Set<PosixFilePermission> fromString(String text) {
        Set<PosixFilePermission> permissions = EnumSet.allOf(PosixFilePermission.class);
        permissions.removeIf(each -> text.startsWith("-", each.ordinal()));
        if (!toString(permissions).equals(text)) throw new IllegalArgumentException("Invalid mode");
        return permissions;
    }

    public static FileAttribute<Set<PosixFilePermission>> asFileAttribute(Set<PosixFilePermission> permissions) {
        Set<PosixFilePermission> copy = Set.copyOf(permissions);
        return new FileAttribute<>() {
            @Override public String name() { return "posix:permissions"; }
            @Override public Set<PosixFilePermission> value() { return copy; }
        };
    }
}
