//! Indexed access to anything with a length. Each access looks anew for a dense array, since guest code
//! between two of them may have changed it.

use std::ops::Range;

use crate::library::arguments::{MAX_SAFE_INTEGER, incompatible};
use crate::library::binary;
use crate::prelude::*;

/// An object, and its length when a method began.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub object: Object,
    pub length: u64,
}

impl Sequence {
    #[inline]
    pub fn of(vm: &mut Machine, value: Value) -> Result<Sequence> {
        let object = vm.to_object(value)?;
        let length = if vm.kind(object) == Kind::Array {
            vm.array_length(object).into()
        } else {
            vm.length_of(object)?
        };
        Ok(Sequence { object, length })
    }

    /// The receiver of a method of typed arrays, or else of arrays.
    pub fn receiver(vm: &mut Machine, call: &Call, typed: bool) -> Result<Sequence> {
        if typed { binary::typed_sequence(vm, call.this) } else { Sequence::of(vm, call.this) }
    }

    /// The length, if the object is a dense array and still has that length.
    #[inline]
    pub fn dense(self, vm: &mut Machine) -> Option<u32> {
        vm.dense_length(self.object).filter(|&length| u64::from(length) == self.length)
    }

    #[inline]
    pub fn get(self, vm: &mut Machine, index: u64) -> Result<Value> {
        match vm.own_dense_element(self.object, index) {
            Some(element) => Ok(element),
            None => vm.get_index(self.object, index),
        }
    }

    /// An element, unless there is a hole.
    #[inline]
    pub fn element(self, vm: &mut Machine, index: u64) -> Result<Option<Value>> {
        if let Some(element) = vm.own_dense_element(self.object, index) {
            return Ok(Some(element));
        } else if vm.dense_length(self.object).is_some() {
            return Ok(None);
        }
        let key = vm.index_key(index);
        if vm.has(self.object, key)? { vm.get(self.object, key).map(Some) } else { Ok(None) }
    }

    /// Sets an element, or makes a hole.
    pub fn put(self, vm: &mut Machine, index: u64, element: Option<Value>) -> Result<()> {
        match element {
            Some(element) => vm.set_index(self.object, index, element),
            None => {
                let key = vm.index_key(index);
                vm.delete(self.object, key)
            }
        }
    }

    /// Visits the elements within `range`, each in a scope, and skips the holes.
    pub fn each(
        self,
        vm: &mut Machine,
        range: Range<u64>,
        mut visit: impl FnMut(&mut Machine, u64, Value) -> Result<()>,
    ) -> Result<()> {
        for index in range {
            vm.scope(|vm| self.element(vm, index)?.map_or(Ok(()), |element| visit(vm, index, element)))?;
        }
        Ok(())
    }

    /// Calls the function that a method was given, with the `this` that follows it.
    #[inline]
    pub fn call_back(self, vm: &mut Machine, call: &Call, index: u64, element: Value) -> Result<Value> {
        vm.call(call.argument(0), call.argument(1), &[element, index.into(), self.object.into()])
    }

    /// The specification's `ArraySpeciesCreate`.
    pub fn species(self, vm: &mut Machine, length: u64) -> Result<Object> {
        match self.species_constructor(vm)? {
            Some(constructor) => vm.construct(constructor, &[length.into()]),
            None => new_array(vm, length),
        }
    }

    /// The constructor of the results of methods, unless that is `Array`.
    fn species_constructor(self, vm: &mut Machine) -> Result<Option<Value>> {
        if is_plain_array(vm, self.object) || !vm.is_array(self.object.into())? {
            return Ok(None);
        }
        let mut constructor = vm.get(self.object, vm.names.constructor)?;
        if let Some(object) = constructor.as_object() {
            constructor = vm.get(object, vm.symbols.species)?;
            if constructor.is_null() {
                return Ok(None);
            }
        }
        match constructor {
            _ if constructor.is_undefined() => Ok(None),
            _ if vm.is_constructor(constructor) => Ok(Some(constructor)),
            _ => Err(incompatible(vm, constructor, "a constructor")),
        }
    }

    /// Copies the elements within `range`, but not the holes, to `result` from `at` on.
    pub fn copy_to(self, vm: &mut Machine, range: Range<u64>, result: Object, at: u64) -> Result<()> {
        let count = range.end - range.start;
        let is_dense = vm.dense_length(self.object).is_some_and(|length| range.end <= length.into())
            || vm.has_listed_elements(self.object, range.clone());
        // A hole must not replace an element that the constructor of a species has put there.
        if is_dense
            && let Ok(end) = u32::try_from(at + count)
            && let Some(length) = vm.dense_length(result).filter(|&length| at <= length.into())
            && vm.dense_elements(result)[at as usize..length as usize].iter().all(|element| element.is_hole())
        {
            vm.dense_resize(result, end.max(length));
            vm.dense_copy(result, at as u32, self.object, range.start as u32, count as u32);
            return Ok(());
        }
        self.each(vm, range.clone(), |vm, index, element| {
            create(vm, result, at + index - range.start, element)
        })
    }
}

fn is_plain_array(vm: &mut Machine, object: Object) -> bool {
    let prototype = Intrinsic::ArrayPrototype.object();
    vm.kind(object) == Kind::Array
        && !vm.has_own_names(object)
        && vm.plain_prototype(object).is_some_and(|actual| vm.same(actual, prototype))
        && vm.is_pristine(prototype)
        && vm.is_pristine(Intrinsic::Array.object())
}

pub fn invalid_length(vm: &mut Machine) -> Thrown {
    vm.range_error("Invalid array length")
}

pub fn new_array(vm: &mut Machine, length: u64) -> Result<Object> {
    let length = u32::try_from(length).map_err(|_| invalid_length(vm))?;
    Ok(vm.new_array_of_length(length))
}

pub fn check_length(vm: &mut Machine, length: u64) -> Result<u64> {
    if length <= MAX_SAFE_INTEGER {
        Ok(length)
    } else {
        Err(vm.type_error("The length would exceed 2**53 - 1"))
    }
}

/// Defines an element, whatever the prototypes say.
#[inline]
pub fn create(vm: &mut Machine, object: Object, index: u64, element: Value) -> Result<()> {
    match vm.dense_length(object).map(u64::from) {
        Some(length) if index < length => vm.dense_set(object, index as u32, element),
        Some(length) if index == length => vm.dense_push(object, element),
        _ => {
            let key = vm.index_key(index);
            vm.create_data_property(object, key, element)?;
        }
    }
    Ok(())
}

/// Sets the length of `object`, and gives the object.
pub fn finish(vm: &mut Machine, object: Object, length: u64) -> Result<Value> {
    if vm.dense_length(object).map(u64::from) != Some(length) {
        vm.set(object, vm.names.length, length.into())?;
    }
    Ok(object.into())
}
