package sun.misc;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import seaglass.Classes;
import seaglass.Elements;
import seaglass.Machine;
import seaglass.Member;
import seaglass.Memory;
import seaglass.Primitives;

/**
 * As much of the JDK's class as is safe. A field's offset is only a number for it, every access is checked against the
 * type of the field or array, and there is no access to raw memory.
 */
public final class Unsafe {
    public static final int INVALID_FIELD_OFFSET = -1;
    public static final int ARRAY_BOOLEAN_BASE_OFFSET = Elements.START, ARRAY_BOOLEAN_INDEX_SCALE = 1;
    public static final int ARRAY_BYTE_BASE_OFFSET = Elements.START, ARRAY_BYTE_INDEX_SCALE = 1;
    public static final int ARRAY_SHORT_BASE_OFFSET = Elements.START, ARRAY_SHORT_INDEX_SCALE = 2;
    public static final int ARRAY_CHAR_BASE_OFFSET = Elements.START, ARRAY_CHAR_INDEX_SCALE = 2;
    public static final int ARRAY_INT_BASE_OFFSET = Elements.START, ARRAY_INT_INDEX_SCALE = 4;
    public static final int ARRAY_LONG_BASE_OFFSET = Elements.START, ARRAY_LONG_INDEX_SCALE = 8;
    public static final int ARRAY_FLOAT_BASE_OFFSET = Elements.START, ARRAY_FLOAT_INDEX_SCALE = 4;
    public static final int ARRAY_DOUBLE_BASE_OFFSET = Elements.START, ARRAY_DOUBLE_INDEX_SCALE = 8;
    public static final int ARRAY_OBJECT_BASE_OFFSET = Elements.START, ARRAY_OBJECT_INDEX_SCALE = 4;

    private static final Unsafe theUnsafe = new Unsafe();
    /** Android's name for it. */
    private static final Unsafe THE_ONE = theUnsafe;

    private Unsafe() {}

    /** Apart from this class, whose members reflection may reach. */
    private static final class Fields {
        static final List<Member> NUMBERED = new CopyOnWriteArrayList<>();

        static synchronized long number(Field field, boolean isStatic) {
            Member member = field.member();
            if (member.isStatic() != isStatic) throw new IllegalArgumentException(field.toString());
            if (Classes.isLibrary(member.owner)) {
                throw new UnsupportedOperationException("Unsafe cannot reach into the core library: " + field);
            }
            if (!NUMBERED.contains(member)) NUMBERED.add(member);
            return 8L * (NUMBERED.indexOf(member) + 1);
        }

        static Member at(long offset, char letter) {
            Member field = offset % 8 == 0 && offset > 0 && offset / 8 <= NUMBERED.size()
                    ? NUMBERED.get((int) (offset / 8 - 1)) : null;
            if (field == null || field.letter != letter) throw unsupported(offset);
            return field;
        }
    }

    private static RuntimeException unsupported(long offset) {
        return new UnsupportedOperationException(
                "Unsafe reaches only whole fields and elements, and none of this type is at offset " + offset);
    }

    private static boolean isArray(Object object) { return object != null && object.getClass().isArray(); }

    private static int index(Object array, long offset, char letter) {
        long size = Primitives.size(letter), index = (offset - Elements.START) / size;
        if (Primitives.letter(array.getClass().getComponentType()) != letter || offset % size != 0) {
            throw unsupported(offset);
        }
        return (int) Math.max(-1, Math.min(index, Integer.MAX_VALUE));
    }

    private static Object get(Object object, long offset, char letter) {
        if (object instanceof byte[] bytes && letter != 'L') {
            long bits = 0;
            for (int i = Primitives.size(letter) - 1; i >= 0; i--) {
                bits = bits << 8 | bytes[index(bytes, offset + i, 'B')] & 0xff;
            }
            return Primitives.box(letter, bits);
        }
        return isArray(object) ? Elements.get(object, index(object, offset, letter))
                : Fields.at(offset, letter).get(object);
    }

    private static void put(Object object, long offset, char letter, Object value) {
        if (object instanceof byte[] bytes && letter != 'L') {
            for (int i = 0; i < Primitives.size(letter); i++) {
                bytes[index(bytes, offset + i, 'B')] = (byte) (Primitives.bits(value) >> 8 * i);
            }
        } else if (isArray(object)) {
            Elements.set(object, index(object, offset, letter), value);
        } else {
            Fields.at(offset, letter).set(object, value);
        }
    }

    private static boolean swap(Object object, long offset, char letter, Object expected, Object value) {
        if (isArray(object)) return Elements.compareAndSet(object, index(object, offset, letter), expected, value);
        return Fields.at(offset, letter).compareAndSet(object, expected, value);
    }

    private static Object update(Object object, long offset, char letter, UnaryOperator<Object> change) {
        for (;;) {
            Object old = get(object, offset, letter);
            if (swap(object, offset, letter, old, change.apply(old))) return old;
        }
    }

    public static Unsafe getUnsafe() {
        Class<?> caller = Member.actingClass(Machine.callerClass());
        if (caller == null || !Classes.isLibrary(caller)) throw new SecurityException("Unsafe");
        return theUnsafe;
    }

