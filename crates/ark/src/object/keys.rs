//! Listing keys: of one object, and of its prototypes too for `for … in`.

use crate::layout::class::{DICTIONARY, ENUMERATION, ENUMERATION_VALIDITY, HAS_PROTOTYPE, LAZY};
use crate::layout::enumeration;
use crate::prelude::*;
use crate::space::Validity;
use rustc_hash::FxHashSet;
use seaglass_heap::Ref;

impl Machine {
    /// The keys of an object that does not intercept, in the language's order.
    fn listed_keys(&self, object: Ref, only_enumerable: bool) -> Vec<Key> {
        let is_wanted = |attributes: Attributes| {
            !attributes.is_private() && (attributes.is_enumerable() || !only_enumerable)
        };
        let indices = self.indices(object).into_iter().filter(|&(_, attributes)| is_wanted(attributes));
        let mut keys: Vec<Key> = indices.map(|(index, _)| Key::index(index)).collect();
        let class = self.space.class_of(object);
        if !only_enumerable && self.is_implied(class, self.names.length) {
            keys.push(self.names.length);
            keys.extend(self.space.has_flag(class, LAZY).then_some(self.names.name));
            keys.extend(self.space.has_flag(class, HAS_PROTOTYPE).then_some(self.names.prototype));
        }
        let mut symbols = Vec::new();
        for (name, _) in self.space.properties(class).filter(|(_, slot)| is_wanted(slot.attributes)) {
            let key = self.hold_key(name);
            if self.is_symbol_key(key) { &mut symbols } else { &mut keys }.push(key);
        }
        keys.extend(symbols.into_iter().filter(|_| !only_enumerable));
        keys
    }

    pub fn own_keys(&mut self, object: Object) -> Result<Vec<Key>> {
        match self.kind(object) {
            Kind::Proxy | Kind::CallableProxy => self.proxy_own_keys(object),
            Kind::Namespace => self.module_keys(object),
            _ => Ok(self.listed_keys(self.cell(object), false)),
        }
    }

    fn is_enumerable(&mut self, object: Object, key: Key) -> Result<bool> {
        self.scope(|vm| Ok(vm.own_property(object, key)?.is_some_and(|own| own.attributes.is_enumerable())))
    }

    /// Those that `Object.keys` gives.
    pub fn enumerable_keys(&mut self, object: Object) -> Result<Vec<Key>> {
        self.enumerable_keys_noting(object, &mut Vec::new())
    }

    /// The same. An object that intercepts is asked for its keys only once, so they are all left in `all`.
    fn enumerable_keys_noting(&mut self, object: Object, all: &mut Vec<Key>) -> Result<Vec<Key>> {
        if !self.kind(object).intercepts() {
            return Ok(self.listed_keys(self.cell(object), true));
        }
        let mut keys = Vec::new();
        for key in self.own_keys(object)? {
            all.push(key);
            if !self.is_symbol_key(key) && self.is_enumerable(object, key)? {
                keys.push(key);
            }
        }
        Ok(keys)
    }

    /// What `{...source}` does.
    pub fn copy_data_properties(&mut self, target: Object, source: Value, excluded: &[Key]) -> Result<()> {
        if source.is_nullish() {
            return Ok(());
        }
        let source = self.to_object(source)?;
        if !self.kind(target).intercepts() && self.copy_record(target, source, excluded)? {
            return Ok(());
        }
        for key in self.own_keys(source)?.into_iter().filter(|key| !excluded.contains(key)) {
            self.scope(|vm| {
                let value = match vm.own_property(source, key)? {
                    Some(own) if !own.attributes.is_enumerable() => return Ok(()),
                    Some(Property { content: Content::Data(value), .. }) if !vm.kind(source).is_proxy() => {
                        value
                    }
                    Some(_) => vm.get(source, key)?,
                    None => return Ok(()),
                };
                vm.create_data_property(target, key, value)
            })?;
        }
        Ok(())
    }

