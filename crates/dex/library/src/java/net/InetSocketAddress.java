package java.net;

import java.util.Locale;

/** A host and a port. */
public class InetSocketAddress extends SocketAddress {
    private final String host;
    /** Null if the host did not resolve. */
    private final InetAddress address;
    private final int port;

    public InetSocketAddress(int port) { this((InetAddress) null, port); }

    public InetSocketAddress(InetAddress address, int port) {
        this(null, address == null ? resolve("0.0.0.0") : address, port);
    }

    public InetSocketAddress(String host, int port) { this(host, resolve(host), port); }

    private InetSocketAddress(String host, InetAddress address, int port) {
        if (port >>> 16 != 0) throw new IllegalArgumentException("port out of range:" + port);
        if (host == null && address == null) throw new IllegalArgumentException("hostname can't be null");
        this.host = host;
        this.address = address;
        this.port = port;
    }

    private static InetAddress resolve(String host) {
        try {
            return host == null ? null : InetAddress.getByName(host);
        } catch (UnknownHostException unresolved) {
            return null;
        }
    }

    public static InetSocketAddress createUnresolved(String host, int port) {
        return new InetSocketAddress(host, null, port);
    }

    public final int getPort() { return port; }
    public final InetAddress getAddress() { return address; }
    public final String getHostName() { return isUnresolved() ? host : address.getHostName(); }
    public final String getHostString() { return getHostName(); }
    public final boolean isUnresolved() { return address == null; }
    private Object place() { return isUnresolved() ? host.toLowerCase(Locale.ROOT) : address; }

    @Override public final boolean equals(Object other) {
        return other instanceof InetSocketAddress that && port == that.port && place().equals(that.place());
    }

    @Override public final int hashCode() { return place().hashCode() + port; }

    @Override public String toString() {
        String text = isUnresolved() ? host + "/<unresolved>" : address.toString();
        return (address instanceof Inet6Address ? text.replace("/", "/[") + "]" : text) + ":" + port;
    }
}
