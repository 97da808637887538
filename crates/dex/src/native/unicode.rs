//! The Unicode tables behind `Character` and `Normalizer`.

use super::prelude::*;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};

const SURROGATE: u32 = 19;
const LOWERCASE: u32 = 0x20;
const UPPERCASE: u32 = 0x40;
const ALPHABETIC: u32 = 0x80;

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
