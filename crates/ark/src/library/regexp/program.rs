//! A compiled pattern. The crate `regress` does the matching; this adds what the language needs around it:
//! matching at one position only, and subjects of one byte a unit. A pattern that is used often also gets a table
//! of the bytes that a match can start with, which spares most failing searches the matcher.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use regress::Regex;

use super::outline::{Outline, Run};
use super::spelling::respell;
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
pub enum Found {
    Whole(Range<usize>),
    WithGroups(regress::Match),
}

impl Found {
    pub fn range(&self) -> Range<usize> {
        match self {
            Found::Whole(range) => range.clone(),
            Found::WithGroups(found) => found.range(),
        }
    }

    fn with_groups(&self) -> Option<&regress::Match> {
        if let Found::WithGroups(found) = self { Some(found) } else { None }
    }

    /// The whole match, and then each group.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Option<Range<usize>>> {
        let groups = self.with_groups().map_or(&[][..], |found| &found.captures);
        let group =
            move |index: usize| index.checked_sub(1).map_or(Some(self.range()), |it| groups[it].clone());
        (0..groups.len() + 1).map(group)
    }

    pub fn named_groups(&self) -> impl Iterator<Item = (&str, Option<Range<usize>>)> {
        self.with_groups().into_iter().flat_map(regress::Match::named_groups)
    }
}

/// The longest pattern. A Unicode property, which is a table of ranges, counts as [`PROPERTY_SIZE`] units.
const MAX_SIZE: usize = 1 << 20;
const PROPERTY_SIZE: usize = 256;
/// The matcher keeps a record of each turn of a loop, and only the subject's length bounds the other turns.
const MAX_IDLE_TURNS: f64 = 1e6;
/// A search of more steps than this may take more than a fraction of a second.
const SLOW_STEPS: f64 = 1e8;
/// A search costs about as much as to pass this many units, and a table as to pass [`TABLE_COST`].
const SEARCH_COST: usize = 32;
const TABLE_COST: usize = 2048;

/// Which units below 256 a match can start with.
struct Starts([bool; 256]);

impl Starts {
    /// Nothing for a wider unit.
    #[inline]
    fn has(&self, unit: u16) -> Option<bool> {
        self.0.get(usize::from(unit)).copied()
    }

    /// How many of the first units of `text` are known to be in the set, or not to be.
    #[inline]
    fn span(&self, text: Text, are_members: bool) -> usize {
        let end = match text {
            Text::Latin1(bytes) => bytes.iter().position(|&byte| self.0[usize::from(byte)] != are_members),
            Text::Utf16(units) => units.iter().position(|&unit| self.has(unit) != Some(are_members)),
        };
        end.unwrap_or(text.len())
    }
}

/// What the table says of a search.
pub enum Verdict {
    Decided(Option<Range<usize>>),
    /// No match starts before here, and the matcher has to go on.
    From(usize),
}

pub struct Program {
    pub flags: Flags,
    pattern: Vec<u32>,
    outline: Outline,
    searching: Regex,
    /// The pattern or else an empty group, so that it matches where it starts and never searches on.
    fixed: OnceLock<Option<Regex>>,
    starts: OnceLock<Option<Starts>>,
    /// What the searches without a table have cost.
    work: AtomicUsize,
}

pub fn points(text: &str) -> impl Iterator<Item = u32> {
    text.chars().map(u32::from)
}

fn compile(pattern: &[u32], flags: Flags) -> std::result::Result<Regex, regress::Error> {
    let pattern = respell(pattern, flags);
    let flags = regress::Flags {
        icase: flags.has('i'),
        multiline: flags.has('m'),
        dot_all: flags.has('s'),
        unicode: flags.is_unicode(),
        unicode_sets: flags.has('v'),
        no_opt: false,
    };
    Regex::from_unicode(pattern.into_iter(), flags)
}

impl Program {
    /// An error says what is wrong with the pattern.
    pub fn new(source: Text, flags: Flags) -> std::result::Result<Program, String> {
        const TOO_LARGE: &str = "Regular expression too large";
        let source = Some(source).filter(|source| source.len() <= MAX_SIZE).ok_or(TOO_LARGE)?;
        let pattern: Vec<u32> = if flags.is_unicode() {
            code_points(source).collect()
        } else {
            source.units().map(u32::from).collect()
        };
        let is_property = |pair: &&[u32]| pair[0] == u32::from('\\') && pair[1] | 0x20 == u32::from('p');
        if pattern.len() + PROPERTY_SIZE * pattern.windows(2).filter(is_property).count() > MAX_SIZE {
            return Err(TOO_LARGE.into());
        }
        let searching = compile(&pattern, flags).map_err(|error| error.text)?;
        let outline = Some(Outline::of(&pattern, flags)).filter(|it| it.idle_turns <= MAX_IDLE_TURNS);
        let (fixed, starts, work) = Default::default();
        Ok(Program { flags, outline: outline.ok_or(TOO_LARGE)?, pattern, searching, fixed, starts, work })
    }

