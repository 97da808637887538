//! The constructor `Proxy`. What a proxy does is in [`crate::object`].

use crate::prelude::*;
use seaglass_heap::Ref;

pub fn install(vm: &mut Machine) {
    let constructor = vm.new_bare_constructor("Proxy", 2, construct, Intrinsic::FunctionPrototype.object());
    vm.define_builtins(constructor, "Proxy", &[Builtin::method("revocable", 2, revocable)]);
    vm.define_global("Proxy", constructor.into());
}

fn new_proxy(vm: &Machine, call: &Call) -> Result<Object> {
    let parts @ [target, handler] = [call.argument(0), call.argument(1)];
    if !target.is_object() || !handler.is_object() {
        return Err(vm.type_error("Cannot create proxy with a non-object as target or handler"));
    }
    if vm.is_callable(target) {
        return Ok(vm.new_native_of(
            Kind::CallableProxy,
            vm.is_constructor(target),
            Machine::proxy_call,
            &parts,
        ));
    }
    let proxy = vm.hold(vm.space.new_object(vm.space.root_class(Kind::Proxy, Ref::NULL, 0, Some(0))));
    (0..).zip(parts).for_each(|(index, part)| vm.set_field(proxy, index, part));
    Ok(proxy)
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    if call.new_target.is_undefined() {
        return Err(vm.type_error("Constructor Proxy requires 'new'"));
    }
    new_proxy(vm, call).map(Value::from)
}

fn revocable(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (proxy, pair) = (new_proxy(vm, call)?.into(), vm.new_object());
    for (name, value) in [("proxy", proxy), ("revoke", vm.new_native("", 0, revoke, &[proxy]).into())] {
        vm.define_value(pair, vm.key(name), value, Attributes::ALL);
    }
    Ok(pair.into())
}

fn revoke(vm: &mut Machine, call: &Call) -> Result<Value> {
    let proxy = vm.capture(call.function, 0).as_object().expect("it has captured its proxy");
    let clear = if vm.kind(proxy) == Kind::Proxy { Machine::set_field } else { Machine::set_capture };
    (0..2).for_each(|index| clear(vm, proxy, index, Value::NULL));
    Ok(Value::UNDEFINED)
}
