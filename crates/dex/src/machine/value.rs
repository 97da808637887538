//! The host's values, and their way into and out of the guest.

use super::word::Word;
use super::{Outcome, Thread};
use crate::layout::{ARRAY_ELEMENTS, Kind};
use crate::link::{Class, complete, java_name, lock};
use seaglass_heap::Ref;
use seaglass_runtime::Cause;

/// How deeply arrays nest in a value. A deeper one leaves the guest as an object.
const MAX_DEPTH: u32 = 8;
/// How many elements of arrays of references one value may have. The arrays beyond leave as objects.
const MAX_ELEMENTS: u32 = 1 << 20;

/// Each primitive's letter and box.
const BOXES: [(&str, &str); 8] = [
    ("Z", "Ljava/lang/Boolean;"),
    ("B", "Ljava/lang/Byte;"),
    ("C", "Ljava/lang/Character;"),
    ("S", "Ljava/lang/Short;"),
    ("I", "Ljava/lang/Integer;"),
    ("J", "Ljava/lang/Long;"),
    ("F", "Ljava/lang/Float;"),
    ("D", "Ljava/lang/Double;"),
];

/// A primitive also stands for its box, and an integer for any number that can hold it.
#[derive(Clone, PartialEq, Debug)]
pub enum Value {
    Void,
    Null,
    Boolean(bool),
    Byte(i8),
    Char(u16),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Vec<u16>),
    /// `descriptor` is the array's own, such as `[B`. One with a handle goes back as that very array.
    Array {
        descriptor: String,
        elements: Vec<Value>,
        handle: Option<Handle>,
    },
    /// A `Class` object, by the descriptor of its type.
    Class(String),
    /// Any other object: the name of its class, what `toString` gives, and a way to pass it back.
    Object {
        class: String,
        text: String,
        handle: Handle,
    },
}

/// An object that its machine keeps for as long as it exists. Another machine refuses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Handle {
    machine: u64,
    place: u32,
}

/// One value on its way out of the guest.
struct Export {
    /// How many more elements it may have.
    budget: u32,
    shares_arrays: bool,
}

impl Value {
    fn of(kind: Kind, word: u64) -> Self {
        match kind {
            Kind::Boolean => Self::Boolean(Word::from_word(word)),
            Kind::Byte => Self::Byte(Word::from_word(word)),
            Kind::Char => Self::Char(Word::from_word(word)),
            Kind::Short => Self::Short(Word::from_word(word)),
            Kind::Int => Self::Int(Word::from_word(word)),
            Kind::Long => Self::Long(Word::from_word(word)),
            Kind::Float => Self::Float(Word::from_word(word)),
            Kind::Double => Self::Double(Word::from_word(word)),
            Kind::Reference | Kind::Void => Self::Void,
        }
    }

    /// The word of a primitive of this kind that has the value, if one does.
    fn word(&self, kind: Kind) -> Option<u64> {
        let integer = match (self, kind) {
            (Self::Boolean(value), Kind::Boolean) => return Some(value.to_word()),
            (Self::Float(value), Kind::Float) => return Some(value.to_word()),
            (Self::Float(value), Kind::Double) => return Some(f64::from(*value).to_word()),
            (Self::Double(value), Kind::Double) => return Some(value.to_word()),
            (&Self::Byte(value), _) => value.into(),
            (&Self::Char(value), _) => value.into(),
            (&Self::Short(value), _) => value.into(),
            (&Self::Int(value), _) => value.into(),
            (&Self::Long(value), _) => value,
            _ => return None,
        };
        match kind {
            Kind::Byte => i8::try_from(integer).ok().map(Word::to_word),
            Kind::Char => u16::try_from(integer).ok().map(Word::to_word),
            Kind::Short => i16::try_from(integer).ok().map(Word::to_word),
            Kind::Int => i32::try_from(integer).ok().map(Word::to_word),
            Kind::Long => Some(integer.to_word()),
            Kind::Float => Some((integer as f32).to_word()),
            Kind::Double => Some((integer as f64).to_word()),
            Kind::Boolean | Kind::Reference | Kind::Void => None,
        }
    }

    /// The letter and the box of a primitive.
    fn own_box(&self) -> Option<(&'static str, &'static str)> {
        let is_own = |letter: &str| {
            std::mem::discriminant(&Self::of(Kind::of(letter.as_bytes()[0]), 0))
                == std::mem::discriminant(self)
        };
        BOXES.into_iter().find(|(letter, _)| is_own(letter))
    }
}

impl<'a> Thread<'a> {
    /// The word of a value as the type with the descriptor `ty`.
    pub(super) fn import(&mut self, value: &Value, ty: &str) -> Outcome<u64> {
        self.import_within(value, ty, MAX_DEPTH)
    }

