package java.io;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Writes graphs of objects in Java's serialization protocol. Primitive data between them goes in counted blocks. */
public class ObjectOutputStream extends OutputStream implements ObjectOutput, ObjectStreamConstants {
    private static final int BLOCK_SIZE = 1024;

    private final DataOutputStream raw;
    private final DataOutputStream data = new DataOutputStream(this);
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();
    private final Map<Object, Integer> handles = new IdentityHashMap<>();
    private int handleCount;
    private boolean replacing;
    /** A class descriptor is being written, whose primitive data has no counts. */
    private boolean unblocked;

    /** The object whose writeObject is running, and the class of that method. */
    private Object current;
    private ObjectStreamClass form;
    private PutField pendingFields;

    /** Values for the fields of a serial form. */
    public static class PutField {
        final Map<String, Object> values = new HashMap<>();

        public void put(String name, Object value) { values.put(name, value); }
        public void put(String name, boolean value) { values.put(name, value); }
        public void put(String name, byte value) { values.put(name, value); }
        public void put(String name, char value) { values.put(name, value); }
        public void put(String name, short value) { values.put(name, value); }
        public void put(String name, int value) { values.put(name, value); }
        public void put(String name, long value) { values.put(name, value); }
        public void put(String name, float value) { values.put(name, value); }
        public void put(String name, double value) { values.put(name, value); }
    }

    public ObjectOutputStream(OutputStream out) throws IOException {
        raw = new DataOutputStream(out);
        writeStreamHeader();
    }

    protected void writeStreamHeader() throws IOException { raw.writeInt(STREAM_MAGIC << 16 | STREAM_VERSION); }
    protected void annotateClass(Class<?> type) throws IOException {}
    protected void annotateProxyClass(Class<?> type) throws IOException {}
    protected Object replaceObject(Object object) throws IOException { return object; }

    protected boolean enableReplaceObject(boolean enable) {
        boolean was = replacing;
        replacing = enable;
        return was;
    }

    protected void drain() throws IOException {
        if (block.size() == 0) return;
        raw.write(block.size() < 256 ? TC_BLOCKDATA : TC_BLOCKDATALONG);
        writeValue(block.size() < 256 ? 'B' : 'I', block.size());
        block.writeTo(raw);
        block.reset();
    }

    @Override public void write(int b) throws IOException {
        if (block.size() == BLOCK_SIZE) drain();
        (unblocked ? raw : block).write(b);
    }

    @Override public void flush() throws IOException {
        drain();
        raw.flush();
    }

    @Override public void close() throws IOException {
        drain();
        raw.close();
    }

    public void reset() throws IOException {
        drain();
        raw.write(TC_RESET);
        handles.clear();
        handleCount = 0;
    }

    public void writeUnshared(Object object) throws IOException {
        handles.remove(object);
        writeObject(object);
        handles.remove(object);
    }

    @Override public final void writeObject(Object original) throws IOException {
        drain();
        if (writeKnown(original)) return;
        Object object = substitute(original);
        if (replacing) object = replaceObject(object);
        if (object != original && writeKnown(object)) return;
        if (object instanceof String text) {
            writeString(text);
        } else if (object instanceof Class<?> type) {
            begin(TC_CLASS, ObjectStreamClass.lookupAny(type), type);
        } else if (object instanceof ObjectStreamClass description) {
            writeDescription(description);
        } else if (object instanceof Enum<?> constant) {
            begin(TC_ENUM, ObjectStreamClass.lookup(constant.getDeclaringClass()), constant);
            writeString(constant.name());
        } else if (object.getClass().isArray()) {
            begin(TC_ARRAY, ObjectStreamClass.lookup(object.getClass()), object);
            raw.writeInt(Array.getLength(object));
            char code = object.getClass().getName().charAt(1);
            if (object instanceof byte[] bytes) raw.write(bytes);
            else for (int i = 0; i < Array.getLength(object); i++) writeValue(code, Array.get(object, i));
        } else {
            if (!(object instanceof Serializable)) throw new NotSerializableException(object.getClass().getName());
            begin(TC_OBJECT, ObjectStreamClass.lookup(object.getClass()), object);
            handles.put(original, handles.get(object));
            writeContents(object);
        }
    }

    /** What an object's writeReplace gives, and so on for as long as that has another class. */
    private static Object substitute(Object object) {
        for (Class<?> last = null; object instanceof Serializable && object.getClass() != last; ) {
            Method replacer = ObjectStreamClass.lookup(last = object.getClass()).replacer;
            if (replacer != null) object = ObjectStreamClass.call(replacer, object);
        }
        return object;
    }

    private boolean writeKnown(Object object) throws IOException {
        if (object != null && !handles.containsKey(object)) return false;
        raw.write(object == null ? TC_NULL : TC_REFERENCE);
        if (object != null) raw.writeInt(baseWireHandle + handles.get(object));
        return true;
    }

