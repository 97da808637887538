package java.io;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads what an {@link ObjectOutputStream} wrote. */
public class ObjectInputStream extends InputStream implements ObjectInput, ObjectStreamConstants {
    private final PushbackInputStream source;
    private final DataInputStream raw;
    private final DataInputStream data = new DataInputStream(this);
    private final List<Object> handles = new ArrayList<>();
    /** The bytes left in the current block of primitive data. */
    private int blockLeft;
    private boolean resolving;
    /** A class descriptor is being read, whose primitive data has no counts. */
    private boolean unblocked;
    private int depth;
    /** By priority, the highest first. */
    private final Map<Integer, Deque<ObjectInputValidation>> validations = new TreeMap<>(Collections.reverseOrder());

    /** The object whose readObject is running, and the class of that method. */
    private Object current;
    private ObjectStreamClass form;

    /** The values of the fields of a serial form. */
    public static class GetField {
        final Map<String, Object> values = new HashMap<>();
        ObjectStreamClass form;

        public ObjectStreamClass getObjectStreamClass() { return form; }
        public boolean defaulted(String name) throws IOException { return !values.containsKey(name); }

        public Object get(String name, Object fallback) throws IOException {
            return values.getOrDefault(name, fallback);
        }

        public boolean get(String name, boolean fallback) throws IOException {
            return (boolean) values.getOrDefault(name, fallback);
        }

        public byte get(String name, byte fallback) throws IOException {
            return (byte) values.getOrDefault(name, fallback);
        }

        public char get(String name, char fallback) throws IOException {
            return (char) values.getOrDefault(name, fallback);
        }

        public short get(String name, short fallback) throws IOException {
            return (short) values.getOrDefault(name, fallback);
        }

        public int get(String name, int fallback) throws IOException {
            return (int) values.getOrDefault(name, fallback);
        }

        public long get(String name, long fallback) throws IOException {
            return (long) values.getOrDefault(name, fallback);
        }

        public float get(String name, float fallback) throws IOException {
            return (float) values.getOrDefault(name, fallback);
        }

        public double get(String name, double fallback) throws IOException {
            return (double) values.getOrDefault(name, fallback);
        }
    }

    public ObjectInputStream(InputStream in) throws IOException {
        source = new PushbackInputStream(in);
        raw = new DataInputStream(source);
        readStreamHeader();
    }

