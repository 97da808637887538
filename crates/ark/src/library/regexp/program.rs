//! A compiled pattern. The crate `regress` does the matching; this adds what the language needs around it:
//! matching at one position only, subjects of one byte a unit, and an estimate of how long a search could take.

use std::ops::Range;
use std::sync::OnceLock;

use regress::Regex;

use crate::library::string::code_points;
use crate::prelude::*;

/// A set of flags, with a bit for each of [`Flags::LETTERS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flags(pub u8);

impl Flags {
    pub const LETTERS: &str = "dgimsuvy";

    #[inline]
    fn bit(letter: char) -> Option<u8> {
        (0..8).find(|&index| char::from(Self::LETTERS.as_bytes()[index]) == letter).map(|index| 1 << index)
    }

    /// None if a letter is unknown or repeated, or two exclude each other.
    pub fn parse(text: Text) -> Option<Flags> {
        let add = |bits: u8, unit: u16| {
            Self::bit(char::from_u32(unit.into())?).filter(|bit| bits & bit == 0).map(|bit| bits | bit)
        };
        text.units().try_fold(0, add).map(Flags).filter(|flags| !(flags.has('u') && flags.has('v')))
    }

    /// The known letters in `text`.
    pub fn among(text: Text) -> Flags {
        Flags(
            text.units()
                .filter_map(|unit| Self::bit(char::from_u32(unit.into())?))
                .fold(0, |bits, bit| bits | bit),
        )
    }

    #[inline]
    pub fn has(self, letter: char) -> bool {
        Self::bit(letter).is_some_and(|bit| self.0 & bit != 0)
    }

    /// Whether the subject is read as code points.
    pub fn is_unicode(self) -> bool {
        self.has('u') || self.has('v')
    }

    pub fn letters(self) -> String {
        Self::LETTERS.chars().filter(|&letter| self.has(letter)).collect()
    }
}

/// Where a pattern and its groups matched.
#[derive(Clone)]
pub struct Found(regress::Match);

impl Found {
    pub fn range(&self) -> Range<usize> {
        self.0.range()
    }

    /// The whole match, and then each group.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Option<Range<usize>>> {
        self.0.groups()
    }

    pub fn named_groups(&self) -> impl Iterator<Item = (&str, Option<Range<usize>>)> {
        self.0.named_groups()
    }
}

/// What the text of a pattern says about how it runs. Each errs on the safe side.
#[derive(Default)]
struct Traits {
    /// It can match only at the start of the subject.
    is_anchored: bool,
    /// The matcher for bytes would be wrong: it fails a loop over a wider character, and ignores the case of
    /// ASCII alone when it compares with a group.
    needs_wide_units: bool,
    /// How many quantifiers have no small bound, and whether one of those applies to a group.
    loops: i32,
    repeats_group: bool,
    /// How many choices between two ways there are, and in how many groups.
    choices: i32,
    groups: i32,
}

impl Traits {
    fn of(pattern: &[u32], flags: Flags) -> Traits {
        let mut traits = Traits {
            is_anchored: pattern.first() == Some(&'^'.into()) && !flags.has('m'),
            ..Self::default()
        };
        let mut characters = pattern.iter().map(|&point| char::from_u32(point).unwrap_or(char::MAX));
        let (mut depth, mut classes, mut previous) = (0, 0, ' ');
        let (mut has_wide, mut has_optional) = (false, false);
        while let Some(character) = characters.next() {
            match character {
                '\\' => match characters.next() {
                    Some('u' | 'p' | 'P' | '\u{100}'..) => has_wide = true,
                    Some('1'..='9' | 'k') => traits.needs_wide_units = true,
                    _ => {}
                },
                '\u{100}'.. => has_wide = true,
                '[' if classes == 0 || flags.has('v') => classes += 1,
                ']' if classes > 0 => classes -= 1,
                _ if classes > 0 => {}
                '(' => (depth, traits.groups) = (depth + 1, traits.groups + 1),
                ')' => depth -= 1,
                '|' => {
                    traits.is_anchored &= depth > 0;
                    traits.choices += 1;
                }
                '?' if previous != '(' => {
                    has_optional = true;
                    (traits.choices, traits.groups) = (traits.choices + 1, traits.groups + 1);
                }
                '*' | '+' | '{' => {
                    has_optional |= character != '+';
                    traits.loops += 1;
                    traits.repeats_group |= previous == ')';
                }
                _ => {}
            }
            previous = character;
        }
        traits.needs_wide_units |= has_wide && has_optional;
        traits
    }
}