    private void begin(int tag, ObjectStreamClass description, Object object) throws IOException {
        raw.write(tag);
        writeDescription(description);
        handles.put(object, handleCount++);
    }

    private void writeString(String text) throws IOException {
        byte[] bytes = ModifiedUtf8.encode(text);
        handles.put(text, handleCount++);
        raw.write(bytes.length <= 0xffff ? TC_STRING : TC_LONGSTRING);
        writeValue(bytes.length <= 0xffff ? 'S' : 'J', bytes.length);
        raw.write(bytes);
    }

    private void writeDescription(ObjectStreamClass description) throws IOException {
        for (; !writeKnown(description); description = description.parent) {
            handles.put(description, handleCount++);
            if (Proxy.isProxyClass(description.type)) {
                raw.write(TC_PROXYCLASSDESC);
                raw.writeInt(description.type.getInterfaces().length);
                for (Class<?> implemented : description.type.getInterfaces()) raw.writeUTF(implemented.getName());
                annotateProxyClass(description.type);
            } else {
                raw.write(TC_CLASSDESC);
                unblocked = true;
                writeClassDescriptor(description);
                unblocked = false;
                annotateClass(description.type);
            }
            drain();
            raw.write(TC_ENDBLOCKDATA);
        }
    }

    protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
        raw.writeUTF(description.name);
        raw.writeLong(description.version);
        raw.write(description.flags);
        raw.writeShort(description.fields.length);
        for (ObjectStreamField field : description.fields) {
            raw.write(field.getTypeCode());
            raw.writeUTF(field.getName());
            if (!field.isPrimitive() && !writeKnown(field.descriptor)) writeString(field.descriptor);
        }
    }

    private void writeContents(Object object) throws IOException {
        Object outer = current;
        ObjectStreamClass outerForm = form;
        PutField outerFields = pendingFields;
        current = object;
        for (ObjectStreamClass part : ObjectStreamClass.lookup(object.getClass()).lineage()) {
            form = part;
            pendingFields = null;
            if (object instanceof Externalizable external) {
                if (part.type != object.getClass()) continue;
                external.writeExternal(this);
            } else if (part.has(SC_WRITE_METHOD)) {
                ObjectStreamClass.call(part.writer, object, this);
            } else {
                defaultWriteObject();
                continue;
            }
            drain();
            raw.write(TC_ENDBLOCKDATA);
        }
        current = outer;
        form = outerForm;
        pendingFields = outerFields;
    }

    private ObjectStreamField[] startFields() throws IOException {
        if (form == null) throw new NotActiveException("not in call to writeObject");
        drain();
        return form.fields;
    }

    public void defaultWriteObject() throws IOException {
        for (ObjectStreamField field : startFields()) {
            writeValue(field.getTypeCode(), form.get(current, field.getName()));
        }
    }

    public PutField putFields() throws IOException {
        return pendingFields != null ? pendingFields : (pendingFields = new PutField());
    }

    public void writeFields() throws IOException {
        for (ObjectStreamField field : startFields()) {
            writeValue(field.getTypeCode(), putFields().values.get(field.getName()));
        }
    }

    private void writeValue(char type, Object value) throws IOException {
        Number number = value instanceof Number given ? given : 0;
        switch (type) {
            case 'Z' -> raw.writeBoolean(Boolean.TRUE.equals(value));
            case 'C' -> raw.writeChar(value == null ? 0 : (Character) value);
            case 'B' -> raw.writeByte(number.intValue());
            case 'S' -> raw.writeShort(number.intValue());
            case 'I' -> raw.writeInt(number.intValue());
            case 'J' -> raw.writeLong(number.longValue());
            case 'F' -> raw.writeFloat(number.floatValue());
            case 'D' -> raw.writeDouble(number.doubleValue());
            default -> writeObject(value);
        }
    }

    @Override public void writeBoolean(boolean value) throws IOException { data.writeBoolean(value); }
    @Override public void writeByte(int value) throws IOException { data.writeByte(value); }
    @Override public void writeShort(int value) throws IOException { data.writeShort(value); }
    @Override public void writeChar(int value) throws IOException { data.writeChar(value); }
    @Override public void writeInt(int value) throws IOException { data.writeInt(value); }
    @Override public void writeLong(long value) throws IOException { data.writeLong(value); }
    @Override public void writeFloat(float value) throws IOException { data.writeFloat(value); }
    @Override public void writeDouble(double value) throws IOException { data.writeDouble(value); }
    @Override public void writeBytes(String value) throws IOException { data.writeBytes(value); }
    @Override public void writeChars(String value) throws IOException { data.writeChars(value); }
    @Override public void writeUTF(String value) throws IOException { data.writeUTF(value); }
}
