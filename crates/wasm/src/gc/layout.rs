//! Where the fields of structs and exceptions are. The translator, the runtime and the collector all go by this.
//!
//! The descriptors of a store form one hierarchy, so a cast to an abstract type is a cast like any other:
//!
//! ```text
//! depth 0:  ANY_STRUCT     ANY_ARRAY     HOST     one for each tag
//! depth 1:  the struct and array types that have no supertype
//! ```

use crate::types::{StorageType, ValType};
use seaglass_heap::Descriptor;
use seaglass_heap::layout::{OBJECT_ALIGNMENT, STRUCT_FIELDS, early_descriptor};

pub use seaglass_heap::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, HOST};

pub const ANY_STRUCT: Descriptor = early_descriptor(0);
pub const ANY_ARRAY: Descriptor = early_descriptor(1);

/// The depth of the descriptor of a struct or array type with so many supertypes.
pub const fn descriptor_depth(supertypes: u32) -> u32 {
    supertypes + 1
}

/// How a field or an element is kept.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    V128,
    /// The address of a record, which the collector ignores.
    Function,
    Reference,
}

impl Storage {
    pub fn of<I>(ty: &StorageType<I>) -> Storage {
        match ty {
            StorageType::I8 => Storage::I8,
            StorageType::I16 => Storage::I16,
            StorageType::Val(value) => Storage::of_value(value),
        }
    }

    pub fn of_value<I>(ty: &ValType<I>) -> Storage {
        match ty {
            ValType::I32 => Storage::I32,
            ValType::I64 => Storage::I64,
            ValType::F32 => Storage::F32,
            ValType::F64 => Storage::F64,
            ValType::V128 => Storage::V128,
            ValType::Ref(reference) if reference.is_func() => Storage::Function,
            ValType::Ref(_) => Storage::Reference,
        }
    }

    pub fn size(self) -> u32 {
        match self {
            Storage::I8 => 1,
            Storage::I16 => 2,
            Storage::I32 | Storage::F32 | Storage::Reference => 4,
            Storage::I64 | Storage::F64 | Storage::Function => 8,
            Storage::V128 => 16,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Field {
    /// From the start of the object.
    pub offset: u32,
    pub storage: Storage,
}

/// The layout of a struct, or of an exception's payload.
#[derive(Clone, Debug)]
pub struct StructLayout {
    pub fields: Box<[Field]>,
    /// With the header, and rounded up to the alignment of objects.
    pub size: u32,
}

impl StructLayout {
    /// Each field takes the first gap that fits, so a field's place depends only on the fields before it,
    /// and a subtype's layout extends its supertype's.
    pub fn new(storages: impl IntoIterator<Item = Storage>) -> StructLayout {
        // There is at most one gap each of 1, 2 and 4 bytes, since a larger one is split only when needed.
        let mut gaps = [None, None, Some(STRUCT_FIELDS)];
        let mut size = OBJECT_ALIGNMENT;
        let place = |storage: Storage| {
            let wanted = storage.size().ilog2() as usize;
            let gap = (wanted..gaps.len()).find_map(|log2| Some((gaps[log2].take()?, log2)));
            let (offset, taken) = gap.unwrap_or_else(|| {
                let start = size;
                size += storage.size().max(OBJECT_ALIGNMENT);
                (start, gaps.len())
            });
            (wanted..taken).for_each(|log2| gaps[log2] = Some(offset + (1 << log2)));
            Field { offset, storage }
        };
        StructLayout { fields: storages.into_iter().map(place).collect(), size }
    }
}

#[cfg(test)]
mod tests {
    use super::Storage::*;
    use super::*;

    #[test]
    fn small_fields_fill_gaps() {
        let layout = StructLayout::new([F64, I8, Reference, I16, I8, V128, I32]);
        assert_eq!(
            layout.fields.iter().map(|field| field.offset).collect::<Vec<_>>(),
            [8, 4, 16, 6, 5, 24, 20]
        );
        assert_eq!(layout.size, 40);
    }

    #[test]
    fn every_short_struct_is_aligned_dense_and_extends_its_prefix() {
        for number in 0..5usize.pow(6) {
            let storages =
                [0, 1, 2, 3, 4, 5].map(|digit| [I8, I16, I32, I64, V128][number / 5usize.pow(digit) % 5]);
            let layout = StructLayout::new(storages);
            assert_eq!(*StructLayout::new(storages[..5].iter().copied()).fields, layout.fields[..5]);
            let mut taken = (1u128 << STRUCT_FIELDS) - 1;
            for Field { offset, storage } in layout.fields {
                let bytes = ((1 << storage.size()) - 1) << offset;
                assert!(
                    taken & bytes == 0 && offset % storage.size().min(OBJECT_ALIGNMENT) == 0,
                    "{storages:?}"
                );
                taken |= bytes;
            }
            assert_eq!(taken >> layout.size, 0);
            assert_eq!(layout.size, taken.count_ones().next_multiple_of(OBJECT_ALIGNMENT), "{storages:?}");
        }
    }
}
