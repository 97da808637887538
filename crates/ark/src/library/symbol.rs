//! `Symbol`.

use super::arguments::{self, incompatible};
use super::define_constant;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("for", 1, |vm, call| {
        let name = vm.to_string(call.argument(0))?;
        Ok(vm.symbol_for(name).into())
    }),
    Builtin::method("keyFor", 1, |vm, call| {
        let symbol = symbol(vm, call.argument(0))?;
        Ok(vm.symbol_key_for(symbol).map_or(Value::UNDEFINED, Value::from))
    }),
];

const METHODS: &[Builtin] = &[
    Builtin::method("toString", 0, |vm, call| {
        let symbol = this_symbol(vm, call)?;
        descriptive_text(vm, symbol).map(Value::from)
    }),
    Builtin::method("valueOf", 0, value_of),
    Builtin::getter("description", |vm, call| {
        let symbol = this_symbol(vm, call)?;
        Ok(vm.symbol_description(symbol).map_or(Value::UNDEFINED, Value::from))
    }),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::SymbolPrototype.object();
    let constructor = vm.define_constructor("Symbol", 0, construct, prototype);
    vm.set_intrinsic(Intrinsic::Symbol, constructor);
    vm.define_builtins(constructor, "Symbol", FUNCTIONS);
    vm.define_builtins(prototype, "Symbol.prototype", METHODS);
    vm.define_tag(prototype, "Symbol");
    define_to_primitive(vm, prototype, value_of);
    for (description, key) in vm.symbols.all() {
        define_constant(vm, constructor, description.trim_start_matches("Symbol."), vm.key_value(key));
    }
}

/// Unlike other methods, these are not writable.
pub fn define_to_primitive(vm: &mut Machine, prototype: Object, native: Native) {
    let method = vm.new_native("[Symbol.toPrimitive]", 1, native, &[]);
    vm.define_value(prototype, vm.symbols.to_primitive, method.into(), Attributes::CONFIGURABLE);
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !call.new_target.is_undefined() {
        return Err(vm.type_error("Symbol is not a constructor"));
    }
    let description = call.argument(0);
    let description = if description.is_undefined() { None } else { Some(vm.to_string(description)?) };
    Ok(vm.new_symbol(description).into())
}

fn symbol(vm: &mut Machine, value: Value) -> Result<Symbol> {
    value.as_symbol().ok_or_else(|| incompatible(vm, value, "a symbol"))
}

fn this_symbol(vm: &mut Machine, call: &Call) -> Result<Symbol> {
    let value = arguments::unwrapped(vm, call, Kind::SymbolObject);
    symbol(vm, value)
}

fn value_of(vm: &mut Machine, call: &Call) -> Result<Value> {
    this_symbol(vm, call).map(Value::from)
}

/// `Symbol(description)`
pub fn descriptive_text(vm: &mut Machine, symbol: Symbol) -> Result<Str> {
    let mut text = TextBuilder::new();
    text.push_str("Symbol(");
    if let Some(description) = vm.symbol_description(symbol) {
        text.push_text(vm.text(description));
    }
    text.push_str(")");
    text.finish(vm)
}
