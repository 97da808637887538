//! Reading and copying all the properties of an object at once, where its class alone says what they are.

use crate::layout::class::{DICTIONARY, NOT_EXTENSIBLE, SIZE};
use crate::prelude::*;

impl Machine {
    /// The class of an ordinary object with no elements, if all its properties are enumerable data with strings
    /// for keys. While an object has that class, property number `i` is in slot `i`.
    #[inline]
    pub fn record_class(&self, object: Object) -> Option<Class> {
        let (class, space) = (self.class_of(object), &self.space);
        let is_plain = |(name, slot): (_, crate::space::Slot)| {
            let attributes = slot.attributes;
            attributes.is_enumerable()
                && !attributes.is_accessor()
                && space.class_of(name) == space.string_class
        };
        let is_record = space.kind_of_class(class) == Kind::Ordinary
            && !space.has_flag(class, DICTIONARY)
            && self.lacks_elements(self.cell(object))
            && space.properties(class).all(is_plain);
        is_record.then_some(class)
    }

    /// The keys of a class. They live as long as it does.
    #[inline]
    pub fn record_keys(&self, class: Class) -> impl Iterator<Item = Key> {
        self.space.properties(class).map(|(name, _)| Key::named(name))
    }

    /// The keys and the values of an object with a [record's class](Self::record_class).
    #[inline]
    pub fn record_entries(&self, object: Object) -> impl Iterator<Item = (Key, Value)> {
        let value = move |index| self.handle(self.space.slot(self.cell(object), index));
        self.record_keys(self.class_of(object)).zip((0..).map(value))
    }

    /// Defines the properties of a record on an ordinary object that takes new ones, unless either is something
    /// else. Says whether it has.
    pub fn copy_record(&mut self, target: Object, source: Object, excluded: &[Key]) -> Result<bool> {
        let Some(class) = self.record_class(source) else { return Ok(false) };
        let (space, blank) = (&self.space, self.class_of(target));
        if excluded.is_empty() && space.slot_count(blank) == 0 && !space.has_flag(blank, DICTIONARY) {
            let values: smallvec::SmallVec<[Tagged; 16]> =
                (0..space.slot_count(class)).map(|index| space.slot(self.cell(source), index)).collect();
            if let Some(copy) = self.class_of_copy(blank, class) {
                self.extend_to_class(target, copy, &values);
                return Ok(true);
            }
        }
        let entries: smallvec::SmallVec<[_; 16]> = self.record_entries(source).collect();
        for (key, value) in entries.into_iter().filter(|(key, _)| !excluded.contains(key)) {
            self.create_data_property(target, key, value)?;
        }
        Ok(true)
    }

    /// The class that one with no properties leads to by the keys of a record.
    fn class_of_copy(&self, blank: Class, record: Class) -> Option<Class> {
        if self.space.has_flag(blank, NOT_EXTENSIBLE) || self.space.kind_of_class(blank) != Kind::Ordinary {
            return None;
        }
        let recent = &self.recent_copies[(record.0.0 / SIZE) as usize % self.recent_copies.len()];
        if recent.get()[..2] != [blank, record] {
            let after = |class, key: Key| self.space.class_after(class, key.name(), Attributes::ALL);
            recent.set([blank, record, self.record_keys(record).try_fold(blank, after)?]);
        }
        Some(recent.get()[2])
    }
}
