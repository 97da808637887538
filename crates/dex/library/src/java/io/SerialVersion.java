package java.io;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Comparator;
import seaglass.Bytes;
import seaglass.Classes;
import seaglass.Digest;

/** The version of a class that declares none: a digest of its shape, as the serialization specification lays down. */
final class SerialVersion {
    private SerialVersion() {}

    static long of(Class<?> type) {
        MessageDigest digest = Digest.named("SHA1");
        try (DataOutputStream out =
                new DataOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest))) {
            out.writeUTF(type.getName());
            out.writeInt(type.getModifiers() & (Modifier.PUBLIC | Modifier.FINAL | Modifier.INTERFACE
                    | Modifier.ABSTRACT));
            if (!type.isArray()) writeMembers(type, out);
        } catch (IOException e) {
            throw new InternalError(e);
        }
        return Bytes.getLong(digest.digest(), 0);
    }

    private static void writeMembers(Class<?> type, DataOutput out) throws IOException {
        for (String name : Arrays.stream(type.getInterfaces()).map(Class::getName).sorted().toList()) {
            out.writeUTF(name);
        }
        Field[] fields = type.getDeclaredFields();
        Arrays.sort(fields, Comparator.comparing(Field::getName));
        for (Field field : fields) {
            int modifiers = field.getModifiers() & Modifier.fieldModifiers();
            if (Modifier.isPrivate(modifiers) && (modifiers & (Modifier.STATIC | Modifier.TRANSIENT)) != 0) continue;
            write(field.getName(), modifiers, Classes.descriptor(field.getType()), out);
        }
        if (Classes.hasStaticInitializer(type)) write("<clinit>", Modifier.STATIC, "()V", out);
        for (Executable[] members : new Executable[][] {type.getDeclaredConstructors(), type.getDeclaredMethods()}) {
            Arrays.sort(members, Comparator.comparing(Executable::getName).thenComparing(SerialVersion::signature));
            for (Executable member : members) {
                if (Modifier.isPrivate(member.getModifiers()) || member.getName().startsWith("-$$")) continue;
                String name = member instanceof Method ? member.getName() : "<init>";
                write(name, member.getModifiers() & Modifier.methodModifiers(), signature(member).replace('/', '.'),
                        out);
            }
        }
    }

    private static String signature(Executable member) {
        StringBuilder text = new StringBuilder("(");
        for (Class<?> parameter : member.getParameterTypes()) text.append(Classes.descriptor(parameter));
        return text.append(')').append(member instanceof Method method ? Classes.descriptor(method.getReturnType())
                : "V").toString();
    }

    private static void write(String name, int modifiers, String descriptor, DataOutput out) throws IOException {
        out.writeUTF(name);
        out.writeInt(modifiers);
        out.writeUTF(descriptor);
    }
}
