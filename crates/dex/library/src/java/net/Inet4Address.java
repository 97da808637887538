package java.net;

import java.nio.ByteBuffer;

/** An address of four bytes. */
public final class Inet4Address extends InetAddress {
    Inet4Address(String name, byte[] address) { super(name, address); }

    /** Null unless the text is four decimal bytes with dots between. */
    static byte[] parse(String text) {
        if (!text.matches("(\\d{1,3}\\.){3}\\d{1,3}")) return null;
        ByteBuffer address = ByteBuffer.allocate(4);
        for (String part : text.split("\\.")) {
            if (Integer.parseInt(part) > 0xff) return null;
            address.put((byte) Integer.parseInt(part));
        }
        return address.array();
    }
}