    protected void readStreamHeader() throws IOException {
        int header = raw.readInt();
        if (header != (STREAM_MAGIC << 16 | STREAM_VERSION)) {
            throw new StreamCorruptedException(String.format("invalid stream header: %08X", header));
        }
    }

    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        for (Class<?> type : List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class,
                float.class, double.class, void.class)) {
            if (type.getName().equals(description.name)) return type;
        }
        return Class.forName(description.name);
    }

    protected Class<?> resolveProxyClass(String[] names) throws IOException, ClassNotFoundException {
        Class<?>[] interfaces = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) interfaces[i] = Class.forName(names[i]);
        return Proxy.getProxyClass(ClassLoader.getSystemClassLoader(), interfaces);
    }

    protected Object resolveObject(Object object) throws IOException { return object; }

    protected boolean enableResolveObject(boolean enable) {
        boolean was = resolving;
        resolving = enable;
        return was;
    }

    /** The next tag, or -1 at the end of the input. */
    private int peek() throws IOException {
        int tag;
        while ((tag = source.read()) == TC_RESET) handles.clear();
        if (tag >= 0) source.unread(tag);
        return tag;
    }

    private boolean inBlock() throws IOException {
        while (blockLeft <= 0 && (peek() == TC_BLOCKDATA || peek() == TC_BLOCKDATALONG)) {
            blockLeft = raw.readByte() == TC_BLOCKDATA ? raw.readUnsignedByte() : raw.readInt();
        }
        return blockLeft > 0;
    }

    @Override public int read() throws IOException {
        if (unblocked) return raw.read();
        if (!inBlock()) return -1;
        blockLeft--;
        return raw.readUnsignedByte();
    }

    @Override public int available() throws IOException { return raw.available() > 0 && inBlock() ? blockLeft : 0; }
    @Override public void close() throws IOException { raw.close(); }
    public Object readUnshared() throws IOException, ClassNotFoundException { return readObject(); }

    @Override public final Object readObject() throws IOException, ClassNotFoundException {
        if (inBlock() || peek() == TC_ENDBLOCKDATA) throw new OptionalDataException(blockLeft);
        Object object;
        depth++;
        try {
            object = readTagged(raw.readByte());
        } finally {
            depth--;
        }
        if (depth == 0 && !validations.isEmpty()) validate();
        return object;
    }

    public void registerValidation(ObjectInputValidation validation, int priority)
            throws NotActiveException, InvalidObjectException {
        if (depth == 0) throw new NotActiveException("stream inactive");
        if (validation == null) throw new InvalidObjectException("null callback");
        validations.computeIfAbsent(priority, unused -> new ArrayDeque<>()).push(validation);
    }

    private void validate() throws InvalidObjectException {
        List<ObjectInputValidation> due = validations.values().stream().flatMap(Deque::stream).toList();
        validations.clear();
        for (ObjectInputValidation validation : due) validation.validateObject();
    }

    private Object readTagged(int tag) throws IOException, ClassNotFoundException {
        return switch (tag) {
            case TC_NULL -> null;
            case TC_REFERENCE -> known(raw.readInt());
            case TC_STRING -> remember(raw.readUTF());
            case TC_LONGSTRING -> remember(ModifiedUtf8.decode(raw.readNBytes(Math.toIntExact(raw.readLong()))));
            case TC_CLASSDESC, TC_PROXYCLASSDESC -> readDescription(tag == TC_PROXYCLASSDESC);
            case TC_CLASS -> remember(expect(ObjectStreamClass.class).type);
            case TC_ENUM -> readConstant(expect(ObjectStreamClass.class).type);
            case TC_ARRAY -> readArray(expect(ObjectStreamClass.class).type);
            case TC_OBJECT -> readInstance(expect(ObjectStreamClass.class));
            default -> throw new StreamCorruptedException(String.format("invalid type code: %02X", (byte) tag));
        };
    }

    private <T> T expect(Class<T> kind) throws IOException, ClassNotFoundException {
        Object object = readObject();
        if (!kind.isInstance(object)) throw new StreamCorruptedException("expected a " + kind.getName());
        return kind.cast(object);
    }

    private Object known(int handle) throws IOException {
        int index = handle - baseWireHandle;
        if (index < 0 || index >= handles.size()) {
            throw new StreamCorruptedException(String.format("invalid handle value: %08X", handle));
        }
        return handles.get(index);
    }

    private <T> T remember(T object) {
        handles.add(object);
        return object;
    }

    protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = new ObjectStreamClass();
        description.name = raw.readUTF();
        description.version = raw.readLong();
        description.flags = raw.readByte();
        description.fields = new ObjectStreamField[raw.readUnsignedShort()];
        for (int i = 0; i < description.fields.length; i++) {
            char code = (char) raw.readByte();
            description.fields[i] = new ObjectStreamField(raw.readUTF(), code == 'L' || code == '['
                    ? expect(String.class) : String.valueOf(code));
        }
        return description;
    }

    private ObjectStreamClass readDescription(boolean ofProxy) throws IOException, ClassNotFoundException {
        ObjectStreamClass description = remember(new ObjectStreamClass());
        ObjectStreamClass given;
        Class<?> type;
        if (ofProxy) {
            String[] names = new String[Math.min(raw.readInt() & Integer.MAX_VALUE, 0xffff)];
            for (int i = 0; i < names.length; i++) names[i] = raw.readUTF();
            given = ObjectStreamClass.lookupAny(type = resolveProxyClass(names));
        } else {
            unblocked = true;
            given = readClassDescriptor();
            unblocked = false;
            type = resolveClass(given);
        }
        skipRest();
        if (peek() == TC_NULL) raw.readByte();
        else description.parent = expect(ObjectStreamClass.class);
        if (description.parent != null && description.parent.type == null) {
            throw new StreamCorruptedException("circular class descriptor");
        }
        long local = ObjectStreamClass.lookupAny(type).version;
        if (local != given.version && !type.isArray()) {
            throw new InvalidClassException(given.name, "local class incompatible: stream classdesc serialVersionUID = "
                + given.version + ", local class serialVersionUID = " + local);
        }
        description.name = given.name;
        description.version = given.version;
        description.flags = given.flags;
        description.fields = given.fields;
        description.type = type;
        return description;
    }

    /** Passes over what a class wrote and its reader left. */
    private void skipRest() throws IOException, ClassNotFoundException {
        while (inBlock() || peek() != TC_ENDBLOCKDATA) {
            if (read() < 0) readObject();
        }
        raw.readByte();
    }

    private Object readConstant(Class type) throws IOException, ClassNotFoundException {
        int handle = handles.size();
        remember(null);
        handles.set(handle, Enum.valueOf(type, expect(String.class)));
        return handles.get(handle);
    }

    private Object readArray(Class<?> type) throws IOException, ClassNotFoundException {
        int length = raw.readInt();
        Object array = remember(Array.newInstance(type.getComponentType(), length));
        char code = type.getName().charAt(1);
        if (array instanceof byte[] bytes) raw.readFully(bytes);
        else for (int i = 0; i < length; i++) Array.set(array, i, readValue(code));
        return array;
    }

    private Object readInstance(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        int handle = handles.size();
        Object outer = current;
        ObjectStreamClass outerForm = form;
        current = remember(description.instantiate());
        if (current instanceof Externalizable external) {
            external.readExternal(this);
            skipRest();
        } else {
            for (ObjectStreamClass part : description.lineage()) {
                form = part;
                Method reader = ObjectStreamClass.lookupAny(part.type).reader;
                if (reader == null) defaultReadObject();
                else ObjectStreamClass.call(reader, current, this);
                if (part.has(SC_WRITE_METHOD)) skipRest();
            }
        }
        Method resolver = ObjectStreamClass.lookupAny(description.type).resolver;
        Object result = resolver == null ? current : ObjectStreamClass.call(resolver, current);
        current = outer;
        form = outerForm;
        handles.set(handle, resolving ? resolveObject(result) : result);
        return handles.get(handle);
    }

    public void defaultReadObject() throws IOException, ClassNotFoundException {
        for (Map.Entry<String, Object> field : readFields().values.entrySet()) {
            form.set(current, field.getKey(), field.getValue());
        }
    }

    public GetField readFields() throws IOException, ClassNotFoundException {
        if (form == null) throw new NotActiveException("not in call to readObject");
        GetField fields = new GetField();
        fields.form = form;
        for (ObjectStreamField field : form.fields) fields.values.put(field.getName(), readValue(field.getTypeCode()));
        return fields;
    }

    private Object readValue(char type) throws IOException, ClassNotFoundException {
        return switch (type) {
            case 'Z' -> raw.readBoolean();
            case 'B' -> raw.readByte();
            case 'C' -> raw.readChar();
            case 'S' -> raw.readShort();
            case 'I' -> raw.readInt();
            case 'J' -> raw.readLong();
            case 'F' -> raw.readFloat();
            case 'D' -> raw.readDouble();
            default -> readObject();
        };
    }

    @Override public int skipBytes(int count) throws IOException { return (int) skip(count); }
    @Deprecated @Override public String readLine() throws IOException { return data.readLine(); }
    @Override public void readFully(byte[] bytes) throws IOException { data.readFully(bytes); }

    @Override public void readFully(byte[] bytes, int offset, int length) throws IOException {
        data.readFully(bytes, offset, length);
    }

    @Override public boolean readBoolean() throws IOException { return data.readBoolean(); }
    @Override public byte readByte() throws IOException { return data.readByte(); }
    @Override public int readUnsignedByte() throws IOException { return data.readUnsignedByte(); }
    @Override public short readShort() throws IOException { return data.readShort(); }
    @Override public int readUnsignedShort() throws IOException { return data.readUnsignedShort(); }
    @Override public char readChar() throws IOException { return data.readChar(); }
    @Override public int readInt() throws IOException { return data.readInt(); }
    @Override public long readLong() throws IOException { return data.readLong(); }
    @Override public float readFloat() throws IOException { return data.readFloat(); }
    @Override public double readDouble() throws IOException { return data.readDouble(); }
    @Override public String readUTF() throws IOException { return data.readUTF(); }
}
