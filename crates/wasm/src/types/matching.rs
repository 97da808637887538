//! Subtyping: whether something of one type may stand where another is expected.

use super::{
    CompositeType, DefinedType, ExternType, FieldType, HeapType, Limits, RefType, StorageType, SubType,
    ValType,
};

impl ValType<DefinedType> {
    pub fn matches(&self, expected: &Self) -> bool {
        match (self, expected) {
            (Self::Ref(actual), Self::Ref(expected)) => actual.matches(expected),
            _ => self == expected,
        }
    }
}

impl RefType<DefinedType> {
    pub fn matches(&self, expected: &Self) -> bool {
        (expected.nullable || !self.nullable) && self.heap.matches(&expected.heap)
    }
}

impl HeapType<DefinedType> {
    pub fn matches(&self, expected: &Self) -> bool {
        if self.hierarchy() != expected.hierarchy() {
            return false;
        }
        match (self, expected) {
            _ if self.is_bottom() => true,
            (_, Self::Func | Self::Extern | Self::Any | Self::Exn) => true,
            (actual, Self::Eq) => *actual != Self::Any,
            (Self::ConcreteStruct(_), Self::Struct) | (Self::ConcreteArray(_), Self::Array) => true,
            _ => match (self.concrete(), expected.concrete()) {
                (Some(actual), Some(expected)) => actual.is_subtype_of(expected),
                _ => self == expected,
            },
        }
    }
}

impl FieldType<DefinedType> {
    pub fn matches(&self, expected: &Self) -> bool {
        match (&self.storage, &expected.storage) {
            (StorageType::Val(actual), StorageType::Val(value)) if !self.mutable && !expected.mutable => {
                actual.matches(value)
            }
            _ => self == expected,
        }
    }
}

impl SubType<DefinedType> {
    /// Whether this definition may name `supertype` as its supertype.
    pub fn may_extend(&self, supertype: &DefinedType) -> bool {
        let above = supertype.shape().map(&mut |mention| supertype.resolve(mention));
        let all_match = |actual: &[ValType<DefinedType>], expected: &[ValType<DefinedType>]| {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| a.matches(e))
        };
        !above.is_final
            && match (&self.composite, &above.composite) {
                (CompositeType::Func(below), CompositeType::Func(above)) => {
                    all_match(&above.params, &below.params) && all_match(&below.results, &above.results)
                }
                (CompositeType::Struct(below), CompositeType::Struct(above)) => {
                    below.len() >= above.len() && below.iter().zip(above).all(|(b, a)| b.matches(a))
                }
                (CompositeType::Array(below), CompositeType::Array(above)) => below.matches(above),
                _ => false,
            }
    }
}

impl Limits {
    fn matches(&self, expected: &Self) -> bool {
        self.minimum >= expected.minimum
            && expected.maximum.is_none_or(|most| self.maximum.is_some_and(|maximum| maximum <= most))
    }
}

impl ExternType {
    pub fn matches(&self, expected: &Self) -> bool {
        match (self, expected) {
            (Self::Func(actual), Self::Func(expected)) => actual.is_subtype_of(expected),
            (Self::Table(actual), Self::Table(expected)) => {
                (&actual.element, actual.is_64) == (&expected.element, expected.is_64)
                    && actual.limits.matches(&expected.limits)
            }
            (Self::Memory(actual), Self::Memory(expected)) => {
                (actual.is_64, actual.shared, actual.page_size_log2)
                    == (expected.is_64, expected.shared, expected.page_size_log2)
                    && actual.limits.matches(&expected.limits)
            }
            (Self::Global(actual), Self::Global(expected)) if !actual.mutable && !expected.mutable => {
                actual.content.matches(&expected.content)
            }
            _ => self == expected,
        }
    }
}
