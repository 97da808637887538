package seaglass;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Finds charsets by name. */
public final class Charsets {
    private static final Charset[] ALL = {
        StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII,
        StandardCharsets.UTF_16, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE,
        new WideCharset("UTF-32", 4, true, true, "UTF_32"),
        new WideCharset("UTF-32BE", 4, true, false, "UTF_32BE"),
        new WideCharset("UTF-32LE", 4, false, false, "UTF_32LE"),
        new SingleByteCharset("windows-1252", 0x80,
            "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ\u00a0¡¢£¤¥¦§¨©ª«¬\u00ad®¯°±²³´µ¶·¸¹º»¼½¾¿"
            + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ", "Cp1252"),
        new SingleByteCharset("windows-1251", 0x80,
            "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\ufffd™љ›њќћџ\u00a0ЎўЈ¤Ґ¦§Ё©Є«¬\u00ad®Ї°±Ііґµ¶·ё№є»јЅѕї"
            + "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя", "Cp1251"),
        new SingleByteCharset("windows-1250", 0x80,
            "€\ufffd‚\ufffd„…†‡\ufffd‰Š‹ŚŤŽŹ\ufffd‘’“”•–—\ufffd™š›śťžź\u00a0ˇ˘Ł¤Ą¦§¨©Ş«¬\u00ad®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
            + "ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙", "Cp1250"),
        new SingleByteCharset("ISO-8859-2", 0xa0,
            "\u00a0Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u00adŽŻ°ą˛ł´ľśˇ¸šşťź˝žżŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
            + "ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙", "ISO8859_2", "latin2"),
        new SingleByteCharset("ISO-8859-15", 0xa0,
            "\u00a0¡¢£€¥Š§š©ª«¬\u00ad®¯°±²³Žµ¶·ž¹º»ŒœŸ¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞß"
            + "àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ", "ISO8859_15", "latin9"),
        new SingleByteCharset("KOI8-R", 0x80,
            "─│┌┐└┘├┤┬┴┼▀▄█▌▐░▒▓⌠■∙√≈≤≥\u00a0⌡°²·÷═║╒ё╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡Ё╢╣╤╥╦╧╨╩╪╫╬©"
            + "юабцдефгхийклмнопярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ", "KOI8_R"),
        new SingleByteCharset("IBM437", 0x80,
            "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
            + "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0", "Cp437"),
    };

    private Charsets() {}

    public static Charset[] all() { return ALL.clone(); }

    /** Null if there is none. Case and punctuation do not count. */
    public static Charset find(String name) {
        if (name == null) throw new IllegalArgumentException("Null charset name");
        for (Charset charset : ALL) {
            if (charset.name().equalsIgnoreCase(name)) return charset;
        }
        String wanted = letters(name);
        for (Charset charset : ALL) {
            if (letters(charset.name()).equalsIgnoreCase(wanted)) return charset;
            for (String alias : ((BuiltInCharset) charset).aliases) {
                if (alias.equalsIgnoreCase(name)) return charset;
            }
        }
        return null;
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
    public static String historicalName(Charset charset) { return charset instanceof BuiltInCharset known ? known.aliases[0] : charset.name(); }

    public static CharsetDecoder lenientDecoder(Charset charset) {
        return charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).onUnmappableCharacter(CodingErrorAction.REPLACE);
    }

    public static CharsetEncoder lenientEncoder(Charset charset) {
        return charset.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).onUnmappableCharacter(CodingErrorAction.REPLACE);
    }
}
