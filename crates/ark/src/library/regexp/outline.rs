//! What the text of a valid pattern says about how it runs. Each answer errs on the safe side.
//!
//! Only the skeleton is read here: groups, alternatives and quantifiers. What an *atom* such as `[^a-z]` or `\s`
//! matches is left to the matcher to say.

use std::ops::Range;

use super::program::Flags;

/// An unbounded quantifier's greatest count.
const MANY: usize = usize::MAX;

/// A pattern that is one atom with a greedy quantifier or none, such as `^[a-z]+$`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Run {
    /// Not zero.
    pub least: usize,
    pub most: usize,
    pub must_reach_end: bool,
}

pub struct Outline {
    /// It can match only at the start of the subject.
    pub is_anchored: bool,
    /// Where the atoms are of which one must match the first character, unless that is not known.
    pub first_atoms: Option<Vec<Range<usize>>>,
    pub run: Option<Run>,
    /// The matcher for bytes would be wrong: it ignores the case of ASCII alone when it compares with a group.
    pub needs_wide_units: bool,
    /// It has an escape such as `\1`, with a number beyond its groups.
    pub may_have_octal: bool,
    /// How often a match may go round groups without reading a character.
    pub idle_turns: f64,
    effort: Effort,
}

/// A try at one position takes at most `factor × length ^ degree` steps. An infinite degree is exponential.
#[derive(Clone, Copy)]
struct Effort {
    factor: f64,
    degree: f64,
}

/// What is known of a term, of a sequence of terms, or of alternatives.
#[derive(Clone)]
struct Part {
    may_be_empty: bool,
    is_anchored: bool,
    /// How many of its quantifiers have more than a few choices. It is infinite if choices are themselves repeated.
    degree: f64,
    /// In how many ways it can match, beside those.
    ways: f64,
    idle_turns: f64,
}

impl Part {
    const EMPTY: Part =
        Part { may_be_empty: true, is_anchored: false, degree: 0.0, ways: 1.0, idle_turns: 0.0 };
    const ATOM: Part = Part { may_be_empty: false, ..Part::EMPTY };
}

struct Reader<'a> {
    pattern: &'a [u32],
    flags: Flags,
    at: usize,
    first_atoms: Option<Vec<Range<usize>>>,
    ignores_case: bool,
    has_reference: bool,
    groups: usize,
    /// The greatest number of an escape.
    last_reference: usize,
}

impl Outline {
    /// The matcher has accepted the pattern, so its groups are balanced and do not nest deeply.
    pub fn of(pattern: &[u32], flags: Flags) -> Outline {
        let mut reader = Reader::new(pattern, flags);
        let Part { may_be_empty, is_anchored, degree, ways, idle_turns } = reader.alternatives(true);
        let first_atoms = reader.first_atoms.filter(|_| !may_be_empty);
        Outline {
            is_anchored,
            run: first_atoms.as_ref().and_then(|_| Reader::new(pattern, flags).run()),
            first_atoms,
            needs_wide_units: reader.has_reference && reader.ignores_case,
            may_have_octal: reader.last_reference > reader.groups,
            idle_turns,
            effort: Effort { factor: ways * (pattern.len() as f64 + idle_turns), degree },
        }
    }

    /// A bound on the steps of a search through `length` units, which may try one position only.
    pub fn steps(&self, length: usize, is_sticky: bool) -> f64 {
        let tries = if is_sticky || self.is_anchored { 0.0 } else { 1.0 };
        match self.effort {
            Effort { factor, degree } if degree.is_infinite() => factor * (2.0 * factor).powf(length as f64),
            Effort { factor, degree } => factor * (length as f64 + 1.0).powf(degree + tries),
        }
    }
}

