//! Arrays and their bulk operations. Every range is checked here, in 64 bits, before anything is written.
//! Callers rule out null.

use super::layout::ARRAY_ELEMENTS;
use super::{Collector, Descriptor, Error, Ref, Roots, from_bytes, to_bytes};

/// A range of elements is not within its array.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct OutOfBounds;

impl Collector {
    /// An array whose elements are zero.
    #[inline]
    pub fn new_array(
        &mut self,
        descriptor: Descriptor,
        length: u32,
        roots: &mut dyn Roots,
    ) -> Result<Ref, Error> {
        self.heap_mut()?.allocate_array(descriptor, length, roots)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.objects().length(array)
    }

    /// The offset and size in bytes of a range of elements.
    #[inline]
    fn span(&self, array: Ref, start: u32, count: u32) -> Result<(u32, u32), OutOfBounds> {
        if u64::from(start) + u64::from(count) > self.length(array).into() {
            return Err(OutOfBounds);
        }
        let element_size = self.objects().element_size(array);
        Ok((ARRAY_ELEMENTS + start * element_size, count * element_size))
    }

    /// The little-endian bytes of a range of elements.
    pub fn elements(&self, array: Ref, start: u32, count: u32) -> Result<&[u8], OutOfBounds> {
        let (offset, size) = self.span(array, start, count)?;
        Ok(self.objects().bytes(array, offset, size))
    }

    /// The same, to overwrite. References written there need no further barrier.
    #[inline]
    pub fn elements_mut(&mut self, array: Ref, start: u32, count: u32) -> Result<&mut [u8], OutOfBounds> {
        let (offset, size) = self.span(array, start, count)?;
        Ok(self.objects_mut().bytes_mut(array, offset, size))
    }

    /// A packed element is zero-extended.
    pub fn element(&self, array: Ref, index: u32) -> Result<u128, OutOfBounds> {
        self.elements(array, index, 1).map(from_bytes)
    }

    pub fn set_element(&mut self, array: Ref, index: u32, value: u128) -> Result<(), OutOfBounds> {
        self.elements_mut(array, index, 1).map(|bytes| to_bytes(value, bytes))
    }

    pub fn fill(&mut self, array: Ref, start: u32, count: u32, value: u128) -> Result<(), OutOfBounds> {
        let element_size = self.objects().element_size(array) as usize;
        let mut pattern = value.to_le_bytes();
        (element_size..pattern.len()).for_each(|index| pattern[index] = pattern[index - element_size]);
        let (whole, rest) = self.elements_mut(array, start, count)?.as_chunks_mut();
        whole.fill(pattern);
        rest.copy_from_slice(&pattern[..rest.len()]);
        Ok(())
    }

    /// Copies between arrays with the same kind of element, or within one.
    #[inline]
    pub fn copy(
        &mut self,
        target: Ref,
        to: u32,
        source: Ref,
        from: u32,
        count: u32,
    ) -> Result<(), OutOfBounds> {
        let (to, size) = self.span(target, to, count)?;
        let (from, _) = self.span(source, from, count)?;
        self.objects_mut().copy(target, to, source, from, size);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gc::Config;
    use crate::types::{CompositeType, DefinedType, FieldType, StorageType, SubType, ValType};

    fn new_array(collector: &mut Collector, storage: StorageType<DefinedType>, length: u32) -> Ref {
        let composite = CompositeType::Array(FieldType { storage, mutable: true });
        let ty = DefinedType::new(&SubType { is_final: true, supertype: None, composite });
        let descriptor = collector.descriptor(&ty).unwrap();
        collector.new_array(descriptor, length, &mut Vec::new()).unwrap()
    }

    #[test]
    fn a_fill_writes_its_range_at_every_width() {
        let mut collector = Collector::new(Config::default());
        let value = u128::from_le_bytes(std::array::from_fn(|index| index as u8 + 1));
        let values = [ValType::I32, ValType::F64, ValType::V128].map(StorageType::Val);
        for storage in [StorageType::I8, StorageType::I16].into_iter().chain(values) {
            let truncated = value & u128::MAX >> (128 - 8 * storage.size());
            let array = new_array(&mut collector, storage, 40);
            collector.fill(array, 3, 35, value).unwrap();
            for index in 0..40 {
                assert_eq!(
                    collector.element(array, index),
                    Ok(if (3..38).contains(&index) { truncated } else { 0 })
                );
            }
        }
    }

    #[test]
    fn ranges_do_not_wrap() {
        let mut collector = Collector::new(Config::default());
        let array = new_array(&mut collector, StorageType::Val(ValType::I64), 4);
        assert_eq!(collector.fill(array, 4, 0, 1), Ok(()));
        for (start, count) in [(5, 0), (1, 4), (2, u32::MAX), (u32::MAX, 2), (0, 1 << 29)] {
            assert_eq!(collector.fill(array, start, count, 1), Err(OutOfBounds));
            assert_eq!(collector.copy(array, 0, array, start, count), Err(OutOfBounds));
        }
    }
}
