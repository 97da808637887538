package java.net;

import java.io.Serializable;

/** One end of a connection. */
public abstract class SocketAddress implements Serializable {}