    pub fn reads_bytes(&self) -> bool {
        !self.outline.needs_wide_units
    }

    pub fn may_be_slow(&self, length: usize, is_sticky: bool) -> bool {
        self.outline.steps(length, is_sticky) > SLOW_STEPS
    }

    #[inline]
    fn starts(&self, length: usize) -> Option<&Starts> {
        self.starts.get().map_or_else(|| self.consider_table(length), Option::as_ref)
    }

    #[cold]
    fn consider_table(&self, length: usize) -> Option<&Starts> {
        let cost = SEARCH_COST + length;
        (self.work.fetch_add(cost, Ordering::Relaxed) + cost >= TABLE_COST).then_some(())?;
        let table = || {
            let atoms = self.outline.first_atoms.as_ref()?.iter().map(|atom| &self.pattern[atom.clone()]);
            let regex = compile(&atoms.collect::<Vec<_>>().join(&u32::from('|')), self.flags).ok()?;
            let (units, mut table): ([u16; 256], _) = (std::array::from_fn(|unit| unit as u16), [false; 256]);
            match self.flags.is_unicode() {
                true => regex.find_from_utf16(&units, 0).for_each(|found| table[found.start()] = true),
                false => regex.find_from_ucs2(&units, 0).for_each(|found| table[found.start()] = true),
            }
            Some(Starts(table))
        };
        self.starts.get_or_init(table).as_ref()
    }

    /// Does as much of a search as takes no matcher. That takes linear time.
    #[inline]
    pub fn screen(&self, subject: Text, mut at: usize, is_sticky: bool) -> Verdict {
        let length = subject.len();
        if at > length || at > 0 && self.outline.is_anchored {
            return Verdict::Decided(None);
        }
        let Some(starts) = self.starts(length - at) else { return Verdict::From(at) };
        let is_fixed = is_sticky || self.outline.is_anchored;
        loop {
            at += if is_fixed { 0 } else { starts.span(subject.slice(at..length), false) };
            if at == length || starts.has(subject.unit(at)) == Some(false) {
                return Verdict::Decided(None);
            }
            let Some(Run { least, most, must_reach_end }) = self.outline.run else {
                return Verdict::From(at);
            };
            let limit = if must_reach_end { length } else { length.min(at.saturating_add(most)) };
            let end = at + starts.span(subject.slice(at..limit), true);
            if end < limit && starts.has(subject.unit(end)).is_none() {
                return Verdict::From(at);
            }
            let start = if is_fixed { at } else { at.max(end.saturating_sub(most)) };
            if (least..=most).contains(&(end - start)) && (end == length || !must_reach_end) {
                return Verdict::Decided(Some(start..end));
            } else if is_fixed {
                return Verdict::Decided(None);
            }
            at = end;
        }
    }

    /// The first match from `start` on; if `is_sticky`, one at `start`. The subject may be bytes only if the
    /// program [reads them](Self::reads_bytes).
    pub fn find(&self, subject: Text, start: usize, is_sticky: bool) -> Option<Found> {
        let fixed = (is_sticky || self.outline.is_anchored).then(|| self.fixed()).flatten();
        let Some(fixed) = fixed else {
            let found = self.run(&self.searching, subject, start);
            return found.filter(|found| !is_sticky || found.start() == start).map(Found::WithGroups);
        };
        let mut found = self.run(fixed, subject, start)?;
        found.captures.last()?.is_none().then(|| {
            found.captures.pop();
            Found::WithGroups(found)
        })
    }

    fn fixed(&self) -> Option<&Regex> {
        let wrap = || {
            let wrapped = points("(?:").chain(self.pattern.iter().copied()).chain(points(")|()"));
            // One more group could turn an octal escape into a reference.
            let is_same = |_: &Regex| !self.outline.may_have_octal;
            compile(&wrapped.collect::<Vec<_>>(), self.flags).ok().filter(is_same)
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
