//! What is known of references beyond their declared types, and how that reaches a callee that is inlined.
//!
//! The library's methods are shared by a whole program, so their profiles see every class. A caller often knows
//! better: in `map.get(name)` the key is a string. So each direct call of hot code has a *note* of its arguments,
//! which the inliner hands to the translation of the callee.

use super::Emitter;
use crate::link::Class;
use seaglass_ir::{Op, Type, Value};
use smallvec::SmallVec;

/// Unless it is null, a reference is an instance of this class, which is no interface.
#[derive(Clone, Copy)]
pub struct KnownClass {
    number: u32,
    is_exact: bool,
}

#[derive(Clone, Copy, Default)]
struct Argument {
    class: Option<KnownClass>,
    is_never_null: bool,
}

/// Those of all calls in the function that a thread is compiling.
#[derive(Default)]
pub struct Notes(Vec<SmallVec<[Argument; 4]>>);

impl Notes {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<'a> Emitter<'a> {
    /// A value, and then those that it is a checked form of. What holds of them holds of it, but not the reverse.
    fn names(&self, object: Value) -> impl Iterator<Item = Value> {
        let graph = self.b.graph();
        std::iter::successors(Some(object), |&name| {
            graph.op(name).passes_through().then(|| graph[name].args[0])
        })
    }

    fn known(&self, object: Value) -> Option<KnownClass> {
        self.names(object).find_map(|name| match self.b.graph().op(name) {
            Op::Allocate(made) | Op::AllocateArray(made) => {
                Some(KnownClass { number: made.class, is_exact: true })
            }
            _ => self.classes.get(&name).copied(),
        })
    }

    /// The class of a new object, of a constant, or of one that has passed a test for it.
    pub fn exact_class(&self, object: Value) -> Option<&'a Class> {
        self.known(object).filter(|known| known.is_exact).map(|known| &**self.linker.numbered(known.number))
    }

    /// The narrowest class that a reference of the class `declared` is known to have.
    pub fn narrowest(&self, object: Value, declared: &'a Class) -> &'a Class {
        let known = self.known(object).map(|known| &**self.linker.numbered(known.number));
        known.filter(|known| known.is_subtype_of(declared)).unwrap_or(declared)
    }

    /// For a value that has this class wherever it is defined.
    pub fn note_exact_class(&mut self, object: Value, class: u32) {
        self.note_class(object, Some(KnownClass { number: class, is_exact: true }));
    }

    fn note_class(&mut self, object: Value, class: Option<KnownClass>) {
        // In unreachable code every value is a constant.
        if let Some(class) = class.filter(|_| !self.b.graph().is_floating(object)) {
            self.classes.insert(object, class);
        }
    }

    /// Takes up the note of the call that this function is being inlined at.
    pub fn receive_note(&mut self, note: u32, parameters: &[Value]) {
        for (&parameter, argument) in parameters.iter().zip(self.notes.0[note as usize].clone()) {
            self.note_class(parameter, argument.class);
            if argument.is_never_null {
                self.note_not_null(parameter);
            }
        }
    }

    /// Notes the arguments of the call that comes next.
    pub(super) fn note_call(&mut self, arguments: &[Value]) {
        let argument = |&value: &Value| {
            if self.b.ty(value) != Type::Ref {
                return Argument::default();
            }
            let declared =
                self.names(value).find_map(|name| self.declared.iter().find(|(other, _)| *other == name));
            let narrowed = declared.map(|&(_, class)| self.narrowest(value, class));
            let class = narrowed.filter(|class| !class.element().is_interface());
            let class = class.map(|class| KnownClass { number: class.number, is_exact: false });
            let class = self.known(value).filter(|known| known.is_exact).or(class);
            Argument { class, is_never_null: self.is_never_null(value) }
        };
        let note = arguments.iter().map(argument).collect();
        self.b.note_next_call(self.notes.0.len() as u32);
        self.notes.0.push(note);
    }
}
