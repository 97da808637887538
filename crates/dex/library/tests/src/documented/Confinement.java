package documented;

import static documented.Expectations.*;

import java.io.File;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.net.InetAddress;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.crypto.Cipher;

/** What a guest cannot do, and how it is told. Its one folder is its root. */
public final class Confinement {
    public static void main(String[] args) throws Exception {
        expect("[], /, false", new File("..").list(), new File("../..").getCanonicalPath(), new File("/etc").exists());
        expectFailure(UnknownHostException.class, "no network", () -> InetAddress.getByName("name.invalid"));
        expectFailure(IOException.class, "no network", () -> new URL("https://name.invalid/").openStream());
        expectFailure(IOException.class, "true", () -> new ProcessBuilder("true").start());
        expectFailure(UnsupportedOperationException.class, "links",
                () -> Files.createSymbolicLink(Path.of("link"), Path.of("..")));
        expectFailure(NoSuchAlgorithmException.class, "ChaCha20", () -> Cipher.getInstance("ChaCha20"));
        // A stream that supplied this class's array could give one of a narrower type, and so forge a reference.
        expect("[]", (Object) ObjectStreamClass.lookup(AtomicReferenceArray.class).getFields());
    }
}
