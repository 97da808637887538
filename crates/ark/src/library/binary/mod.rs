//! Buffers of bytes and the views of them. A buffer has a fixed length, and is never detached.

mod atomics;
mod buffer;
mod data_view;
mod numbers;
mod typed_array;
mod typed_methods;

pub use numbers::position;

use super::arguments;
use super::array::Sequence;
use crate::prelude::*;

pub fn install(vm: &mut Machine) {
    buffer::install(vm);
    typed_array::install(vm);
    data_view::install(vm);
    atomics::install(vm);
}

/// A typed array, or a `TypeError`.
pub fn typed_sequence(vm: &Machine, value: Value) -> Result<Sequence> {
    let object = vm
        .of_kind(value, Kind::TypedArray)
        .ok_or_else(|| arguments::incompatible(vm, value, "a typed array"))?;
    Ok(Sequence { object, length: vm.view(object).length as u64 })
}

fn as_buffer(vm: &Machine, value: Value) -> Option<Object> {
    vm.of_kind(value, Kind::ArrayBuffer).or_else(|| vm.of_kind(value, Kind::SharedArrayBuffer))
}

fn byte_length(vm: &Machine, call: &Call, kind: Kind) -> Result<Value> {
    Ok(vm.view_bytes(arguments::receiver(vm, call, kind)?).len().into())
}

fn this_view(vm: &Machine, call: &Call, kind: Kind) -> Result<View> {
    Ok(vm.view(arguments::receiver(vm, call, kind)?))
}

/// The bits of up to eight bytes, of which the first is the least significant.
#[inline]
fn load(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

#[inline]
fn store(bytes: &mut [u8], bits: u64) {
    bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(place, byte)| *place = byte);
}

/// Copies bytes between two views, which may overlap.
fn copy_bytes(vm: &mut Machine, to: Object, at: usize, from: Object, range: std::ops::Range<usize>) {
    assert!(range.end <= vm.view_bytes(from).len() && at + range.len() <= vm.view_bytes(to).len());
    let [(to, to_start, _), (from, from_start, _)] = [to, from].map(|view| vm.view_extent(vm.cell(view)));
    vm.space.copy_bytes(to, to_start + at as u32, from, from_start + range.start as u32, range.len() as u32);
}
