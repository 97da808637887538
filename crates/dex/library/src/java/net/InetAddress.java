package java.net;

import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;

/** An IP address. A guest has no network, so the only name that resolves is {@code localhost}. */
public class InetAddress implements Serializable {
    final byte[] address;
    private final String name;

    InetAddress(String name, byte[] address) {
        this.name = name;
        this.address = address;
    }

    public static InetAddress getLoopbackAddress() { return new Inet4Address("localhost", new byte[] {127, 0, 0, 1}); }
    public static InetAddress getLocalHost() throws UnknownHostException { return getLoopbackAddress(); }

    public static InetAddress getByAddress(byte[] address) throws UnknownHostException {
        return getByAddress(null, address);
    }

    public static InetAddress[] getAllByName(String host) throws UnknownHostException {
        return new InetAddress[] {getByName(host)};
    }

    public static InetAddress getByAddress(String name, byte[] address) throws UnknownHostException {
        if (address == null || address.length != 4 && address.length != 16) {
            throw new UnknownHostException("addr is of illegal length");
        }
        ByteBuffer words = ByteBuffer.wrap(address);
        if (address.length == 16 && (words.getLong() != 0 || words.getInt() != 0xffff)) {
            return new Inet6Address(name, address.clone());
        }
        return new Inet4Address(name, Arrays.copyOfRange(address, address.length - 4, address.length));
    }

    public static InetAddress getByName(String host) throws UnknownHostException {
        if (host == null || host.isEmpty() || host.equalsIgnoreCase("localhost")) return getLoopbackAddress();
        byte[] address = host.contains(":") ? Inet6Address.parse(host.replaceAll("^\\[(.*)]$", "$1"))
                : Inet4Address.parse(host);
        if (address == null) throw new UnknownHostException(host + ": a guest has no network");
        return getByAddress(address);
    }

    /** Whether the first bits of the address are these of sixteen. */
    private boolean starts(int prefix, int bits) {
        return (ByteBuffer.wrap(address).getChar() ^ prefix) >> 16 - bits == 0;
    }

    private boolean isShort() { return address.length == 4; }

    public byte[] getAddress() { return address.clone(); }
    public String getHostName() { return name != null ? name : getHostAddress(); }
    public String getCanonicalHostName() { return getHostName(); }
    public boolean isAnyLocalAddress() { return Arrays.equals(address, new byte[address.length]); }

    public boolean isLoopbackAddress() {
        return isShort() ? starts(0x7f00, 8) : new BigInteger(1, address).equals(BigInteger.ONE);
    }

    public boolean isLinkLocalAddress() { return isShort() ? starts(0xa9fe, 16) : starts(0xfe80, 10); }

    public boolean isSiteLocalAddress() {
        return isShort() ? starts(0x0a00, 8) || starts(0xac10, 12) || starts(0xc0a8, 16) : starts(0xfec0, 10);
    }

    public boolean isMulticastAddress() { return isShort() ? starts(0xe000, 4) : starts(0xff00, 8); }

    @Override public boolean equals(Object other) {
        return other instanceof InetAddress that && Arrays.equals(address, that.address);
    }

    @Override public String toString() { return Objects.toString(name, "") + "/" + getHostAddress(); }

    public String getHostAddress() {
        StringJoiner text = new StringJoiner(isShort() ? "." : ":");
        for (ByteBuffer parts = ByteBuffer.wrap(address); parts.hasRemaining(); ) {
            text.add(isShort() ? Integer.toString(parts.get() & 0xff) : Integer.toHexString(parts.getChar()));
        }
        return text.toString();
    }

    @Override public int hashCode() {
        int hash = 0;
        for (ByteBuffer words = ByteBuffer.wrap(address); words.hasRemaining(); ) hash += words.getInt();
        return hash;
    }
}