pub struct Program {
    pub flags: Flags,
    pattern: Vec<u32>,
    traits: Traits,
    searching: Regex,
    /// The pattern or else an empty group, so that it matches where it starts and never searches on.
    fixed: OnceLock<Option<Regex>>,
}

fn compile(pattern: &[u32], flags: Flags) -> std::result::Result<Regex, regress::Error> {
    let flags = regress::Flags {
        icase: flags.has('i'),
        multiline: flags.has('m'),
        dot_all: flags.has('s'),
        unicode: flags.is_unicode(),
        unicode_sets: flags.has('v'),
        no_opt: false,
    };
    Regex::from_unicode(pattern.iter().copied(), flags)
}

impl Program {
    /// An error says what is wrong with the pattern.
    pub fn new(source: Text, flags: Flags) -> std::result::Result<Program, String> {
        let pattern: Vec<u32> = if flags.is_unicode() {
            code_points(source).collect()
        } else {
            source.units().map(u32::from).collect()
        };
        let searching = compile(&pattern, flags).map_err(|error| error.text)?;
        Ok(Program { flags, traits: Traits::of(&pattern, flags), pattern, searching, fixed: OnceLock::new() })
    }

    pub fn reads_bytes(&self) -> bool {
        !self.traits.needs_wide_units
    }

    /// Whether a search through `length` units might take more than a fraction of a second.
    pub fn may_be_slow(&self, length: usize) -> bool {
        let Traits { loops, repeats_group, choices, groups, .. } = self.traits;
        // Choices multiply most when the groups share them evenly.
        let ways = (f64::from(choices) / f64::from(groups + 1) + 1.0).powi(groups + 1);
        let steps = self.pattern.len() as f64 * (length as f64 + 1.0).powi(loops + 1);
        steps * if repeats_group { (2.0 * ways).powi(length as i32 + 1) } else { ways } > 1e8
    }

    /// The first match from `start` on; if `is_sticky`, one at `start`. The subject may be bytes only if the
    /// program [reads them](Self::reads_bytes).
    pub fn find(&self, subject: Text, start: usize, is_sticky: bool) -> Option<Found> {
        let fixed = (is_sticky || self.traits.is_anchored).then(|| self.fixed()).flatten();
        let Some(fixed) = fixed else {
            return self
                .run(&self.searching, subject, start)
                .filter(|found| !is_sticky || found.start() == start)
                .map(Found);
        };
        let mut found = self.run(fixed, subject, start)?;
        found.captures.last()?.is_none().then(|| {
            found.captures.pop();
            Found(found)
        })
    }

    fn fixed(&self) -> Option<&Regex> {
        let wrap = || {
            let points = |text: &str| text.chars().map(u32::from).collect::<Vec<_>>();
            compile(&[points("(?:"), self.pattern.clone(), points(")|()")].concat(), self.flags).ok()
        };
        self.fixed.get_or_init(wrap).as_ref()
    }

    fn run(&self, regex: &Regex, subject: Text, start: usize) -> Option<regress::Match> {
        match subject {
            Text::Latin1(bytes) => {
                // SAFETY: this matcher takes the bytes of the `str` at once, and reads each as a character. No
                // other method of `str` sees them, and so none finds that they are not UTF-8.
                regex.find_from_ascii(unsafe { str::from_utf8_unchecked(bytes) }, start).next()
            }
            Text::Utf16(units) if self.flags.is_unicode() => regex.find_from_utf16(units, start).next(),
            Text::Utf16(units) => regex.find_from_ucs2(units, start).next(),
        }
    }
}
