package seaglass;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Finds charsets by name. */
public final class Charsets {
    private static final Charset[] STANDARD = {
        StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII,
        StandardCharsets.UTF_16, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE,
    };

    /** The rest, which few programs need. */
    private static final class Extended {
        static final List<Charset> ALL = new ArrayList<>(List.of(
            new WideCharset("UTF-32", 4, true, true, "UTF_32"),
            new WideCharset("UTF-32BE", 4, true, false, "UTF_32BE"),
            new WideCharset("UTF-32LE", 4, false, false, "UTF_32LE"),
            new SingleByteCharset("IBM437", 0x80,
                "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                + "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0", "Cp437"),
            new TableCharset("Big5", "big5", 2, "Big5", "csBig5"),
            new TableCharset("EUC-JP", "euc-jp", 3, "EUC_JP", "x-euc-jp"),
            new TableCharset("EUC-KR", "euc-kr", 2, "EUC_KR", "ks_c_5601-1987", "ksc5601"),
            new TableCharset("GB18030", "gb18030", 4, "GB18030"),
            new TableCharset("GB2312", "gbk", 2, "EUC_CN", "euc-cn"),
            new TableCharset("GBK", "gbk", 2, "GBK", "CP936", "windows-936"),
            new TableCharset("IBM866", "ibm866", 1, "Cp866"),
            new TableCharset("KOI8-R", "koi8-r", 1, "KOI8_R"),
            new TableCharset("KOI8-U", "koi8-u", 1, "KOI8_U"),
            new TableCharset("Shift_JIS", "shift_jis", 2, "SJIS", "x-sjis"),
            new TableCharset("windows-31j", "shift_jis", 2, "MS932", "windows-932"),
            new TableCharset("x-MacRoman", "macintosh", 1, "MacRoman"),
            new TableCharset("x-windows-874", "windows-874", 1, "MS874", "windows-874"),
            new TableCharset("x-windows-949", "euc-kr", 2, "MS949", "windows-949")));

        static {
            for (int part : new int[] {2, 3, 4, 5, 6, 7, 8, 13, 15, 16}) {
                String name = "ISO-8859-" + part;
                ALL.add(new TableCharset(name, name, 1, "ISO8859_" + part, part <= 4 ? "latin" + part : part == 15
                        ? "latin9" : "8859_" + part));
            }
            for (int page = 1250; page <= 1258; page++) {
                ALL.add(new TableCharset("windows-" + page, "windows-" + page, 1, "Cp" + page));
            }
        }
    }

    private Charsets() {}

    public static List<Charset> all() {
        List<Charset> all = new ArrayList<>(Extended.ALL);
        Collections.addAll(all, STANDARD);
        return all;
    }

    /** Null if there is none. Case and punctuation do not count. */
    public static Charset find(String name) {
        if (name == null) throw new IllegalArgumentException("Null charset name");
        for (Charset charset : STANDARD) {
            if (charset.name().equalsIgnoreCase(name) || hasAlias(charset, name)) return charset;
        }
        String wanted = letters(name);
        for (Charset charset : all()) {
            if (hasAlias(charset, name) || letters(charset.name()).equalsIgnoreCase(wanted)) return charset;
        }
        return null;
    }

    private static boolean hasAlias(Charset charset, String name) {
        for (String alias : ((BuiltInCharset) charset).aliases) {
            if (alias.equalsIgnoreCase(name)) return true;
        }
        return false;
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c < 0x80 && Character.isLetterOrDigit(c)) letters.append(c);
            else if (i == 0 || "-+:_.".indexOf(c) < 0) throw new IllegalCharsetNameException(name);
        }
        if (name.isEmpty()) throw new IllegalCharsetNameException(name);
        return letters.toString();
    }

    /** Finds a charset for the older interfaces, which report a bad name with a checked exception. */
    public static Charset named(String name) throws UnsupportedEncodingException {
        try {
            return Charset.forName(Objects.requireNonNull(name, "charsetName"));
        } catch (IllegalArgumentException e) {
            throw new UnsupportedEncodingException(name);
        }
    }

    /** A built-in charset has that name as its first alias. */
    public static String historicalName(Charset charset) {
        return charset instanceof BuiltInCharset known ? known.aliases[0] : charset.name();
    }

    public static CharsetDecoder lenientDecoder(Charset charset) {
        return charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
    }

    public static CharsetEncoder lenientEncoder(Charset charset) {
        return charset.newEncoder().onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
    }
}