impl<'a> Reader<'a> {
    fn new(pattern: &'a [u32], flags: Flags) -> Self {
        // A class of the flag `v` can match several characters, or none.
        let first_atoms = (!flags.has('v')).then(Vec::new);
        let (at, has_reference, groups, last_reference) = Default::default();
        Reader {
            pattern,
            flags,
            at,
            first_atoms,
            ignores_case: flags.has('i'),
            has_reference,
            groups,
            last_reference,
        }
    }

    fn peek(&self) -> Option<char> {
        self.pattern.get(self.at).map(|&point| char::from_u32(point).unwrap_or(char::MAX))
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|_| self.at += 1)
    }

    fn eat(&mut self, text: &str) -> bool {
        let ahead = self.pattern[self.at..].iter().copied().take(text.len());
        let is_next = ahead.eq(text.bytes().map(u32::from));
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn skip_past(&mut self, end: char) {
        while self.next().is_some_and(|character| character != end) {}
    }

    fn run(mut self) -> Option<Run> {
        let is_line_bound = self.eat("^") && self.flags.has('m');
        if is_line_bound || self.peek() == Some('(') || self.term(false).may_be_empty {
            return None;
        }
        let (least, most) = self.quantifier().unwrap_or((1, 1));
        let must_reach_end = !self.flags.has('m') && self.eat("$");
        (least > 0 && self.peek().is_none()).then_some(Run { least, most, must_reach_end })
    }

    /// `is_first` says whether a match can come here before it has read a character.
    fn alternatives(&mut self, is_first: bool) -> Part {
        let mut all = self.sequence(is_first);
        while self.eat("|") {
            let other = self.sequence(is_first);
            all = Part {
                may_be_empty: all.may_be_empty || other.may_be_empty,
                is_anchored: all.is_anchored && other.is_anchored,
                degree: all.degree.max(other.degree),
                ways: all.ways + other.ways,
                idle_turns: all.idle_turns.max(other.idle_turns),
            };
        }
        all
    }

    fn sequence(&mut self, is_first: bool) -> Part {
        let (mut all, start) = (Part::EMPTY, self.at);
        while !matches!(self.peek(), None | Some('|' | ')')) {
            let is_leading = self.at == start;
            let term = self.term(is_first && all.may_be_empty);
            let term = self.repeated(term);
            all = Part {
                may_be_empty: all.may_be_empty && term.may_be_empty,
                is_anchored: all.is_anchored || is_leading && term.is_anchored,
                degree: all.degree + term.degree,
                ways: all.ways * term.ways,
                idle_turns: all.idle_turns + term.idle_turns,
            };
        }
        all
    }

    fn repeated(&mut self, term: Part) -> Part {
        let Some((least, most)) = self.quantifier() else { return term };
        self.eat("?");
        let (degree, ways) = match most {
            0 | 1 => (term.degree, term.ways + 1.0),
            _ if term.degree > 0.0 || term.ways > 1.0 => (f64::INFINITY, term.ways.max(2.0)),
            2..=8 => (0.0, most as f64),
            _ => (1.0, 1.0),
        };
        let turns = if term.may_be_empty { least as f64 } else { 0.0 };
        Part {
            may_be_empty: term.may_be_empty || least == 0,
            is_anchored: term.is_anchored && least > 0,
            degree,
            ways,
            idle_turns: turns + turns.max(1.0) * term.idle_turns,
        }
    }

    fn quantifier(&mut self) -> Option<(usize, usize)> {
        let start = self.at;
        let bounds = match self.next() {
            Some('*') => Some((0, MANY)),
            Some('+') => Some((1, MANY)),
            Some('?') => Some((0, 1)),
            Some('{') => self.number().and_then(|least| {
                let most = if self.eat(",") { self.number().unwrap_or(MANY) } else { least };
                self.eat("}").then_some((least, most))
            }),
            _ => None,
        };
        self.at = if bounds.is_some() { self.at } else { start };
        bounds
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit) = self.peek().and_then(|character| character.to_digit(10)) {
            number = Some(number.unwrap_or(0usize).saturating_mul(10).saturating_add(digit as usize));
            self.at += 1;
        }
        number
    }

    fn term(&mut self, is_first: bool) -> Part {
        let start = self.at;
        let part = match self.next() {
            Some('(') => return self.group(is_first),
            Some('^') => Part { is_anchored: !self.flags.has('m'), ..Part::EMPTY },
            Some('$') => Part::EMPTY,
            Some('[') => self.class(),
            Some('\\') => self.escape(is_first),
            _ => Part::ATOM,
        };
        if let Some(atoms) = self.first_atoms.as_mut().filter(|_| is_first && !part.may_be_empty) {
            atoms.push(start..self.at);
        }
        part
    }

    fn group(&mut self, is_first: bool) -> Part {
        let is_assertion = ["?=", "?!", "?<=", "?<!"].iter().any(|opening| self.eat(opening));
        let is_plain = is_assertion || self.eat("?:");
        let is_named = !is_plain && self.eat("?<");
        let has_own_flags = !is_plain && !is_named && self.eat("?");
        if is_named || has_own_flags {
            self.skip_past(if is_named { '>' } else { ':' });
        }
        self.groups += usize::from(!is_plain && !has_own_flags);
        let inner = self.alternatives(is_first && !is_assertion);
        self.at += usize::from(self.peek().is_some());
        if has_own_flags {
            (self.first_atoms, self.ignores_case) = (None, true);
        }
        Part {
            may_be_empty: inner.may_be_empty || is_assertion,
            is_anchored: inner.is_anchored && !is_assertion && !has_own_flags,
            ..inner
        }
    }

    fn class(&mut self) -> Part {
        let (mut depth, mut part) = (1, Part::ATOM);
        while let Some(character) = self.next() {
            match character {
                '\\' => {
                    let may_be_strings = matches!(self.next(), Some('q' | 'p')) && self.flags.has('v');
                    if may_be_strings {
                        part = Part { ways: self.pattern.len() as f64, ..Part::EMPTY };
                    }
                }
                '[' if self.flags.has('v') => depth += 1,
                ']' if depth == 1 => break,
                ']' => depth -= 1,
                _ => {}
            }
        }
        part
    }

    fn escape(&mut self, is_first: bool) -> Part {
        let is_unicode = self.flags.is_unicode();
        let escaped = self.next().unwrap_or('\\');
        let is_understood = match escaped {
            'b' | 'B' => return Part::EMPTY,
            'x' => self.hexadecimal(2),
            'u' | 'p' | 'P' if is_unicode && self.eat("{") => {
                self.skip_past('}');
                true
            }
            // Two of these may be one character.
            'u' => self.hexadecimal(4) && !is_unicode,
            '1'..='9' | 'k' => {
                self.has_reference = true;
                self.first_atoms.take_if(|_| is_first);
                if escaped != 'k' {
                    self.at -= 1;
                    self.last_reference = self.last_reference.max(self.number().unwrap_or(0));
                } else if self.eat("<") {
                    // Unless some group has a name, this is no reference, and any term may come before the `>`.
                    let name = self.pattern[self.at..].iter().map(|&point| char::from_u32(point));
                    let is_plain = |character| matches!(character, Some(it) if !"()[|>".contains(it));
                    self.at += name.take_while(|&character| is_plain(character)).count();
                    self.eat(">");
                }
                return Part { degree: 1.0, ..Part::EMPTY };
            }
            'c' | '0' => false,
            _ => true,
        };
        self.first_atoms.take_if(|_| is_first && !is_understood);
        Part::ATOM
    }

    fn hexadecimal(&mut self, count: usize) -> bool {
        let is_digit = |&point: &u32| char::from_u32(point).is_some_and(|digit| digit.is_ascii_hexdigit());
        let is_next = self.pattern.get(self.at..self.at + count).is_some_and(|all| all.iter().all(is_digit));
        self.at += if is_next { count } else { 0 };
        is_next
    }
}
