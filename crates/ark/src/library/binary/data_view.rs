//! `DataView`.

use std::ops::Range;

use super::{as_buffer, byte_length, load, store, this_view};
use crate::library::arguments::{self, incompatible};
use crate::prelude::*;

macro_rules! methods {
    ($($scalar:ident)*) => {
        &[
            Builtin::getter("buffer", |vm, call| Ok(this_view(vm, call, Kind::DataView)?.buffer.into())),
            Builtin::getter("byteLength", |vm, call| byte_length(vm, call, Kind::DataView)),
            Builtin::getter("byteOffset", |vm, call| Ok(this_view(vm, call, Kind::DataView)?.byte_offset.into())),
            $(
                Builtin::method(concat!("get", stringify!($scalar)), 1, |vm, call| get(vm, call, Scalar::$scalar)),
                Builtin::method(concat!("set", stringify!($scalar)), 2, |vm, call| set(vm, call, Scalar::$scalar)),
            )*
        ]
    };
}

const METHODS: &[Builtin] = methods!(Int8 Uint8 Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64);

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::DataViewPrototype.object();
    vm.define_constructor("DataView", 1, construct, prototype);
    vm.define_builtins(prototype, "DataView.prototype", METHODS);
    vm.define_tag(prototype, "DataView");
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::require_new(vm, call, "DataView")?;
    let buffer = as_buffer(vm, call.argument(0))
        .ok_or_else(|| incompatible(vm, call.argument(0), "an ArrayBuffer"))?;
    let offset = vm.to_index(call.argument(1))? as usize;
    let Some(room) = vm.view_bytes(buffer).len().checked_sub(offset) else {
        return Err(vm.range_error(format!("Start offset {offset} is outside the bounds of the buffer")));
    };
    let length = if call.argument(2).is_undefined() { room } else { vm.to_index(call.argument(2))? as usize };
    if length > room {
        return Err(vm.range_error(format!("Invalid DataView length {length}")));
    }
    let prototype = vm.prototype_for(call.new_target, Intrinsic::DataViewPrototype)?;
    Ok(vm.new_view(Kind::DataView, Scalar::Uint8, prototype, buffer, offset, length).into())
}

#[inline]
fn bounds(vm: &Machine, view: Object, offset: u64, scalar: Scalar) -> Result<Range<usize>> {
    let range = offset as usize..offset as usize + scalar.size();
    if range.end > vm.view_bytes(view).len() {
        return Err(vm.range_error("Offset is outside the bounds of the DataView"));
    }
    Ok(range)
}

/// Reverses the bytes of a scalar unless the order that is asked for is little-endian.
#[inline]
fn in_order(vm: &Machine, bits: u64, scalar: Scalar, is_little_endian: Value) -> u64 {
    if vm.to_boolean(is_little_endian) { bits } else { bits.swap_bytes() >> (64 - 8 * scalar.size()) }
}

fn get(vm: &mut Machine, call: &Call, scalar: Scalar) -> Result<Value> {
    let (view, offset) = (arguments::receiver(vm, call, Kind::DataView)?, vm.to_index(call.argument(0))?);
    let bits = load(&vm.view_bytes(view)[bounds(vm, view, offset, scalar)?]);
    Ok(vm.decode_scalar(scalar, in_order(vm, bits, scalar, call.argument(1))))
}

fn set(vm: &mut Machine, call: &Call, scalar: Scalar) -> Result<Value> {
    let (view, offset) = (arguments::receiver(vm, call, Kind::DataView)?, vm.to_index(call.argument(0))?);
    let bits = vm.encode_scalar(scalar, call.argument(1))?;
    let (bits, range) = (in_order(vm, bits, scalar, call.argument(2)), bounds(vm, view, offset, scalar)?);
    store(&mut vm.view_bytes_mut(view)[range], bits);
    Ok(Value::UNDEFINED)
}
