//! Spells a pattern so that the matcher reads it as the language does.
//!
//! The matcher reads `\u` and ignores case as if every pattern had the flag `u`. So it would join two escaped
//! surrogates, and would find `s` in `[\W]` and in `[\u0080-\uffff]`, as both have `ſ`, which folds to it. And when
//! it reads bytes, it fails a loop over a wider character even if no turn is needed, unless that is in a class.

use regress::Regex;

use super::program::{Flags, points};

/// The letters of ASCII that another character folds to, and that character.
const FOLDED: [(u8, u16); 2] = [(b's', 0x17f), (b'k', 0x212a)];
/// `\W` without those two. An escape at each end keeps a neighbouring hyphen from making a range.
const NOT_WORD: &str = r"\s\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\u017e\u0180-\u2129\u212b-";

struct Speller<'a> {
    rest: &'a [u32],
    flags: Flags,
    spelled: Vec<u32>,
}

pub fn respell(pattern: &[u32], flags: Flags) -> Vec<u32> {
    let mut speller = Speller { rest: pattern, flags, spelled: Vec::with_capacity(pattern.len()) };
    while let Some(character) = speller.peek() {
        let lone = speller.lone_character();
        match character {
            _ if lone > 0 => speller.enclose(lone),
            '\\' if speller.starts_with(r"\k<") => speller.name(3),
            '\\' => speller.escape(false),
            '[' => speller.class(),
            '(' if speller.starts_with("(?<") => speller.name(3),
            '(' if speller.starts_with("(?") => speller.modifiers(),
            _ => speller.copy(1),
        }
    }
    speller.spelled
}

fn character(point: u32) -> char {
    char::from_u32(point).unwrap_or(char::MAX)
}

/// The unit that an escape of four digits at the start of `text` stands for.
fn escaped_unit(text: &[u32]) -> Option<u32> {
    let digits = text.get(..6)?.strip_prefix(&['\\', 'u'].map(u32::from))?;
    digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | character(digit).to_digit(16)?))
}

