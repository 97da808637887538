//! Iterators over arrays, typed arrays and whatever else has a length.

use super::Sequence;
use crate::layout::array_iterator::{INDEX, MODE, TARGET};
use crate::library::iterator::{self, Mode};
use crate::library::{arguments, binary};
use crate::prelude::*;

pub fn install(vm: &mut Machine) {
    const METHODS: &[Builtin] = &[Builtin::method("next", 0, next)];
    iterator::define_prototype(vm, Intrinsic::ArrayIteratorPrototype, "Array Iterator", METHODS);
    let next = vm.peek(Intrinsic::ArrayIteratorPrototype.object(), vm.names.next).and_then(Value::as_object);
    vm.set_intrinsic(Intrinsic::ArrayIteratorNext, next.expect("it is defined"));
}

pub fn start(vm: &mut Machine, call: &Call, typed: bool, mode: Mode) -> Result<Value> {
    let target = if typed { binary::typed_sequence(vm, call.this)?.object } else { vm.to_object(call.this)? };
    let fields = [target.into(), 0.into(), mode.to_field()];
    Ok(iterator::new(vm, Kind::ArrayIterator, Intrinsic::ArrayIteratorPrototype, &fields).into())
}

fn next(vm: &mut Machine, call: &Call) -> Result<Value> {
    let this = arguments::receiver(vm, call, Kind::ArrayIterator)?;
    let target = vm.field(this, TARGET);
    let index = arguments::count_field(vm, this, INDEX);
    let items = match target.as_object().map(|target| vm.kind(target)) {
        None => return iterator::result(vm, None),
        Some(Kind::TypedArray) => binary::typed_sequence(vm, target)?,
        Some(_) => Sequence::of(vm, target)?,
    };
    if index >= items.length {
        vm.set_field(this, TARGET, Value::UNDEFINED);
        return iterator::result(vm, None);
    }
    vm.set_field(this, INDEX, (index + 1).into());
    let mode = Mode::from_field(vm.field(this, MODE));
    let element = if mode == Mode::Keys { Value::UNDEFINED } else { items.get(vm, index)? };
    let item = mode.select(vm, index.into(), element);
    iterator::result(vm, Some(item))
}
