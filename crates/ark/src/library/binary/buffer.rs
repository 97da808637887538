//! `ArrayBuffer` and `SharedArrayBuffer`. There is one thread, so they differ in name alone.

use super::{byte_length, copy_bytes};
use crate::library::{SPECIES, arguments};
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("isView", 1, |vm, call| {
        Ok([Kind::TypedArray, Kind::DataView]
            .iter()
            .any(|&kind| vm.of_kind(call.argument(0), kind).is_some())
            .into())
    }),
    SPECIES,
];

const METHODS: &[Builtin] = &[
    Builtin::getter("byteLength", |vm, call| byte_length(vm, call, Kind::ArrayBuffer)),
    Builtin::method("slice", 2, |vm, call| slice(vm, call, Kind::ArrayBuffer, Intrinsic::ArrayBuffer)),
];

const SHARED_METHODS: &[Builtin] = &[
    Builtin::getter("byteLength", |vm, call| byte_length(vm, call, Kind::SharedArrayBuffer)),
    Builtin::method("slice", 2, |vm, call| {
        slice(vm, call, Kind::SharedArrayBuffer, Intrinsic::SharedArrayBuffer)
    }),
];

pub fn install(vm: &mut Machine) {
    let define = |name, construct, intrinsic, prototype: Intrinsic, functions, methods| {
        let constructor = vm.define_constructor(name, 1, construct, prototype.object());
        vm.set_intrinsic(intrinsic, constructor);
        vm.define_builtins(constructor, name, functions);
        vm.define_builtins(prototype.object(), name, methods);
        vm.define_tag(prototype.object(), name);
    };
    let own: Native = |vm, call| construct(vm, call, Kind::ArrayBuffer, Intrinsic::ArrayBufferPrototype);
    let shared: Native =
        |vm, call| construct(vm, call, Kind::SharedArrayBuffer, Intrinsic::SharedArrayBufferPrototype);
    define("ArrayBuffer", own, Intrinsic::ArrayBuffer, Intrinsic::ArrayBufferPrototype, FUNCTIONS, METHODS);
    let prototype = Intrinsic::SharedArrayBufferPrototype;
    define("SharedArrayBuffer", shared, Intrinsic::SharedArrayBuffer, prototype, &[SPECIES], SHARED_METHODS);
}

fn construct(vm: &mut Machine, call: &Call, kind: Kind, prototype: Intrinsic) -> Result<Value> {
    arguments::require_new(vm, call, format_args!("{kind:?}"))?;
    let length = vm.to_index(call.argument(0))?;
    if !arguments::option(vm, call.argument(1), "maxByteLength")?.is_undefined() {
        return Err(vm.type_error("Resizable buffers (maxByteLength) are not supported"));
    }
    let prototype = vm.prototype_for(call.new_target, prototype)?;
    vm.new_buffer_of_kind(kind, prototype, length as usize).map(Value::from)
}

fn slice(vm: &mut Machine, call: &Call, kind: Kind, default: Intrinsic) -> Result<Value> {
    let buffer = arguments::receiver(vm, call, kind)?;
    let range = arguments::span(vm, call, 0, vm.view_bytes(buffer).len() as u64)?;
    let range = range.start as usize..range.end as usize;
    let constructor = vm.species_constructor(buffer, default.object())?;
    let result = vm.construct(constructor, &[range.len().into()])?;
    if vm.kind(result) != kind || vm.same(result, buffer) || vm.view_bytes(result).len() < range.len() {
        return Err(vm.type_error("The species of a buffer must make a new buffer that is large enough"));
    }
    copy_bytes(vm, result, 0, buffer, range);
    Ok(result.into())
}
