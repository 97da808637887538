//! The Unicode tables behind `Character`, `Normalizer` and `BreakIterator`.

use super::prelude::*;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

const SURROGATE: u32 = 19;
const LOWERCASE: u32 = 0x20;
const UPPERCASE: u32 = 0x40;
const ALPHABETIC: u32 = 0x80;

const GRAPHEME: u32 = 0;
const WORD: u32 = 1;
const SENTENCE: u32 = 2;

natives! {
    "Lseaglass/Unicode;" {
        fn properties(_, code: u32) -> u32 {
            Ok(char::from_u32(code).map_or(if code <= 0xffff { SURROGATE } else { 0 }, properties))
        }

        fn convert_case(thread, code: u32, upper: bool, mapped: Ref) -> u32 {
            let mapped = thread.range_mut(mapped, 0, 3)?;
            mapped[0] = code;
            Ok(match char::from_u32(code) {
                Some(character) if upper => fill(mapped, character.to_uppercase()),
                Some(character) => fill(mapped, character.to_lowercase()),
                None => 1,
            })
        }

        fn script(_, code: u32) -> u32 {
            let script = char::from_u32(code).map_or(Script::Unknown, |character| character.script());
            Ok(script.short_name().bytes().fold(0, |packed, letter| packed << 8 | u32::from(letter)))
        }

        fn directionality(_, code: u32) -> i32 {
            use BidiClass::*;
            // In the order of the constants of `java.lang.Character`.
            const CLASSES: [BidiClass; 23] =
                [L, R, AL, EN, ES, ET, AN, CS, NSM, BN, B, S, WS, ON, LRE, LRO, RLE, RLO, PDF, LRI, RLI, FSI, PDI];
            let class = char::from_u32(code).map_or(L, bidi_class);
            Ok(CLASSES.iter().position(|&known| known == class).map_or(-1, |number| number as i32))
        }

        fn boundaries(thread, text: Ref, unit: u32) -> Ref {
            let boundaries = boundaries(&String::from_utf16_lossy(&thread.utf16(text)?), unit);
            thread.new_array(&boundaries)
        }

        fn normalize(thread, text: Ref, compose: bool, compatibility: bool) -> Ref {
            let normal = normalize(&thread.utf16(text)?, compose, compatibility);
            thread.new_array(&normal)
        }
    }
}

fn fill(target: &mut [u32], characters: impl Iterator<Item = char>) -> u32 {
    target.iter_mut().zip(characters).map(|(place, character)| *place = character.into()).count() as u32
}

fn properties(character: char) -> u32 {
    let flag = |is_set, flag| if is_set { flag } else { 0 };
    number(character.general_category())
        | flag(character.is_lowercase(), LOWERCASE)
        | flag(character.is_uppercase(), UPPERCASE)
        | flag(character.is_alphabetic(), ALPHABETIC)
}

/// The constant of `java.lang.Character` for a category.
fn number(category: GeneralCategory) -> u32 {
    use GeneralCategory::*;
    match category {
        Unassigned => 0,
        UppercaseLetter => 1,
        LowercaseLetter => 2,
        TitlecaseLetter => 3,
        ModifierLetter => 4,
        OtherLetter => 5,
        NonspacingMark => 6,
        EnclosingMark => 7,
        SpacingMark => 8,
        DecimalNumber => 9,
        LetterNumber => 10,
        OtherNumber => 11,
        SpaceSeparator => 12,
        LineSeparator => 13,
        ParagraphSeparator => 14,
        Control => 15,
        Format => 16,
        PrivateUse => 18,
        Surrogate => SURROGATE,
        DashPunctuation => 20,
        OpenPunctuation => 21,
        ClosePunctuation => 22,
        ConnectorPunctuation => 23,
        OtherPunctuation => 24,
        MathSymbol => 25,
        CurrencySymbol => 26,
        ModifierSymbol => 27,
        OtherSymbol => 28,
        InitialPunctuation => 29,
        FinalPunctuation => 30,
    }
}

/// Where the text starts and each of its units ends, counted as Java counts characters.
fn boundaries(text: &str, unit: u32) -> Vec<u32> {
    let end = |(start, piece): (usize, &str)| start + piece.len();
    let ends: Vec<usize> = match unit {
        _ if text.is_empty() => Vec::new(),
        GRAPHEME => text.grapheme_indices(true).map(end).collect(),
        WORD => text.split_word_bound_indices().map(end).collect(),
        SENTENCE => text.split_sentence_bound_indices().map(end).collect(),
        _ => unicode_linebreak::linebreaks(text).map(|(end, _)| end).collect(),
    };
    let (mut start, mut count) = (0, 0);
    let in_units = |end| {
        count += text[std::mem::replace(&mut start, end)..end].encode_utf16().count() as u32;
        count
    };
    std::iter::once(0).chain(ends).map(in_units).collect()
}

/// Unpaired surrogates stay as they are, and nothing combines across one.
fn normalize(text: &[u16], compose: bool, compatibility: bool) -> Vec<u16> {
    let mut normal = Vec::with_capacity(text.len());
    let mut decoded = char::decode_utf16(text.iter().copied()).peekable();
    while decoded.peek().is_some() {
        let run: String = std::iter::from_fn(|| decoded.next_if(Result::is_ok)?.ok()).collect();
        let run: String = match (compose, compatibility) {
            (false, false) => run.nfd().collect(),
            (true, false) => run.nfc().collect(),
            (false, true) => run.nfkd().collect(),
            (true, true) => run.nfkc().collect(),
        };
        normal.extend(run.encode_utf16());
        normal.extend(decoded.next().and_then(Result::err).map(|error| error.unpaired_surrogate()));
    }
    normal
}
