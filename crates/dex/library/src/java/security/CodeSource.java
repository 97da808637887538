package java.security;

import java.net.URL;
import java.security.cert.Certificate;

/** The place that code came from, and its signers. */
public class CodeSource {
    private final URL location;
    private final Certificate[] certificates;

    public CodeSource(URL location, Certificate[] certificates) {
        this.location = location;
        this.certificates = certificates;
    }

    public final URL getLocation() { return location; }
    public final Certificate[] getCertificates() { return certificates; }
}