impl Speller<'_> {
    fn peek(&self) -> Option<char> {
        self.rest.first().copied().map(character)
    }

    fn starts_with(&self, text: &str) -> bool {
        self.rest.iter().copied().take(text.len()).eq(points(text))
    }

    fn copy(&mut self, count: usize) {
        let copied;
        (copied, self.rest) = self.rest.split_at(count.min(self.rest.len()));
        self.spelled.extend_from_slice(copied);
    }

    fn modifiers(&mut self) {
        self.copy(2 + self.rest[2..].iter().take_while(|&&point| "ims-".contains(character(point))).count());
    }

    /// The length of the next character's spelling if that must be put in a class, or else zero.
    fn lone_character(&self) -> usize {
        let is_unicode = self.flags.is_unicode();
        let is_pair = || matches!(escaped_unit(&self.rest[6..]), Some(0xdc00..0xe000));
        match (self.peek(), escaped_unit(self.rest)) {
            (_, Some(0xd800..0xdc00)) if is_unicode && is_pair() => 12,
            (_, Some(0x100..)) => 6,
            (Some('\u{100}'..), _) => 1,
            // The matcher compares one that is alone by its upper case, which the dotless ı has too.
            (Some('i' | 'I'), _) if self.flags.has('i') && !is_unicode => 1,
            (Some('\\'), _) if self.rest.get(1) > Some(&0xff) => 2,
            _ if is_unicode && self.starts_with(r"\u{") => {
                3 + self.rest[3..].iter().take_while(|&&digit| character(digit).is_ascii_hexdigit()).count()
                    + 1
            }
            _ => 0,
        }
    }

    fn enclose(&mut self, length: usize) {
        let end = self.rest.len().saturating_sub(length);
        let unit = escaped_unit(self.rest).unwrap_or(self.rest[0]);
        let is_exact = !self.flags.is_unicode() && FOLDED.iter().any(|&(_, other)| unit == u32::from(other));
        self.spelled.extend(points(if is_exact { "(?-i:[" } else { "[" }));
        while self.rest.len() > end {
            if self.peek() == Some('\\') { self.escape(true) } else { self.copy(1) }
        }
        self.spelled.extend(points(if is_exact { "])" } else { "]" }));
    }

    fn replace(&mut self, count: usize, text: &str) {
        self.rest = &self.rest[count..];
        self.spelled.extend(points(text));
    }

    /// The name of a group is made of code points, whatever the flags.
    fn name(&mut self, opening: usize) {
        self.copy(opening);
        let is_within = |&&point: &&u32| !"=!>()[|".contains(character(point));
        let length = self.rest.iter().take_while(is_within).count();
        if self.rest.get(length) != Some(&u32::from('>')) {
            return;
        }
        if self.flags.is_unicode() {
            self.copy(length);
        } else {
            let units = self.rest[..length].iter().map(|&unit| unit as u16);
            let name = char::decode_utf16(units)
                .map(|it| it.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from));
            self.spelled.extend(name);
            self.rest = &self.rest[length..];
        }
    }

    fn escape(&mut self, is_in_class: bool) {
        let is_unicode = self.flags.is_unicode();
        match escaped_unit(self.rest) {
            Some(unit @ 0xd800..0xe000) if !is_unicode => {
                self.replace(6, "");
                self.spelled.push(unit);
            }
            Some(unit @ 0xd800..0xdc00) if !matches!(escaped_unit(&self.rest[6..]), Some(0xdc00..0xe000)) => {
                self.replace(6, &format!(r"\u{{{unit:x}}}"));
            }
            None if !is_unicode && self.starts_with(r"\u") => self.replace(2, r"\x75"),
            _ if is_in_class && self.flags.has('i') && self.starts_with(r"\W") => {
                let last = if is_unicode { r"\u{10ffff}" } else { r"\uffff" };
                let (open, close) = if self.flags.has('v') { ("[", "]") } else { ("", "") };
                self.replace(2, &format!(r"{open}{NOT_WORD}{last}\s{close}"));
            }
            _ if self.starts_with(r"\ci") || self.starts_with(r"\cI") => self.copy(3),
            _ => self.copy(2),
        }
    }

    fn class(&mut self) {
        let (start, is_negated, original) = (self.spelled.len(), self.starts_with("[^"), self.rest);
        self.copy(1);
        let mut depth = 1;
        while let Some(character) = self.peek().filter(|_| depth > 0) {
            depth += i32::from(character == '[' && self.flags.has('v')) - i32::from(character == ']');
            if character == '\\' { self.escape(true) } else { self.copy(1) }
        }
        let is_wide = |&point: &u32| point > 0xff || point == u32::from('u');
        let may_be_wide = original[..original.len() - self.rest.len()].iter().any(is_wide);
        if may_be_wide && self.flags.has('i') && !self.flags.is_unicode() {
            self.correct_folding(start, is_negated);
        }
    }

    /// Takes from the class at `start` the letters that only folding puts in it.
    fn correct_folding(&mut self, start: usize, is_negated: bool) {
        let Ok(exact) = Regex::from_unicode(self.spelled[start..].iter().copied(), regress::Flags::default())
        else {
            return;
        };
        let lists = |unit: u16| exact.find_from_ucs2(&[unit], 0).next().is_some() != is_negated;
        let is_wrong = |&(letter, other): &(u8, u16)| {
            lists(other) && !lists(letter.into()) && !lists(letter.to_ascii_uppercase().into())
        };
        let letters: String =
            FOLDED.into_iter().filter(is_wrong).map(|(letter, _)| char::from(letter)).collect();
        if !letters.is_empty() {
            let before = if is_negated { format!("(?:[{letters}]|") } else { format!("(?:(?![{letters}])") };
            self.spelled.splice(start..start, points(&before));
            self.spelled.push(')'.into());
        }
    }
}
