package checks;

import static checks.Report.*;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.OutputStreamWriter;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/** Streams of bytes and of characters, in memory; and the names of things on networks. */
public final class InputOutputChecks {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes, 5))) {
            out.writeInt(-2);
            out.writeDouble(0.1);
            out.writeUTF("a\0\u20ac\ud83d\ude00");
            out.writeBytes("line\r\n");
        }
        DataInputStream in =
                new DataInputStream(new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray()), 3));
        in.mark(100);
        show(hex(bytes.toByteArray()), in.readUnsignedShort(), in.readShort(), in.readDouble(), escaped(in.readUTF()),
                in.available(), in.readLine());
        attempt(in::readInt);
        in.reset();
        PushbackInputStream pushback =
                new PushbackInputStream(new SequenceInputStream(in, new ByteArrayInputStream(new byte[] {9})), 2);
        pushback.unread(new byte[] {1, 2});
        refused(() -> pushback.unread(3));
        show(hex(pushback.readAllBytes()));

        bytes.reset();
        try (PrintWriter out = new PrintWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8))) {
            out.write(0xd83d);
            out.write(0xde00);
            out.printf("%d\r\r\n", 1).println(new char[] {'\u00e9'});
        }
        LineNumberReader lines =
                new LineNumberReader(new InputStreamReader(new ByteArrayInputStream(bytes.toByteArray()), "UTF8"), 2);
        show(hex(bytes.toByteArray()), escaped(lines.lines().toList()), lines.getLineNumber());
        refused(() -> new StringReader("a").read(CharBuffer.wrap("read-only")));
        StreamTokenizer tokens = new StreamTokenizer(new StringReader("word -1.5 'q\\n' + /comment"));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) show(escaped(tokens));
        Scanner scanner = new Scanner("12 1,000 0.5 true rest of\nline");
        show(scanner.nextInt(), scanner.nextLong(), scanner.hasNextInt(), scanner.nextDouble(), scanner.nextBoolean(),
                scanner.nextLine());
        PipedWriter writer = new PipedWriter();
        BufferedReader reader = new BufferedReader(new PipedReader(writer));
        writer.append("\u20ac\n").close();
        show(escaped(reader.readLine()), reader.readLine());

        URI uri = URI.create("https://u@h.example:8/a/b%20c/../d?q=1#f");
        show(uri.normalize(), uri.resolve("../e"), uri.getPath(), uri.getPort(), uri.toURL().getFile(),
                URLEncoder.encode("a b/\u00e9", "UTF-8"));
        attempt(() -> new URI("a b"));
        for (String literal : new String[] {"10.0.0.255", "fe80::1:2", "[::1]", "::ffff:224.0.0.1"}) {
            InetAddress address = InetAddress.getByName(literal);
            show(new InetSocketAddress(address, 80), address.isSiteLocalAddress(), address.isLinkLocalAddress(),
                    address.isLoopbackAddress(), address.isMulticastAddress());
        }
    }
}
