//! What is done with the code units of a string, apart from the machine.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    Start,
    End,
    Both,
}

fn is_space(unit: u16) -> bool {
    matches!(
        unit,
        0x09..=0x0d | 0x20 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff
    )
}

/// What is left without the white space at the given ends.
pub fn trimmed(text: Text, ends: Ends) -> Range<usize> {
    let start = text.units().take_while(|&unit| ends != Ends::End && is_space(unit)).count();
    let spaces =
        text.slice(start..text.len()).units().rev().take_while(|&unit| ends != Ends::Start && is_space(unit));
    start..text.len() - spaces.count()
}

#[inline]
pub fn is_surrogate(point: u32) -> bool {
    (0xd800..0xe000).contains(&point)
}

/// The code point that starts at `index`, which may be a lone surrogate.
#[inline]
pub fn code_point_at(text: Text, index: usize) -> u32 {
    match text.unit(index).into() {
        unit if is_surrogate(unit) => code_points(text.slice(index..text.len())).next().unwrap_or(unit),
        unit => unit,
    }
}

/// How many units the code point at `index` has; one beyond the end.
#[inline]
pub fn width_at(text: Text, index: usize) -> usize {
    1 + usize::from(index < text.len() && code_point_at(text, index) > 0xffff)
}

pub fn code_points(text: Text<'_>) -> impl Iterator<Item = u32> {
    char::decode_utf16(text.units())
        .map(|point| point.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from))
}

/// Converts each stretch between lone surrogates, and keeps those.
pub fn convert(text: Text, convert: &dyn Fn(&str) -> String) -> TextBuilder {
    let (mut result, mut stretch) = (TextBuilder::new(), String::new());
    for point in char::decode_utf16(text.units()) {
        match point {
            Ok(character) => stretch.push(character),
            Err(lone) => {
                result.push_str(&convert(&std::mem::take(&mut stretch)));
                result.push(lone.unpaired_surrogate());
            }
        }
    }
    result.push_str(&convert(&stretch));
    result
}

/// The bytes of a haystack and of a needle in the same encoding, and the size of a unit.
type Encoded<'a> = (&'a [u8], Cow<'a, [u8]>, usize);

/// Nothing if the needle cannot occur.
fn common_bytes<'a>(haystack: Text<'a>, needle: Text<'a>) -> Option<Encoded<'a>> {
    Some(match (haystack, needle) {
        _ if needle.len() > haystack.len() => return None,
        (Text::Latin1(haystack), Text::Latin1(needle)) => (haystack, needle.into(), 1),
        (Text::Latin1(haystack), _) => {
            (haystack, needle.units().map(|unit| u8::try_from(unit).ok()).collect::<Option<_>>()?, 1)
        }
        (Text::Utf16(haystack), _) => {
            (bytemuck::cast_slice(haystack), needle.units().flat_map(u16::to_ne_bytes).collect(), 2)
        }
    })
}

/// Where `needle` first occurs, at `from` or after it.
pub fn find(haystack: Text, needle: Text, from: usize) -> Option<usize> {
    let rest = (from <= haystack.len()).then(|| haystack.slice(from..haystack.len()))?;
    if needle.len() == 1 {
        let unit = needle.unit(0);
        let offset = match rest {
            Text::Latin1(bytes) => memchr::memchr(unit.try_into().ok()?, bytes),
            Text::Utf16(units) => units.iter().position(|&other| other == unit),
        };
        return Some(from + offset?);
    }
    let (bytes, wanted, size) = common_bytes(rest, needle)?;
    let mut at = 0;
    for _ in 0..MAX_MISALIGNED {
        at += memmem::find(&bytes[at..], &wanted)?;
        if at.is_multiple_of(size) {
            return Some(from + at / size);
        }
        at += 1;
    }
    Some(from + memmem::find(&aligned_bytes(rest), &aligned_bytes(needle))? / ALIGNED_SIZE)
}

/// Where `needle` last occurs, at `limit` or before it.
pub fn find_last(haystack: Text, needle: Text, limit: usize) -> Option<usize> {
    let haystack = haystack.slice(0..haystack.len().min(limit + needle.len()));
    let (mut bytes, wanted, size) = common_bytes(haystack, needle)?;
    for _ in 0..MAX_MISALIGNED {
        let at = memmem::rfind(bytes, &wanted)?;
        if at.is_multiple_of(size) {
            return Some(at / size);
        }
        bytes = &bytes[..at + wanted.len() - 1];
    }
    Some(memmem::rfind(&aligned_bytes(haystack), &aligned_bytes(needle))? / ALIGNED_SIZE)
}

/// After this many matches that start within a unit, a search goes on in [`aligned_bytes`], so that it stays linear.
const MAX_MISALIGNED: usize = 64;
const ALIGNED_SIZE: usize = 3;

/// An encoding in which only the first byte of a unit has its high bit.
fn aligned_bytes(text: Text) -> Vec<u8> {
    text.units()
        .flat_map(|unit| [0x80 | (unit >> 14) as u8, (unit >> 7) as u8 & 0x7f, unit as u8 & 0x7f])
        .collect()
}
