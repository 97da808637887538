//! Making the realm: the prototypes, the commonest classes, and then the library.

use super::Symbols;
use crate::layout::class::{self, BASE, CONSTRUCTOR, HAS_PROTOTYPE, LAZY, PRISTINE, WATCHED};
use crate::object::SPARE_SLOTS;
use crate::prelude::*;
use crate::{builtins, library};
use seaglass_heap::Ref;

/// Classes that live as long as the machine.
#[derive(Default)]
pub(crate) struct Classes {
    /// Of `{}`.
    pub object: Class,
    pub array: Class,
    /// With `length`, `callee` and `Symbol.iterator`.
    pub arguments: Class,
    /// With `value` and `done`, both inline.
    pub iterator_result: Class,
    pub enumeration: Class,
    /// Of a new `Number` object. Caches take it for that of a number.
    pub number: Class,
    /// Of a new plain function, which can construct.
    pub function: Class,
    /// Of a new method, arrow function or function of the host.
    pub method: Class,
    pub generator_function: Class,
    pub async_function: Class,
    pub async_generator_function: Class,
}

impl Machine {
    pub(super) fn make_realm(&mut self) {
        for _ in Intrinsic::ALL {
            self.handles.push(Tagged::HOLE);
        }
        let kept = |cell| {
            self.keep(Tagged::cell(cell));
            cell
        };
        let intern = |text: &str| Text::with(text, |text| self.space.intern(text));
        for (unit, string) in (0..=u8::MAX).zip(&self.context.unit_strings) {
            string.set(kept(self.space.intern(Text::Latin1(&[unit]))));
        }
        (self.names, self.symbols) = (
            Names::new(|text| Key::named(kept(intern(text)))),
            Symbols::new(|text| Key::named(kept(self.symbol_cell(intern(text), 0)))),
        );
        self.make_prototypes();
        self.classes = self.make_classes();
        self.poison = self.new_cell(Tagged::HOLE);
        self.define_global("globalThis", Intrinsic::Global.object().into());
        library::install(self);
        builtins::install(self);

        for intrinsic in Intrinsic::ALL {
            let class = self.class_of(intrinsic.object());
            if self.space.has_flag(class, WATCHED) {
                self.space.change_flags(class, PRISTINE, 0);
            }
        }
        self.handles.truncate(Intrinsic::ALL.len());
    }

    fn make_prototypes(&self) {
        let made = Intrinsic::MADE.iter().map(|&(intrinsic, parent)| (intrinsic, Some(parent.object())));
        for (intrinsic, parent) in [(Intrinsic::ObjectPrototype, None)].into_iter().chain(made) {
            let (kind, content) = match intrinsic {
                Intrinsic::FunctionPrototype => (Kind::Function, None),
                Intrinsic::ArrayPrototype => (Kind::Array, None),
                Intrinsic::StringPrototype => (Kind::StringObject, Some(self.empty_string().into())),
                Intrinsic::NumberPrototype => (Kind::NumberObject, Some(0.into())),
                Intrinsic::BooleanPrototype => (Kind::BooleanObject, Some(Value::FALSE)),
                _ => (Kind::Ordinary, None),
            };
            let flags = if kind == Kind::Function { LAZY } else { 0 };
            let class = self.space.root_class(kind, self.watch(parent), flags, Some(0));
            let object = match kind {
                Kind::Function => self.shared_native(class, "", 0, |_, _| Ok(Value::UNDEFINED), &[]),
                _ => self.hold(self.space.new_object(class)),
            };
            content.into_iter().for_each(|content| self.set_field(object, 0, content));
            self.watch(Some(object));
            self.set_intrinsic(intrinsic, object);
        }
        for (primitive, prototype) in [
            (self.space.string_class, Intrinsic::StringPrototype),
            (self.space.symbol_class, Intrinsic::SymbolPrototype),
            (self.space.bigint_class, Intrinsic::BigIntPrototype),
        ] {
            self.space.set_reference(primitive.0, class::PROTOTYPE, self.cell(prototype.object()));
        }
        self.context.global.set(self.cell(Intrinsic::Global.object()));
    }

    fn make_classes(&self) -> Classes {
        let class = |kind, prototype: Ref, flags, capacity, properties: &[(Key, Attributes)]| {
            let root = self.space.root_class(kind, prototype, flags, Some(capacity));
            let class = properties.iter().try_fold(root, |class, &(key, attributes)| {
                self.space.class_after(class, key.name(), attributes)
            });
            let class = class.expect("these few properties need no dictionary");
            self.keep(Tagged::cell(class.0));
            class
        };
        let function = |prototype: Intrinsic, flags| {
            class(Kind::Function, self.cell(prototype.object()), LAZY | flags, 0, &[])
        };
        let (object, names) = (self.cell(Intrinsic::ObjectPrototype.object()), &self.names);
        Classes {
            object: class(Kind::Ordinary, object, 0, SPARE_SLOTS, &[]),
            array: class(Kind::Array, self.cell(Intrinsic::ArrayPrototype.object()), 0, 0, &[]),
            arguments: class(
                Kind::Arguments,
                object,
                0,
                3,
                &[
                    (names.length, Attributes::HIDDEN),
                    (names.callee, Attributes::ACCESSOR),
                    (self.symbols.iterator, Attributes::HIDDEN),
                ],
            ),
            iterator_result: class(
                Kind::Ordinary,
                object,
                0,
                2,
                &[(names.value, Attributes::ALL), (names.done, Attributes::ALL)],
            ),
            enumeration: class(Kind::Enumeration, Ref::NULL, 0, 0, &[]),
            number: class(Kind::NumberObject, self.cell(Intrinsic::NumberPrototype.object()), 0, 0, &[]),
            function: function(Intrinsic::FunctionPrototype, CONSTRUCTOR | BASE | HAS_PROTOTYPE),
            method: function(Intrinsic::FunctionPrototype, 0),
            generator_function: function(Intrinsic::GeneratorFunctionPrototype, HAS_PROTOTYPE),
            async_function: function(Intrinsic::AsyncFunctionPrototype, 0),
            async_generator_function: function(Intrinsic::AsyncGeneratorFunctionPrototype, HAS_PROTOTYPE),
        }
    }
}
