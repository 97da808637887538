//! The tables of the charsets that are neither Unicode nor Latin-1. All of them extend ASCII and keep no state.

use super::prelude::*;
use encoding_rs::*;

#[rustfmt::skip]
static ENCODINGS: [&Encoding; 30] = [
    BIG5, EUC_JP, EUC_KR, GB18030, GBK, IBM866, ISO_8859_2, ISO_8859_3, ISO_8859_4, ISO_8859_5, ISO_8859_6, ISO_8859_7,
    ISO_8859_8, ISO_8859_13, ISO_8859_15, ISO_8859_16, KOI8_R, KOI8_U, MACINTOSH, SHIFT_JIS, WINDOWS_874, WINDOWS_1250,
    WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257, WINDOWS_1258,
];

natives! {
    "Lseaglass/TableCharset;" {
        fn find(thread, label: Ref) -> i32 {
            let wanted = Encoding::for_label(thread.string(label)?.as_bytes());
            Ok(ENCODINGS.iter().position(|&encoding| Some(encoding) == wanted).map_or(-1, |number| number as i32))
        }

        fn read_character(thread, number: u32, bytes: Ref, offset: i32, length: i32) -> i32 {
            Ok(read(ENCODINGS[number as usize], thread.range(bytes, offset, length.min(4))?))
        }

        fn write_character(thread, number: u32, code: u32, bytes: Ref, offset: i32) -> i32 {
            let (encoded, length) = write(ENCODINGS[number as usize], code);
            thread.range_mut(bytes, offset, length as i32)?.copy_from_slice(&encoded[..length]);
            Ok(length as i32)
        }
    }
}

/// The first code point with its length in the top byte; the length of bad input, negated; or zero if it is cut short.
fn read(encoding: &'static Encoding, bytes: &[u8]) -> i32 {
    let (mut decoder, mut units) = (encoding.new_decoder_without_bom_handling(), [0; 4]);
    for (length, byte) in (1..).zip(bytes) {
        let (result, _, written) = decoder.decode_to_utf16_without_replacement(&[*byte], &mut units, false);
        if let DecoderResult::Malformed(length, _) = result {
            return -i32::from(length);
        } else if let Some(Ok(character)) = char::decode_utf16(units[..written].iter().copied()).next() {
            return length << 24 | character as i32;
        }
    }
    0
}

/// The length is zero for a character that the encoding lacks.
fn write(encoding: &'static Encoding, code: u32) -> ([u8; 8], usize) {
    let (mut text, mut bytes) = ([0; 4], [0; 8]);
    let text = char::from_u32(code).unwrap_or_default().encode_utf8(&mut text);
    let (_, _, length) = encoding.new_encoder().encode_from_utf8_without_replacement(text, &mut bytes, true);
    (bytes, length)
}
