package seaglass;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has been asked of one class so far. Threads that race to fill a field store equal values. */
public final class Reflection {
    public final Class<?> type;
    public final String descriptor;
    public final int flags;
    public final char letter;
    public final Class<?> component;
    public final Class<?> superclass;
    public Class<?> arrayType;
    public Object[] enumConstants;
    public Map<String, Object> enumNames;
    /** For a proxy class, what its methods stand for. */
    public Method[] proxied;
    /** A hash table of headers, which is at most half full. */
    private final int[] supertypes;
    private Member[] fields;
    private Member[] methods;
    private Encoded encoded;
    private Annotation[] annotations;
    private Generics generics;

    public Reflection(Class<?> type) {
        this.type = type;
        descriptor = Classes.descriptor(type);
        flags = Classes.flags(type);
        letter = descriptor.length() == 1 ? descriptor.charAt(0) : 'L';
        component = Classes.component(type);
        superclass = component != null ? Object.class : (flags & Modifier.INTERFACE) != 0 ? null : Classes.parent(type);
        int[] headers = Classes.supertypes(type);
        int size = 4;
        while (size < 2 * headers.length) size *= 2;
        supertypes = new int[size];
        for (int header : headers) supertypes[placeOf(header)] = header;
    }

    private int placeOf(int header) {
        int mask = supertypes.length - 1, place = header * 0x9e3779b1 >>> 16 & mask;
        while (supertypes[place] != header && supertypes[place] != 0) place = place + 1 & mask;
        return place;
    }

    /** It does not know the arrays of interfaces. */
    public boolean hasSupertype(int header) { return supertypes[placeOf(header)] != 0; }

    public Member[] fields() { return fields != null ? fields : (fields = members(false)); }
    /** With the constructors and the initializer. */
    public Member[] methods() { return methods != null ? methods : (methods = members(true)); }
    public Encoded encoded() { return encoded != null ? encoded : (encoded = Classes.annotations(type, 'c', 0)); }

    public Annotation[] annotations() {
        return annotations != null ? annotations : (annotations = Annotations.of(encoded()));
    }

    public Generics generics() {
        return generics != null ? generics : (generics = Generics.ofClass(type, encoded().signature()));
    }

    private Member[] members(boolean ofMethods) {
        String[] texts = Classes.memberTexts(type, ofMethods);
        int[] numbers = Classes.memberNumbers(type, ofMethods);
        Member[] members = new Member[texts.length / 2];
        boolean isLibrary = Classes.isLibrary(type), isHidden = Classes.isHidden(type);
        for (int i = 0; i < members.length; i++) {
            String name = texts[2 * i].intern(), signature = texts[2 * i + 1];
            boolean isVisible = !isHidden && !(isLibrary && signature.contains("Lseaglass/"))
                    && !name.equals("<clinit>");
            members[i] = new Member(type, i, name, signature, numbers[2 * i], numbers[2 * i + 1], isVisible);
        }
        return members;
    }

    /** The class, its superclasses, and then all their interfaces, each before those that it extends. */
    public List<Class<?>> supertypes() {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> next = type; next != null; next = next.getSuperclass()) found.add(next);
        int classes = found.size();
        Set<Class<?>> seen = new HashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            for (Class<?> face : Classes.interfaces(found.get(i))) {
                if (!seen.add(face)) continue;
                int place = classes;
                while (place < found.size() && !(place > i && Classes.isSubtype(face, found.get(place)))) place++;
                found.add(place, face);
            }
        }
        return found;
    }

    /** The public methods that the class declares or inherits, with this name unless that is null. */
    public List<Member> publicMethods(String name) {
        Map<String, List<Member>> bySelector = new LinkedHashMap<>();
        for (Class<?> owner : supertypes()) {
            for (Member method : owner.reflection().methods()) {
                boolean isInherited = owner == type || !(owner.isInterface() && method.isStatic());
                if (!method.isMethod() || !method.has(Modifier.PUBLIC) || !isInherited
                        || name != null && !name.equals(method.name)) {
                    continue;
                }
                List<Member> rivals = bySelector.get(method.name + method.signature);
                if (rivals == null) bySelector.put(method.name + method.signature, rivals = new ArrayList<>());
                addUnlessOverridden(rivals, method);
            }
        }
        List<Member> found = new ArrayList<>();
        for (List<Member> rivals : bySelector.values()) found.addAll(rivals);
        return found;
    }

    private static void addUnlessOverridden(List<Member> rivals, Member method) {
        for (int i = rivals.size() - 1; i >= 0; i--) {
            Class<?> rival = rivals.get(i).owner;
            if (!rival.isInterface() || Classes.isSubtype(rival, method.owner)) return;
            if (Classes.isSubtype(method.owner, rival)) rivals.remove(i);
        }
        rivals.add(method);
    }

    /** A field or method of the class or a supertype, whatever its access, or null. */
    public Member lookUp(String name, String signature) {
        for (Class<?> owner : supertypes()) {
            for (Member member : signature.charAt(0) == '(' ? owner.reflection().methods()
                    : owner.reflection().fields()) {
                if (member.isVisible && member.name.equals(name) && member.signature.equals(signature)) return member;
            }
        }
        return type.isInterface() ? Object.class.reflection().lookUp(name, signature) : null;
    }

    /** The method or constructor that a local or anonymous class is in, or null. */
    public Member enclosingMethod() {
        Encoded method = encoded().system("EnclosingMethod", "value");
        if (method == null) return null;
        String text = method.text();
        int end = text.indexOf(";->") + 1, open = text.indexOf('(');
        return Classes.require(text.substring(0, end)).reflection()
                .lookUp(text.substring(end + 2, open), text.substring(open));
    }
}
