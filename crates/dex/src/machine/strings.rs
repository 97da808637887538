//! Java's strings: an array of bytes that holds Latin-1 if it can, and else little-endian UTF-16.

use super::{Outcome, Thread};
use crate::decode::StringId;
use crate::link::lock;
use seaglass_bytecode::Text;
use seaglass_heap::Ref;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::fence;

/// A string's bytes, and then its coder.
fn encode(text: Text) -> Vec<u8> {
    match text {
        Text::Latin1(bytes) => [bytes, &[0]].concat(),
        Text::Utf16(units) if text.is_narrow() => units.iter().map(|&unit| unit as u8).chain([0]).collect(),
        Text::Utf16(units) => [bytemuck::cast_slice(units), &[1]].concat(),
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
        // As a constructor does for final fields.
        fence(Release);
        Ok(string)
    }

    pub fn new_string(&mut self, text: &str) -> Outcome<Ref> {
        self.new_encoded(&Text::with(text, encode))
    }

    pub fn new_utf16(&mut self, units: &[u16]) -> Outcome<Ref> {
        self.new_encoded(&encode(Text::Utf16(units)))
    }

    pub fn new_strings(&mut self, texts: &[impl AsRef<str>]) -> Outcome<Ref> {
        let class = self.linker().library_class("[Ljava/lang/String;");
        self.new_references(Some(class), texts.iter(), |thread, text| thread.new_string(text.as_ref()))
    }

    fn text(&self, string: Ref) -> Outcome<Text<'_>> {
        let known = &self.machine().known;
        let bytes =
            self.elements(if string.is_null() { string } else { self.field(string, known.string_value) })?;
        Ok(match self.field(string, known.string_coder) {
            true => Text::Utf16(bytemuck::cast_slice(&bytes[..bytes.len() & !1])),
            false => Text::Latin1(bytes),
        })
    }

    pub fn utf16(&self, string: Ref) -> Outcome<Vec<u16>> {
        self.text(string).map(|text| text.units().collect())
    }

    /// With U+FFFD for a surrogate that has no partner.
    pub fn string(&self, string: Ref) -> Outcome<String> {
        self.text(string).map(|text| text.to_string())
    }

    pub fn intern(&self, string: Ref) -> Outcome<Ref> {
        let key = encode(self.text(string)?).into_boxed_slice();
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
        let string = self.new_encoded(&linker.file(file).string(id).with_text(encode))?;
        Ok(linker.fixed().fill(slot, self.intern(string)?))
    }
}