    public Object allocateInstance(Class<?> type) throws InstantiationException {
        Class<?> caller = Classes.isLibrary(type) && type != Object.class ? Member.actingClass(Machine.callerClass())
                : Unsafe.class;
        if (caller == null || !Classes.isLibrary(caller) || type == Class.class || type == String.class) {
            throw new InstantiationException("Unsafe cannot skip the constructors of " + type.getName());
        }
        return Classes.allocate(type);
    }

    public long objectFieldOffset(Field field) { return Fields.number(field, false); }
    public long staticFieldOffset(Field field) { return Fields.number(field, true); }
    public Object staticFieldBase(Field field) { return field.getDeclaringClass(); }
    public int arrayBaseOffset(Class<?> arrayType) { return Elements.START; }

    public int arrayIndexScale(Class<?> arrayType) {
        return Primitives.size(Primitives.letter(arrayType.getComponentType()));
    }

    public int addressSize() { return 8; }
    public int pageSize() { return 4096; }
    public void ensureClassInitialized(Class<?> type) { Classes.initialize(type); }
    public boolean shouldBeInitialized(Class<?> type) { return !Machine.isInitialized(type); }
    public void throwException(Throwable thrown) { throw Machine.<RuntimeException>rethrow(thrown); }
    public void loadFence() { Memory.fence(); }
    public void storeFence() { Memory.fence(); }
    public void fullFence() { Memory.fence(); }
    public void unpark(Object thread) { LockSupport.unpark((Thread) thread); }

    public void park(boolean isAbsolute, long time) {
        if (isAbsolute) {
            LockSupport.parkUntil(time);
        } else {
            LockSupport.parkNanos(time == 0 ? Machine.FOREVER : time);
        }
    }

    public boolean getBoolean(Object object, long offset) { return (boolean) get(object, offset, 'Z'); }
    public byte getByte(Object object, long offset) { return (byte) get(object, offset, 'B'); }
    public char getChar(Object object, long offset) { return (char) get(object, offset, 'C'); }
    public short getShort(Object object, long offset) { return (short) get(object, offset, 'S'); }
    public int getInt(Object object, long offset) { return (int) get(object, offset, 'I'); }
    public long getLong(Object object, long offset) { return (long) get(object, offset, 'J'); }
    public float getFloat(Object object, long offset) { return (float) get(object, offset, 'F'); }
    public double getDouble(Object object, long offset) { return (double) get(object, offset, 'D'); }
    public Object getObject(Object object, long offset) { return get(object, offset, 'L'); }
    public void putBoolean(Object object, long offset, boolean value) { put(object, offset, 'Z', value); }
    public void putByte(Object object, long offset, byte value) { put(object, offset, 'B', value); }
    public void putChar(Object object, long offset, char value) { put(object, offset, 'C', value); }
    public void putShort(Object object, long offset, short value) { put(object, offset, 'S', value); }
    public void putInt(Object object, long offset, int value) { put(object, offset, 'I', value); }
    public void putLong(Object object, long offset, long value) { put(object, offset, 'J', value); }
    public void putFloat(Object object, long offset, float value) { put(object, offset, 'F', value); }
    public void putDouble(Object object, long offset, double value) { put(object, offset, 'D', value); }
    public void putObject(Object object, long offset, Object value) { put(object, offset, 'L', value); }
    public int getIntVolatile(Object object, long offset) { return getInt(object, offset); }
    public long getLongVolatile(Object object, long offset) { return getLong(object, offset); }
    public Object getObjectVolatile(Object object, long offset) { return getObject(object, offset); }
    public void putIntVolatile(Object object, long offset, int value) { putInt(object, offset, value); }
    public void putLongVolatile(Object object, long offset, long value) { putLong(object, offset, value); }
    public void putObjectVolatile(Object object, long offset, Object value) { putObject(object, offset, value); }
    public void putOrderedInt(Object object, long offset, int value) { putInt(object, offset, value); }
    public void putOrderedLong(Object object, long offset, long value) { putLong(object, offset, value); }
    public void putOrderedObject(Object object, long offset, Object value) { putObject(object, offset, value); }

    public boolean compareAndSwapInt(Object object, long offset, int expected, int value) {
        return swap(object, offset, 'I', expected, value);
    }

    public boolean compareAndSwapLong(Object object, long offset, long expected, long value) {
        return swap(object, offset, 'J', expected, value);
    }

    public boolean compareAndSwapObject(Object object, long offset, Object expected, Object value) {
        return swap(object, offset, 'L', expected, value);
    }

    public int getAndAddInt(Object object, long offset, int amount) {
        return (int) update(object, offset, 'I', old -> (int) old + amount);
    }

    public long getAndAddLong(Object object, long offset, long amount) {
        return (long) update(object, offset, 'J', old -> (long) old + amount);
    }

    public int getAndSetInt(Object object, long offset, int value) {
        return (int) update(object, offset, 'I', old -> value);
    }

    public long getAndSetLong(Object object, long offset, long value) {
        return (long) update(object, offset, 'J', old -> value);
    }

    public Object getAndSetObject(Object object, long offset, Object value) {
        return update(object, offset, 'L', old -> value);
    }
}