    fn import_within(&mut self, value: &Value, ty: &str, depth: u32) -> Outcome<u64> {
        let mismatch =
            || Self::mismatch(format!("{} is not a value of the type {}", describe(value), java_name(ty)));
        let object = match (Kind::of(ty.bytes().next().unwrap_or(b'V')), value) {
            (Kind::Void, _) | (Kind::Reference, Value::Null) => return Ok(0),
            (Kind::Reference, Value::String(units)) => self.new_utf16(units)?,
            (Kind::Reference, Value::Class(name)) => {
                let class = self.class_for_host(name)?;
                self.mirror(class)?
            }
            (Kind::Reference, Value::Object { handle, .. } | Value::Array { handle: Some(handle), .. }) => {
                if handle.machine != self.machine().number {
                    return Err(Self::mismatch(format!("{} belongs to another machine", describe(value))));
                }
                lock(&self.machine().globals).objects[handle.place as usize]
            }
            (Kind::Reference, Value::Array { descriptor, elements, .. }) if depth > 0 => {
                let class = self.class_for_host(descriptor)?;
                let component = class.component.as_ref().ok_or_else(mismatch)?;
                let array = self.allocate(class, u32::try_from(elements.len()).map_err(|_| mismatch())?)?;
                let (array, kind) = (self.keep(array), component.kind());
                for (index, element) in (0..).zip(elements) {
                    let word =
                        self.scope(|thread| thread.import_within(element, &component.name, depth - 1))?;
                    self.store(self.get(array), ARRAY_ELEMENTS + index * kind.size(), kind, word);
                }
                self.get(array)
            }
            (Kind::Reference, _) => {
                let wanted = BOXES.into_iter().find(|&(_, name)| name == ty);
                let (letter, name) = wanted.or_else(|| value.own_box()).ok_or_else(mismatch)?;
                let word = value.word(Kind::of(letter.as_bytes()[0])).ok_or_else(mismatch)?;
                Ref::from_word(self.call_library(&format!("{name}->valueOf({letter}){name}"), &[word])?)
            }
            (kind, _) => return value.word(kind).ok_or_else(mismatch),
        };
        let fits = self.linker().class(ty).is_ok_and(|class| self.is_instance(object, class));
        if fits { Ok(object.to_word()) } else { Err(mismatch()) }
    }

    fn class_for_host(&self, name: &str) -> Outcome<&'a Class> {
        match self.linker().class(name).and_then(complete) {
            Ok(class) if !class.is_hidden() => Ok(class),
            Ok(_) => Err(Self::mismatch(format!("the class {} is missing", java_name(name)))),
            Err(failure) => Err(Self::mismatch(failure.message)),
        }
    }

    fn handle(&self, object: Ref) -> Handle {
        Handle { machine: self.machine().number, place: lock(&self.machine().globals).add(object) }
    }

    pub(super) fn export(&mut self, kind: Kind, word: u64, shares_arrays: bool) -> Outcome<Value> {
        self.export_within(kind, word, MAX_DEPTH, &mut Export { budget: MAX_ELEMENTS, shares_arrays })
    }

    fn export_within(&mut self, kind: Kind, word: u64, depth: u32, export: &mut Export) -> Outcome<Value> {
        let object = Ref::from_word(word);
        if kind != Kind::Reference {
            return Ok(Value::of(kind, word));
        } else if object.is_null() {
            return Ok(Value::Null);
        }
        self.check_interruption()?;
        let (class, kept, known) = (self.class_of(object), self.keep(object), &self.machine().known);
        if *class == known.string {
            return self.utf16(object).map(Value::String);
        } else if *class == known.class {
            return Ok(Value::Class(self.mirrored(object)?.name.to_string()));
        } else if let Some(field) =
            class.field("value").filter(|_| BOXES.iter().any(|&(_, name)| name == &*class.name))
        {
            return Ok(Value::of(field.kind, self.load(object, field.offset, field.kind)));
        }
        if let Some(kind) = class.component.as_ref().map(|component| component.kind()) {
            let length = self.length(object);
            let cost = if kind == Kind::Reference { length } else { length / 16 };
            if depth > 0 && cost <= export.budget {
                export.budget -= cost;
                let element = |index| {
                    let word = self.load(self.get(kept), ARRAY_ELEMENTS + index * kind.size(), kind);
                    self.scope(|thread| thread.export_within(kind, word, depth - 1, export))
                };
                let elements = (0..length).map(element).collect::<Outcome<_>>()?;
                let handle = export.shares_arrays.then(|| self.handle(self.get(kept)));
                return Ok(Value::Array { descriptor: class.name.to_string(), elements, handle });
            }
        }
        let text =
            self.call_library("Ljava/lang/String;->valueOf(Ljava/lang/Object;)Ljava/lang/String;", &[word]);
        let text = match text.map(Ref::from_word) {
            Ok(Ref::NULL) | Err(Cause::Exception(_)) => class.java_name(),
            text => self.string(text?)?,
        };
        let handle = self.handle(self.get(kept));
        Ok(Value::Object { class: class.java_name(), text, handle })
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::String(_) => "a string".into(),
        Value::Array { descriptor, .. } => format!("an array {descriptor}"),
        Value::Object { class, .. } => format!("an object of {class}"),
        other => format!("{other:?}"),
    }
}