    /// The state of a `for … in` loop.
    pub fn enumerate(&mut self, value: Value) -> Result<Object> {
        let state = self.hold(self.space.new_object(self.classes.enumeration));
        let object = if value.is_nullish() { self.new_object_with(None) } else { self.to_object(value)? };
        let class = self.class_of(object);
        let is_plain = !self.kind(object).intercepts() && self.lacks_elements(self.cell(object));
        let validity = Validity(self.space.reference(class.0, ENUMERATION_VALIDITY));
        let cached = self.hold_unless_null::<List>(self.space.reference(class.0, ENUMERATION));
        let (keys, is_own) = match cached {
            Some(keys) if is_plain && (validity.0.is_null() || self.space.holds(validity)) => (keys, true),
            _ => self.gather_keys(object, is_plain)?,
        };
        // A dictionary may lose a key and keep its class.
        if is_own && !self.space.has_flag(class, DICTIONARY) {
            self.set_field(state, enumeration::CLASS, self.handle(Tagged::cell(class.0)));
        }
        self.set_field(state, enumeration::OBJECT, object.into());
        self.set_field(state, enumeration::KEYS, keys.into());
        self.set_field(state, enumeration::NEXT, 0.into());
        Ok(state)
    }

    /// Says whether the keys follow from the class of a plain object alone, which then keeps them.
    fn gather_keys(&mut self, object: Object, is_plain: bool) -> Result<(List, bool)> {
        // The keys of nearer objects hide inherited ones. They are listed only if there are any to hide.
        let (mut unlisted, mut listed, mut hidden) = (vec![object], Vec::new(), FxHashSet::default());
        let mut keys = self.enumerable_keys_noting(object, &mut listed)?;
        let (mut is_own, mut next) = (is_plain, self.prototype_of(object)?);
        while let Some(prototype) = next {
            hidden.extend(listed.drain(..));
            let inherited = self.enumerable_keys_noting(prototype, &mut listed)?;
            is_own &= inherited.is_empty() && !self.kind(prototype).intercepts();
            if !inherited.is_empty() {
                let plain = unlisted.drain(..).filter(|&nearer| !self.kind(nearer).intercepts());
                hidden.extend(plain.flat_map(|nearer| self.listed_keys(self.cell(nearer), false)));
                keys.extend(inherited.into_iter().filter(|key| !hidden.contains(key)));
            }
            unlisted.push(prototype);
            next = self.prototype_of(prototype)?;
            self.safe_point()?;
        }
        let list = self.list_of(&keys.iter().map(|&key| self.key_value(key)).collect::<Vec<_>>());
        if is_own {
            let class = self.class_of(object);
            let validity = self.space.validity(self.space.prototype_of_class(class));
            self.space.set_reference(class.0, ENUMERATION, self.cell(list));
            self.space.initialize_reference(
                class.0,
                ENUMERATION_VALIDITY,
                validity.map_or(Ref::NULL, |cell| cell.0),
            );
        }
        Ok((list, is_own))
    }

    /// The next key that the object still has, or undefined.
    pub fn next_enumerated(&mut self, state: Value) -> Result<Value> {
        let Some(state) = self.of_kind(state, Kind::Enumeration) else {
            return Err(self.malformed("`getnextpropname` without `getpropiterator`"));
        };
        let object = self.field(state, enumeration::OBJECT).as_object().expect("it was made with an object");
        let keys = self.field(state, enumeration::KEYS).as_list().expect("it was made with keys");
        let start = self.field(state, enumeration::NEXT).as_int().unwrap_or(0) as usize;
        for index in start..self.list_length(keys) {
            self.set_field(state, enumeration::NEXT, (index + 1).into());
            let name = self.list_get(keys, index);
            let key = self.to_key(name)?;
            if self.kind(object).is_proxy() || self.has(object, key)? {
                return Ok(name);
            }
        }
        Ok(Value::UNDEFINED)
    }
}
