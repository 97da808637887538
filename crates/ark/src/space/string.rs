//! Strings: flat ones, slices, ropes, and the table of interned ones.

use super::Space;
use super::descriptors::MAX_STRING_SIZE;
use crate::layout::list;
use crate::layout::string::*;
use crate::value::Text;
use seaglass_heap::Ref;
use smallvec::SmallVec;
use std::ops::Range;

/// The most bytes that a string holds in its own tail.
const MAX_INLINE: u32 = MAX_STRING_SIZE - SIZE;
/// A substring of up to this many bytes is copied, so that it does not keep a long string alive.
const MAX_COPIED: u32 = 16;
/// In the place of the right half of a flattened rope: no other string has the rest of its array.
const OWNS_ROOM: Ref = Ref::from_i31(1);

/// The array index that `text` spells in the usual way.
#[inline]
pub fn parse_index(text: Text) -> Option<u32> {
    let first = text.units().next()?.wrapping_sub(b'0'.into());
    if first > 9 || text.len() > 10 || first == 0 && text.len() > 1 {
        return None;
    }
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(10);
    let number = text.units().try_fold(0u64, |number, unit| Some(number * 10 + u64::from(digit(unit)?)))?;
    u32::try_from(number).ok().filter(|&index| index != u32::MAX)
}

/// It is not zero, fits above the flags, and does not depend on the width of the units.
fn hash_text(text: Text) -> u32 {
    fn hash<T: Copy + Into<u64>>(units: &[T]) -> u64 {
        let pack = |chunk: &[T]| chunk.iter().fold(0, |bits, &unit| bits << 16 | unit.into());
        let mix = |hash: u64, bits: u64| (hash.rotate_left(26) ^ bits).wrapping_mul(0xf135_7aea_2e62_a9c5);
        let (chunks, rest) = units.as_chunks::<4>();
        mix(chunks.iter().fold(units.len() as u64, |hash, chunk| mix(hash, pack(chunk))), pack(rest))
    }
    let hash = match text {
        Text::Latin1(units) => hash(units),
        Text::Utf16(units) => hash(units),
    };
    (((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (32 + HASH_SHIFT)) as u32).max(1)
}

/// The table takes its buckets from the low bits, and its tags from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) * 0x8_0000_0001
}

impl Space {
    #[inline]
    pub fn string_length(&self, string: Ref) -> u32 {
        self.word(string, LENGTH)
    }

    #[inline]
    fn width_flag(&self, string: Ref) -> u32 {
        self.word(string, INFO) & WIDE
    }

