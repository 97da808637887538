package java.lang.invoke;

import java.util.Arrays;
import seaglass.Classes;
import seaglass.Encoded;
import seaglass.Invoker;
import seaglass.Member;
import seaglass.Primitives;
import seaglass.Reflection;
import seaglass.Site;

/** Handles of members, and the sites of the instructions that use handles. */
final class Linkage {
    private Linkage() {}

    private static MethodType typeOf(Member member, Class<?> receiver, Class<?> result, Class<?>... parameters) {
        MethodType type = MethodType.methodType(result, parameters);
        return member.isStatic() || receiver == null ? type : type.insertParameterTypes(0, receiver);
    }

    private static MethodHandle withArity(Member member, MethodType type, Invoker body) {
        return new MethodHandle(type, body)
                .withVarargs(member.executable().isVarArgs() && type.lastParameterType().isArray());
    }

    static MethodHandle method(Member method, Class<?> receiver, boolean dispatches) {
        return withArity(method, typeOf(method, receiver, method.type(), method.parameters()), method.isStatic()
                ? arguments -> method.call(null, arguments, false)
                : arguments -> method.call(receiver.cast(arguments[0]),
                Arrays.copyOfRange(arguments, 1, arguments.length), dispatches));
    }

    static MethodHandle constructor(Member constructor) {
        return withArity(constructor, typeOf(constructor, null, constructor.owner, constructor.parameters()),
                constructor::construct);
    }

    static MethodHandle getter(Member field) {
        return new MethodHandle(typeOf(field, field.owner, field.type()),
                arguments -> field.get(field.isStatic() ? null : arguments[0]));
    }

    static MethodHandle setter(Member field) {
        return new MethodHandle(typeOf(field, field.owner, void.class, field.type()), arguments -> {
            field.set(arguments[0], arguments[arguments.length - 1]);
            return null;
        });
    }

    /** The machine has checked the caller's access to what a handle names. */
    private static Object constant(Encoded value) {
        switch (value.letter()) {
            case 's': return value.text();
            case 'c': return Classes.require(value.text());
            case 't': return MethodType.fromMethodDescriptorString(value.text(), null);
            case 'h': break;
            case 'e', 'm', '[', '@': throw new BootstrapMethodError("a call site has an argument that is no constant");
            default: return Primitives.box(value.letter(), value.bits());
        }
        int kind = (int) (value.bits() >> 32), place = (int) value.bits();
        Reflection owner = value.classAt(0).reflection();
        return switch (kind) {
            case MethodHandleInfo.REF_getField, MethodHandleInfo.REF_getStatic -> getter(owner.fields()[place]);
            case MethodHandleInfo.REF_putField, MethodHandleInfo.REF_putStatic -> setter(owner.fields()[place]);
            case MethodHandleInfo.REF_newInvokeSpecial -> constructor(owner.methods()[place]);
            default -> method(owner.methods()[place], value.classAt(1), kind != MethodHandleInfo.REF_invokeSpecial);
        };
    }

    private static Site siteOf(MethodType type, Invoker target) {
        return new Site(type.parameterArray(), type.returnType(), target);
    }

    static Site site(char letter, Class<?> caller, Encoded encoded) {
        Object[] values = new Object[encoded.length()];
        for (int i = 0; i < values.length; i++) values[i] = constant(encoded.at(i));
        if (letter == 'k') return siteOf(MethodType.methodType(Object.class), arguments -> values[0]);
        return letter == 'p' ? polymorphic((String) values[0], (MethodType) values[1]) : custom(caller, values);
    }

    private static Site polymorphic(String name, MethodType type) {
        MethodType whole = type.insertParameterTypes(0, Object.class);
        if (name.equals("invoke")) return siteOf(whole, MethodHandles.invoker(type).body);
        if (name.equals("invokeExact")) return siteOf(whole, MethodHandles.exactInvoker(type).body);
        VarHandle.AccessMode mode = VarHandle.AccessMode.valueFromMethodName(name);
        return siteOf(whole, arguments ->
                ((VarHandle) arguments[0]).toMethodHandle(mode).asType(type)
                        .body.call(Arrays.copyOfRange(arguments, 1, arguments.length)));
    }

    /**
     * The values are the bootstrap method, the name, the type and the extra arguments. A failure is thrown by every
     * call.
     */
    private static Site custom(Class<?> caller, Object[] values) {
        MethodHandle bootstrap = (MethodHandle) values[0];
        MethodType type = (MethodType) values[2];
        values[0] = new MethodHandles.Lookup(Classes.isLibrary(caller) ? null : caller);
        try {
            CallSite site = (CallSite) bootstrap.invokeWithArguments(values);
            site.getTarget().exactly(type);
            return siteOf(type, arguments -> site.getTarget().body.call(arguments));
        } catch (Throwable thrown) {
            Error error = thrown instanceof Error own ? own
                    : new BootstrapMethodError("bootstrap method initialization exception", thrown);
            return siteOf(type, arguments -> { throw error; });
        }
    }
}
