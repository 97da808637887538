package checks;

import static checks.Report.*;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Checksums, compression and archives. What is compressed must be the very bytes that zlib gives. */
public final class ZipChecks {
    private static byte[] compress(byte[] data, Deflater deflater) throws IOException {
        return new DeflaterInputStream(new ByteArrayInputStream(data), deflater, 8192).readAllBytes();
    }

    public static void main(String[] args) throws Exception {
        byte[] data = sample(70_000);
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            checksum.update(7);
            checksum.update(data, 1, 6000);
            show(checksum.getValue());
        }
        for (int level : new int[] {0, 1, 3, 4, 6, 9}) {
            byte[] part = level == 6 ? data : Arrays.copyOf(data, 5000), packed = compress(part, new Deflater(level));
            show(packed.length, Arrays.hashCode(packed),
                    Arrays.equals(part, new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes()));
        }

        Deflater deflater = new Deflater();
        deflater.setDictionary("a preset dictionary".getBytes());
        byte[] packed = compress("with a preset dictionary".getBytes(), deflater), out = new byte[40];
        Inflater inflater = new Inflater();
        inflater.setInput(Arrays.copyOf(packed, packed.length + 3));
        show(hex(packed), inflater.inflate(out), inflater.needsDictionary(), inflater.getAdler());
        inflater.setDictionary("a preset dictionary".getBytes());
        while (!inflater.finished()) inflater.inflate(out, inflater.getTotalOut(), 1);
        show(new String(out).trim(), inflater.getRemaining(), inflater.getBytesRead());
        for (String damaged : "789d 789c07 789c4b040000620063 789c4b".split(" ")) {
            refused(() -> new InflaterInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(damaged)))
                    .readAllBytes());
        }
        // More are abandoned in the middle of a stream than may be open at once.
        for (int i = 0; i < 2100; i++) {
            inflater = new Inflater(true);
            inflater.inflate(out);
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : List.of("first ", "second")) {
            try (OutputStream gzip = new GZIPOutputStream(bytes, true)) {
                gzip.write(member.getBytes());
                gzip.flush();
            }
        }
        show(hex(bytes.toByteArray()),
                new String(new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes()));

        try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream("a.zip"))) {
            ZipEntry entry = new ZipEntry("folder/\u00e9");
            entry.setTime(1_600_000_000_000L);
            entry.setComment("note");
            zip.putNextEntry(entry);
            zip.write(data, 0, 300);
            zip.putNextEntry(new ZipEntry("empty/").setLastModifiedTime(FileTime.fromMillis(1_600_000_001_000L)));
            attempt(() -> { zip.putNextEntry(new ZipEntry("empty/")); return null; });
        }
        show(Arrays.hashCode(Files.readAllBytes(Path.of("a.zip"))));
        try (ZipFile zip = new ZipFile("a.zip")) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                show(entry, entry.getTime(), entry.getCrc(), entry.getComment(), zip.getInputStream(entry).available(),
                        zip.getInputStream(entry).readAllBytes().length);
            }
        }

        Manifest manifest = new Manifest(new ByteArrayInputStream(
                ("Manifest-Version: 1.0\nLong: " + "x".repeat(70) + "\n y\n\nName: e\nKey: v\n").getBytes()));
        bytes.reset();
        manifest.write(bytes);
        show(escaped(bytes));
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream("a.jar"), manifest)) {
            jar.putNextEntry(new JarEntry("e"));
        }
        show(new JarFile("a.jar").getManifest().equals(manifest),
                new JarInputStream(new FileInputStream("a.jar")).getNextJarEntry().getAttributes().getValue("key"));
    }
}
