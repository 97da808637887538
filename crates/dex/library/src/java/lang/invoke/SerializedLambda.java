package java.lang.invoke;

import java.io.Serializable;

/** What a serializable lambda is written as. Compilers name it in every class that has one. */
public final class SerializedLambda implements Serializable {
    private final String[] names;
    private final int kind;
    private final Object[] captured;

    public SerializedLambda(Class<?> capturingClass, String interfaceClass, String interfaceMethod,
            String interfaceSignature, int kind,
            String implClass, String implMethod, String implSignature, String instantiatedType, Object[] captured) {
        names = new String[] {
            capturingClass.getName().replace('.', '/'), interfaceClass, interfaceMethod, interfaceSignature, implClass,
                    implMethod, implSignature, instantiatedType
        };
        this.kind = kind;
        this.captured = captured.clone();
    }

    public String getCapturingClass() { return names[0]; }
    public String getFunctionalInterfaceClass() { return names[1]; }
    public String getFunctionalInterfaceMethodName() { return names[2]; }
    public String getFunctionalInterfaceMethodSignature() { return names[3]; }
    public String getImplClass() { return names[4]; }
    public String getImplMethodName() { return names[5]; }
    public String getImplMethodSignature() { return names[6]; }
    public String getInstantiatedMethodType() { return names[7]; }
    public int getImplMethodKind() { return kind; }
    public int getCapturedArgCount() { return captured.length; }
    public Object getCapturedArg(int index) { return captured[index]; }
}
