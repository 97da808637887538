import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Packs a tar archive and sends it through each codec of Commons Compress and back. */
public final class Compress {
    private static byte[] archive() throws Exception {
        Random random = new Random(4);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (int i = 0; i < 6; i++) {
                byte[] content = Arrays.toString(random.ints(1000 * i, 0, 300).toArray()).getBytes();
                TarArchiveEntry entry = new TarArchiveEntry("folder/".repeat(4 * i) + "numbers.txt");
                entry.setSize(content.length);
                entry.setModTime(1_600_000_000_000L + i * 86_400_000L);
                entry.setUserName("user");
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] archive = archive();
        CompressorStreamFactory codecs = new CompressorStreamFactory();
        for (String codec : new String[] {"bzip2", "snappy-framed", "lz4-framed", "gz"}) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = codecs.createCompressorOutputStream(codec, packed)) {
                out.write(archive);
            }
            // Deflate allows many encodings of the same data.
            if (!codec.equals("gz"))
                System.out.println(codec + " " + packed.size() + " " + Arrays.hashCode(packed.toByteArray()));
            InputStream unpacked = codecs.createCompressorInputStream(new ByteArrayInputStream(packed.toByteArray()));
            try (TarArchiveInputStream tar = new TarArchiveInputStream(unpacked)) {
                for (ArchiveEntry entry; (entry = tar.getNextEntry()) != null;) {
                    System.out.println(entry.getName() + " " + entry.getLastModifiedDate().toInstant() + " "
                            + Arrays.hashCode(tar.readAllBytes()));
                }
            }
        }
    }
}
