//! The types of registers, and how they are ordered.

use crate::decode::TypeId;
use crate::layout::Kind;
use crate::link::{Class, Linker};

/// Integers narrower than `int` count as `int`: a store cuts them to size.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Type {
    /// Never written, or written as different things on different paths.
    #[default]
    Unusable,
    /// The constant that may be an `int`, a `float` or null.
    Zero,
    /// A constant that may be an `int` or a `float`.
    Number,
    Int,
    Float,
    /// A constant that may be a `long` or a `double`.
    WideNumber,
    Long,
    Double,
    /// The second register of a wide value.
    High,
    /// A reference that can only be null.
    Null,
    /// A reference of a type of the method's file. Its class is linked only when a question needs it.
    Named(TypeId),
    /// A reference of the class with this number.
    Linked(u32),
    /// What the `new-instance` with this number made, before its constructor.
    Uninitialized(u32),
    /// A constructor's own object, before it has called another constructor.
    UninitializedThis,
}

impl Type {
    /// The type of a number. `void` and references give an unusable one.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short | Kind::Int => Self::Int,
            Kind::Float => Self::Float,
            Kind::Long => Self::Long,
            Kind::Double => Self::Double,
            Kind::Reference | Kind::Void => Self::Unusable,
        }
    }

    /// How many registers a value takes.
    pub fn width(self) -> u32 {
        1 + u32::from(matches!(self, Self::WideNumber | Self::Long | Self::Double))
    }

    /// Whether it may be used as a reference.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Zero | Self::Null | Self::Named(_) | Self::Linked(_))
    }

    pub fn is_uninitialized(self) -> bool {
        matches!(self, Self::Uninitialized(_) | Self::UninitializedThis)
    }

    /// Whether it may be used as `number`, which is no reference.
    pub fn is(self, number: Self) -> bool {
        match self {
            Self::Zero => matches!(number, Self::Zero | Self::Number | Self::Int | Self::Float),
            Self::Number => matches!(number, Self::Number | Self::Int | Self::Float),
            Self::WideNumber => number.width() == 2,
            _ => self == number,
        }
    }
}

/// The classes that the types of one file's code stand for.
#[derive(Clone, Copy)]
pub(super) struct Classes<'a> {
    pub linker: &'a Linker,
    pub file: u32,
}

impl<'a> Classes<'a> {
    pub fn kind(self, ty: TypeId) -> Kind {
        Kind::of(self.linker.file(self.file).descriptor(ty).as_bytes()[0])
    }

    /// The type of a value that is declared as `ty`.
    pub fn declared(self, ty: TypeId) -> Type {
        match self.kind(ty) {
            Kind::Reference => Type::Named(ty),
            kind => Type::of(kind),
        }
    }

    /// The class of an initialized reference, unless it can only be null.
    pub fn of(self, ty: Type) -> Option<&'a Class> {
        let class = match ty {
            Type::Named(id) => self.linker.class_of_type(self.file, id).ok()?,
            Type::Linked(number) => self.linker.numbered(number),
            _ => return None,
        };
        class.missing.is_none().then_some(&**class)
    }

    /// The least type of both. It is `known` itself if that will do.
    pub fn join(self, known: Type, other: Type) -> Type {
        if known == other || other.is(known) || other == Type::Zero && known.is_reference() {
            return known;
        } else if known.is(other) || known == Type::Zero && other.is_reference() {
            return other;
        } else if !known.is_reference() || !other.is_reference() {
            return Type::Unusable;
        }
        let Some(mut second) = self.of(other) else { return known };
        let Some(class) = self.of(known) else { return other };
        let mut first = class;
        while first != second {
            let deeper = if first.depth >= second.depth { &mut first } else { &mut second };
            let Some(parent) = &deeper.parent else { return Type::Unusable };
            *deeper = parent;
        }
        if first == class { known } else { Type::Linked(first.number) }
    }

    pub fn describe(self, ty: Type) -> String {
        let words = match ty {
            Type::Unusable => "no usable value",
            Type::Zero | Type::Number => "a 32-bit constant",
            Type::Int => "an int",
            Type::Float => "a float",
            Type::WideNumber => "a 64-bit constant",
            Type::Long => "a long",
            Type::Double => "a double",
            Type::High => "half of a wide value",
            Type::Null => "null",
            Type::Named(id) => self.linker.file(self.file).descriptor(id),
            Type::Linked(number) => &self.linker.numbered(number).name,
            Type::Uninitialized(_) | Type::UninitializedThis => "an uninitialized object",
        };
        words.into()
    }
}

/// Whether a reference of `class` may be used as one of `wanted`. Any reference may be used as an interface.
pub(super) fn is_assignable(mut class: &Class, mut wanted: &Class) -> bool {
    while let (Some(first), Some(second)) = (&class.component, &wanted.component) {
        (class, wanted) = (first, second);
    }
    if wanted.is_interface() { class.kind() == Kind::Reference } else { class.is_subtype_of(wanted) }
}
