package java.net;

import java.util.Enumeration;

/** A network device, of which a guest has none. */
public final class NetworkInterface {
    private NetworkInterface() {}

    public static Enumeration<NetworkInterface> getNetworkInterfaces() throws SocketException {
        throw new SocketException("a guest has no network");
    }

    public static NetworkInterface getByName(String name) throws SocketException { return null; }
    public static NetworkInterface getByIndex(int index) throws SocketException { return null; }
    public static NetworkInterface getByInetAddress(InetAddress address) throws SocketException { return null; }
}
