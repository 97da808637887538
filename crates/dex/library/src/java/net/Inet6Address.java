package java.net;

import java.nio.ByteBuffer;
import java.util.Arrays;
import seaglass.Crypto;

/** An address of sixteen bytes. */
public final class Inet6Address extends InetAddress {
    Inet6Address(String name, byte[] address) { super(name, address); }

    public boolean isIPv4CompatibleAddress() { return Arrays.equals(address, 0, 12, new byte[12], 0, 12); }

    /** Null unless the text has a form of RFC 4291. */
    static byte[] parse(String text) {
        String[] halves = text.split("::", -1);
        byte[] head = groups(halves[0]), tail = groups(halves.length > 1 ? halves[1] : "");
        if (head == null || tail == null || halves.length > 2
                || (halves.length == 1 ? head.length != 16 : head.length + tail.length > 14)) {
            return null;
        }
        return ByteBuffer.allocate(16).put(head).put(16 - tail.length, tail).array();
    }

    private static byte[] groups(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * text.length());
        for (String group : text.isEmpty() ? new String[0] : text.split(":", -1)) {
            if (group.matches("\\p{XDigit}{1,4}")) bytes.putChar((char) Integer.parseInt(group, 16));
            else if (text.endsWith(group) && Inet4Address.parse(group) != null) bytes.put(Inet4Address.parse(group));
            else return null;
        }
        return Crypto.drain(bytes.flip());
    }
}
