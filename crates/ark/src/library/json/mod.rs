//! `JSON`.

mod parse;
mod stringify;

pub use stringify::text_of;

use crate::prelude::*;

const FUNCTIONS: &[Builtin] =
    &[Builtin::method("parse", 2, parse::parse), Builtin::method("stringify", 3, stringify::stringify)];

pub fn install(vm: &mut Machine) {
    let json = vm.define_namespace("JSON");
    vm.define_builtins(json, "JSON", FUNCTIONS);
    vm.define_tag(json, "JSON");
}

/// The object that holds the outermost value for a reviver or a replacer, under the empty key.
fn root_holder(vm: &Machine, value: Value) -> Object {
    let holder = vm.new_object();
    vm.define_value(holder, vm.names.empty, value, Attributes::ALL);
    holder
}