    /// The code units of a string, which is flattened if it is a rope.
    #[inline]
    pub fn text(&self, string: Ref) -> Text<'_> {
        if self.word(string, INFO) & ROPE != 0 {
            self.flatten(string);
        }
        let (data, start) = (self.reference(string, DATA), self.word(string, START));
        match self.width_flag(string) {
            0 => Text::Latin1(self.bytes(data, start, self.string_length(string))),
            _ => Text::Utf16(self.units(data, start, self.string_length(string))),
        }
    }

    #[inline]
    fn string_cell(&self, tail: u32, length: u32, info: u32, is_pinned: bool) -> Ref {
        let words = tail.div_ceil(8);
        let descriptor = self.descriptors.strings[words as usize];
        let string = if is_pinned {
            self.allocate_pinned(descriptor)
        } else {
            self.allocate(descriptor, SIZE + 8 * words)
        };
        self.set_class(string, self.string_class);
        self.set_word(string, LENGTH, length);
        self.set_word(string, INFO, info);
        string
    }

    /// A flat string whose units are yet to be written.
    #[inline]
    fn blank_string(&self, length: u32, wide: u32, is_pinned: bool) -> Ref {
        let size = length << wide;
        if size <= MAX_INLINE {
            let string = self.string_cell(size, length, wide, is_pinned);
            self.initialize_reference(string, DATA, string);
            self.set_word(string, START, SIZE);
            return string;
        }
        let string = self.string_cell(0, length, wide, is_pinned);
        self.set_reference(string, DATA, self.allocate_bytes(size));
        self.set_word(string, START, list::ELEMENTS);
        string
    }

    /// Writes `text` as units of the given width, which hold it.
    #[inline]
    fn write_text(&self, data: Ref, start: u32, wide: u32, text: Text) {
        match (text, wide) {
            (Text::Latin1(units), 0) => self.initialize_bytes(data, start, units),
            (Text::Utf16(units), 0) => {
                (start..).zip(units).for_each(|(offset, &unit)| self.set_byte(data, offset, unit as u8));
            }
            (Text::Latin1(units), _) => {
                (0..)
                    .zip(units)
                    .for_each(|(index, &unit)| self.set_unit(data, start + 2 * index, unit.into()));
            }
            (Text::Utf16(units), _) => {
                (0..).zip(units).for_each(|(index, &unit)| self.set_unit(data, start + 2 * index, unit));
            }
        }
    }

    #[inline]
    fn copy_text(&self, text: Text, is_pinned: bool) -> Ref {
        let wide = if text.is_narrow() { 0 } else { WIDE };
        let string = self.blank_string(text.len() as u32, wide, is_pinned);
        self.write_text(self.reference(string, DATA), self.word(string, START), wide, text);
        string
    }

    /// A string of at most [`MAX_LENGTH`] units.
    pub fn new_string(&self, text: Text) -> Ref {
        self.copy_text(text, false)
    }

    pub fn substring(&self, string: Ref, range: Range<u32>) -> Ref {
        let text = self.text(string).slice(range.start as usize..range.end as usize);
        let (length, wide) = (text.len() as u32, self.width_flag(string));
        if length == self.string_length(string) {
            return string;
        }
        if length << wide <= MAX_COPIED {
            return self.new_string(text);
        }
        let slice = self.string_cell(0, length, wide, false);
        self.initialize_reference(slice, DATA, self.reference(string, DATA));
        self.set_word(slice, START, self.word(string, START) + (range.start << wide));
        slice
    }

    /// Gives nothing if the result would be too long.
    #[inline]
    pub fn concatenate(&self, left: Ref, right: Ref) -> Option<Ref> {
        let (left_length, right_length) = (self.string_length(left), self.string_length(right));
        let (length, wide) = (left_length + right_length, self.width_flag(left) | self.width_flag(right));
        if left_length == 0 || right_length == 0 {
            return Some(if left_length == 0 { right } else { left });
        }
        if length < MIN_ROPE {
            let string = self.blank_string(length, wide, false);
            self.write_text(string, SIZE, wide, self.text(left));
            self.write_text(string, SIZE + (left_length << wide), wide, self.text(right));
            return Some(string);
        }
        (length <= MAX_LENGTH).then(|| {
            let rope = self.string_cell(0, length, wide | ROPE, false);
            self.initialize_reference(rope, DATA, left);
            self.initialize_reference(rope, RIGHT, right);
            rope
        })
    }

    /// An array for the bytes of a rope, and how many of the first it has already. A string that is read after each
    /// addition gets room to spare, which the next one takes over, so that its start is not copied each time.
    fn room_for_rope(&self, rope: Ref, size: u32) -> (Ref, u32) {
        let mut first = rope;
        while self.word(first, INFO) & ROPE != 0 {
            first = self.reference(first, DATA);
        }
        let (data, wide) = (self.reference(first, DATA), self.width_flag(first));
        let filled = self.string_length(first) << wide;
        let is_growing =
            self.reference(first, RIGHT) == OWNS_ROOM && wide == self.width_flag(rope) && filled > size / 2;
        if is_growing && size <= self.length(data) {
            self.initialize_reference(first, RIGHT, Ref::NULL);
            return (data, filled);
        }
        (self.allocate_bytes(if is_growing { size + size / 2 } else { size }), 0)
    }

    /// Fills from the end, so that the usual rope, which leans left, needs no list of pending halves.
    #[inline(never)]
    fn flatten(&self, rope: Ref) {
        let (length, wide) = (self.string_length(rope), self.width_flag(rope));
        let (data, filled) = self.room_for_rope(rope, length << wide);
        let mut end = list::ELEMENTS + (length << wide);
        let mut pending = SmallVec::<[Ref; 16]>::new();
        let mut next = Some(rope);
        while let Some(part) = next.filter(|_| end > list::ELEMENTS + filled) {
            if self.word(part, INFO) & ROPE != 0 {
                pending.push(self.reference(part, DATA));
                next = Some(self.reference(part, RIGHT));
            } else {
                end -= self.string_length(part) << wide;
                self.write_text(data, end, wide, self.text(part));
                next = pending.pop();
            }
        }
        self.set_reference(rope, DATA, data);
        self.initialize_reference(rope, RIGHT, OWNS_ROOM);
        self.set_word(rope, START, list::ELEMENTS);
        self.set_word(rope, INFO, wide);
    }

    #[inline]
    pub fn string_hash(&self, string: Ref) -> u32 {
        if self.word(string, INFO) >> HASH_SHIFT == 0 {
            let hash = hash_text(self.text(string));
            self.set_word(string, INFO, self.word(string, INFO) | hash << HASH_SHIFT);
        }
        self.word(string, INFO) >> HASH_SHIFT
    }

    #[inline]
    pub fn strings_equal(&self, left: Ref, right: Ref) -> bool {
        if left == right || self.string_length(left) != self.string_length(right) {
            return left == right;
        }
        match [left, right].map(|string| self.reference(string, KEY)) {
            [Ref::NULL, key] | [key, Ref::NULL] => {
                let is_equal = self.text(left) == self.text(right);
                if is_equal {
                    // The next comparison of either with any constant is then one of addresses.
                    [left, right].into_iter().for_each(|string| self.initialize_reference(string, KEY, key));
                }
                is_equal
            }
            [left, right] => left == right,
        }
    }

    /// The one pinned string with this text.
    pub fn intern(&self, text: Text) -> Ref {
        self.intern_hashed(text, hash_text(text))
    }

    /// The one pinned string with the text of `string`.
    #[inline]
    pub fn interned(&self, string: Ref) -> Ref {
        if self.reference(string, KEY).is_null() {
            let key = self.intern_hashed(self.text(string), self.string_hash(string));
            self.initialize_reference(string, KEY, key);
        }
        self.reference(string, KEY)
    }

    fn intern_hashed(&self, text: Text, hash: u32) -> Ref {
        let mut table = self.weak.interned.borrow_mut();
        let is_same = |&(string, other): &(Ref, u32)| other == hash && self.text(string) == text;
        let entry = table.entry(spread(hash), is_same, |&(_, hash)| spread(hash)).or_insert_with(|| {
            let string = self.copy_text(text, true);
            let index = if parse_index(text).is_some() { INDEX } else { 0 };
            self.set_word(string, INFO, self.width_flag(string) | index | hash << HASH_SHIFT);
            self.initialize_reference(string, KEY, string);
            (string, hash)
        });
        entry.get().0
    }
}
