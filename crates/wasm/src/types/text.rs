//! Types in the text format, for messages. A defined type that another mentions appears as its number.

use super::{
    CompositeType, DefinedType, ExternType, FieldType, HeapType, Limits, RefType, StorageType, ValType,
};
use std::fmt::{self, Debug, Display, Formatter};

impl Display for ValType<DefinedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::V128 => "v128",
            Self::Ref(reference) => return Display::fmt(reference, f),
        })
    }
}

impl Display for RefType<DefinedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.heap {
            heap if !self.nullable => write!(f, "(ref {heap})"),
            heap if heap.is_bottom() || heap.concrete().is_some() => write!(f, "(ref null {heap})"),
            heap => write!(f, "{heap}ref"),
        }
    }
}

impl Display for HeapType<DefinedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ConcreteFunc(ty) => return write!(f, "$func{}", ty.id()),
            Self::ConcreteStruct(ty) => return write!(f, "$struct{}", ty.id()),
            Self::ConcreteArray(ty) => return write!(f, "$array{}", ty.id()),
            Self::Func => "func",
            Self::NoFunc => "nofunc",
            Self::Extern => "extern",
            Self::NoExtern => "noextern",
            Self::Any => "any",
            Self::Eq => "eq",
            Self::I31 => "i31",
            Self::Struct => "struct",
            Self::Array => "array",
            Self::None => "none",
            Self::Exn => "exn",
            Self::NoExn => "noexn",
        })
    }
}

impl Display for FieldType<DefinedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let storage: &dyn Display = match &self.storage {
            StorageType::I8 => &"i8",
            StorageType::I16 => &"i16",
            StorageType::Val(value) => value,
        };
        if self.mutable { write!(f, "(mut {storage})") } else { storage.fmt(f) }
    }
}

/// Writes ` (keyword a b c)`, or nothing for an empty list.
fn clause(f: &mut Formatter<'_>, keyword: &str, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { Ok(()) } else { write!(f, " ({keyword} {})", items.join(" ")) }
}

impl Display for DefinedType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = self.fields();
        match self.shape().composite {
            CompositeType::Func(_) => {
                f.write_str("(func")?;
                clause(f, "param", self.params())?;
                clause(f, "result", self.results())?;
            }
            CompositeType::Struct(_) => {
                f.write_str("(struct")?;
                clause(f, "field", fields)?;
            }
            CompositeType::Array(_) => fields.try_for_each(|element| write!(f, "(array {element}"))?,
        }
        f.write_str(")")
    }
}

impl Debug for DefinedType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.minimum)?;
        self.maximum.map_or(Ok(()), |maximum| write!(f, " {maximum}"))
    }
}

impl Display for ExternType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let index = |is_64| if is_64 { "i64 " } else { "" };
        match self {
            Self::Func(ty) => Display::fmt(ty, f),
            Self::Table(ty) => write!(f, "(table {}{} {})", index(ty.is_64), ty.limits, ty.element),
            Self::Memory(ty) => {
                let shared = if ty.shared { " shared" } else { "" };
                let page_size = if ty.page_size_log2 == 0 { " (pagesize 1)" } else { "" };
                write!(f, "(memory {}{}{shared}{page_size})", index(ty.is_64), ty.limits)
            }
            Self::Global(ty) if ty.mutable => write!(f, "(global (mut {}))", ty.content),
            Self::Global(ty) => write!(f, "(global {})", ty.content),
            Self::Tag(ty) => {
                f.write_str("(tag")?;
                clause(f, "param", ty.params())?;
                f.write_str(")")
            }
        }
    }
}
