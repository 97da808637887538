//! Java's strings: an array of bytes that holds Latin-1 if it can, and else little-endian UTF-16.

use super::{Outcome, Thread};
use crate::decode::{Mutf8, StringId};
use crate::link::lock;
use seaglass_heap::Ref;
use std::sync::atomic::Ordering::Acquire;

/// A string's bytes, and then its coder.
fn encode(units: impl Iterator<Item = u16> + Clone) -> Vec<u8> {
    match units.clone().all(|unit| unit <= 0xff) {
        true => units.map(|unit| unit as u8).chain([0]).collect(),
        false => units.flat_map(u16::to_le_bytes).chain([1]).collect(),
    }
}

fn encode_constant(text: Mutf8) -> Vec<u8> {
    match text.as_ascii() {
        Some(ascii) => [ascii, &[0]].concat(),
        None => encode(text.units().collect::<Vec<_>>().into_iter()),
    }
}

impl Thread<'_> {
    fn new_encoded(&mut self, encoded: &[u8]) -> Outcome<Ref> {
        let (known, (&coder, bytes)) =
            (&self.machine().known, encoded.split_last().expect("there is a coder"));
        let value = self.new_array(bytes)?;
        let value = self.keep(value);
        let string = self.allocate(&known.string, 0)?;
        self.set_field(string, known.string_value, self.get(value));
        self.set_field(string, known.string_coder, coder != 0);
        Ok(string)
    }

    pub fn new_string(&mut self, text: &str) -> Outcome<Ref> {
        self.new_encoded(&encode(text.encode_utf16()))
    }

    pub fn new_utf16(&mut self, units: &[u16]) -> Outcome<Ref> {
        self.new_encoded(&encode(units.iter().copied()))
    }

    pub fn new_strings(&mut self, texts: &[impl AsRef<str>]) -> Outcome<Ref> {
        let class = self.linker().library_class("[Ljava/lang/String;");
        self.new_references(Some(class), texts.iter(), |thread, text| thread.new_string(text.as_ref()))
    }

    /// A string's bytes, and whether they are UTF-16.
    fn contents(&self, string: Ref) -> Outcome<(&[u8], bool)> {
        let known = &self.machine().known;
        let value = if string.is_null() { string } else { self.field(string, known.string_value) };
        Ok((self.elements(value)?, self.field(string, known.string_coder)))
    }

    pub fn utf16(&self, string: Ref) -> Outcome<Vec<u16>> {
        Ok(match self.contents(string)? {
            (bytes, true) => bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect(),
            (bytes, false) => bytes.iter().map(|&byte| byte.into()).collect(),
        })
    }

    /// With U+FFFD for a surrogate that has no partner.
    pub fn string(&self, string: Ref) -> Outcome<String> {
        self.utf16(string).map(|units| String::from_utf16_lossy(&units))
    }

    pub fn intern(&self, string: Ref) -> Outcome<Ref> {
        let (bytes, is_wide) = self.contents(string)?;
        let key = [bytes, &[is_wide.into()]].concat().into_boxed_slice();
        let mut globals = lock(&self.machine().globals);
        if let Some(&place) = globals.interned.get(&key) {
            return Ok(globals.objects[place as usize]);
        }
        let place = globals.add(string);
        globals.interned.insert(key, place);
        Ok(string)
    }

    /// The interned string of a constant, which is then in its slot.
    pub fn string_constant(&mut self, file: u32, id: StringId) -> Outcome<Ref> {
        let (linker, slot) = (self.linker(), self.linker().string_slot(file, id));
        if let string @ 1.. = linker.fixed().word(slot).load(Acquire) {
            return Ok(Ref(string));
        }
        let string = self.new_encoded(&encode_constant(linker.file(file).string(id)))?;
        Ok(linker.fixed().fill(slot, self.intern(string)?))
    }
}
