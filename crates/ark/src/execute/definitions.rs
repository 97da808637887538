//! What the machine has made of the file's constants, and knows of its methods.

use super::literal::ObjectPattern;
use crate::decode::{File, Literal, MethodId, Mutf8};
use crate::layout::environment;
use crate::prelude::*;
use crate::value::Cell;
use rustc_hash::FxHashMap;
use seaglass_heap::Ref;
use std::cell::RefCell;
use std::rc::Rc;

/// Strings and literals are known by their offsets in the file.
#[derive(Default)]
pub(crate) struct Definitions {
    strings: RefCell<FxHashMap<u32, Ref>>,
    pub(super) bigints: RefCell<FxHashMap<u32, Cell>>,
    /// Each holds a list.
    pub(super) arrays: RefCell<FxHashMap<u32, Cell>>,
    pub(super) objects: RefCell<FxHashMap<u32, Rc<ObjectPattern>>>,
    pub(super) templates: FxHashMap<(MethodId, u32), Cell>,
    /// The lexical variables of scripts.
    pub(super) globals: FxHashMap<Key, Cell>,
    pub(super) methods: Vec<std::cell::Cell<MethodFacts>>,
}

/// What only the instruction that makes a function says of its method.
#[derive(Clone, Copy, Default)]
pub(super) struct MethodFacts {
    pub length: u16,
    pub is_class_constructor: bool,
    pub is_sendable_class: bool,
}

impl Definitions {
    pub fn new(file: &File) -> Self {
        Self { methods: vec![Default::default(); file.methods().len()], ..Self::default() }
    }
}

impl Machine {
    /// An interned string.
    pub(crate) fn literal_string(&self, text: Mutf8) -> Str {
        self.hold(text.with_text(|text| self.space.intern(text)))
    }

    pub(super) fn offset_of(&self, method: MethodId, id: u16) -> Result<u32> {
        self.file.resolve(method, id).map_err(|error| self.unreadable(error))
    }

    /// The interned string that an instruction names. It lives as long as the machine.
    pub fn constant(&self, method: MethodId, id: u16) -> Result<Tagged> {
        let offset = self.offset_of(method, id)?;
        if let Some(&string) = self.definitions.strings.borrow().get(&offset) {
            return Ok(Tagged::cell(string));
        }
        let text = self.file.string(offset).map_err(|error| self.unreadable(error))?;
        let string = text.with_text(|text| self.space.intern(text));
        self.keep(Tagged::cell(string));
        self.definitions.strings.borrow_mut().insert(offset, string);
        Ok(Tagged::cell(string))
    }

    pub fn constant_key(&self, method: MethodId, id: u16) -> Result<Key> {
        self.constant(method, id).map(|string| self.key_of_string(string.reference()))
    }

    /// The value of a literal that is a primitive.
    pub(super) fn primitive(&self, literal: Literal) -> Result<Value> {
        Ok(match literal {
            Literal::Null | Literal::Accessor => Value::NULL,
            Literal::Boolean(boolean) => boolean.into(),
            Literal::Integer(integer) => integer.into(),
            Literal::Double(double) => double.into(),
            Literal::String(text) => self.literal_string(text).into(),
            _ => return Err(self.malformed("a literal is not a primitive")),
        })
    }

    pub(super) fn primitive_key(&self, literal: Literal) -> Result<Key> {
        let value = self.primitive(literal)?;
        let text = value.as_string().or_else(|| value.as_number().map(|number| self.number_string(number)));
        text.map(|text| self.string_key(text)).ok_or_else(|| self.malformed("a literal is not a key"))
    }

    pub(crate) fn declared_length(&self, method: MethodId) -> u32 {
        self.definitions.methods[method.0 as usize].get().length.into()
    }

    /// Whether a method must be called with `new`. It is known before there is a function to call.
    pub fn is_class_constructor(&self, method: MethodId) -> bool {
        self.definitions.methods[method.0 as usize].get().is_class_constructor
    }

    /// The list and the index of a variable, `level` environments out.
    fn find_lexical(&self, environment: Value, level: u32, slot: u32) -> Result<(List, usize)> {
        let parent = |&list: &List| self.list_get(list, environment::PARENT as usize).as_list();
        let list = std::iter::successors(environment.as_list(), parent).nth(level as usize);
        let index = (environment::VARIABLES + slot) as usize;
        let list = list.filter(|&list| index < self.list_length(list));
        Ok((list.ok_or_else(|| self.malformed("a lexical variable does not exist"))?, index))
    }

    pub(super) fn lexical(&self, environment: Value, level: u32, slot: u32) -> Result<Value> {
        self.find_lexical(environment, level, slot).map(|(list, index)| self.list_get(list, index))
    }

    pub(super) fn set_lexical(
        &mut self,
        environment: Value,
        level: u32,
        slot: u32,
        value: Value,
    ) -> Result<()> {
        self.find_lexical(environment, level, slot).map(|(list, index)| self.list_set(list, index, value))
    }

    /// An environment that no instruction of generated code is the origin of.
    pub(crate) fn new_environment(&self, parent: Value, variables: u32) -> List {
        let list = self.space.allocate_list(environment::VARIABLES + variables);
        self.space.set_element(list, environment::PARENT, self.raw(parent));
        self.hold(list)
    }
}
