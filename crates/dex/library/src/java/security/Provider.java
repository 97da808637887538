package java.security;

import java.util.Properties;

/** A named set of algorithms. Whichever is asked for, the built-in implementations answer. */
public abstract class Provider extends Properties {
    private final String name;
    private final String version;
    private final String info;

    protected Provider(String name, double version, String info) { this(name, Double.toString(version), info); }

    protected Provider(String name, String version, String info) {
        this.name = name;
        this.version = version;
        this.info = info;
    }

    public String getName() { return name; }
    public double getVersion() { return Double.parseDouble(version); }
    public String getVersionStr() { return version; }
    public String getInfo() { return info; }
    @Override public String toString() { return name + " version " + version; }
}
