package java.lang;

import java.security.AccessController;
import java.security.Permission;

/**
 * None can be installed, so {@link System#getSecurityManager} is always null. Programs extend it to see their callers.
 */
public class SecurityManager {
    public void checkPermission(Permission permission) { AccessController.checkPermission(permission); }

    protected Class<?>[] getClassContext() {
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        return walker.walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .dropWhile(type -> type == SecurityManager.class).toArray(Class<?>[]::new));
    }
}
