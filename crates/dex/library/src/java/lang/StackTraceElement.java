package java.lang;

import java.io.Serializable;
import java.util.Objects;

/** A frame of a stack trace. */
public final class StackTraceElement implements Serializable {
    private static final long serialVersionUID = 6992337162326171013L;
    private static final int NATIVE = -2;

    private final String classLoaderName;
    private final String moduleName;
    private final String moduleVersion;
    private final String declaringClass;
    private final String methodName;
    private final String fileName;
    private final int lineNumber;

    public StackTraceElement(String declaringClass, String method, String file, int line) {
        this(null, null, null, declaringClass, method, file, line);
    }

    public StackTraceElement(
            String loader, String module, String version, String declaringClass, String method, String file, int line) {
        classLoaderName = loader;
        moduleName = module;
        moduleVersion = version;
        this.declaringClass = Objects.requireNonNull(declaringClass, "Declaring class is null");
        methodName = Objects.requireNonNull(method, "Method name is null");
        fileName = file;
        lineNumber = line;
    }

    public String getClassLoaderName() { return classLoaderName; }
    public String getModuleName() { return moduleName; }
    public String getModuleVersion() { return moduleVersion; }
    public String getClassName() { return declaringClass; }
    public String getMethodName() { return methodName; }
    public String getFileName() { return fileName; }
    public int getLineNumber() { return lineNumber; }
    public boolean isNativeMethod() { return lineNumber == NATIVE; }

    @Override public String toString() {
        String place = isNativeMethod() ? "Native Method"
                : fileName == null ? "Unknown Source" : lineNumber < 0 ? fileName : fileName + ":" + lineNumber;
        return declaringClass + "." + methodName + "(" + place + ")";
    }

    @Override public boolean equals(Object other) {
        return other instanceof StackTraceElement that && lineNumber == that.lineNumber
                && declaringClass.equals(that.declaringClass) && methodName.equals(that.methodName)
                && Objects.equals(fileName, that.fileName) && Objects.equals(moduleName, that.moduleName)
                && Objects.equals(moduleVersion, that.moduleVersion)
                && Objects.equals(classLoaderName, that.classLoaderName);
    }

    @Override public int hashCode() { return Objects.hash(declaringClass, methodName, fileName, lineNumber); }
}
