//! Function objects, `Function` and its prototype, and bound functions.

use crate::decode::{FunctionKind, MethodId};
use crate::layout::bound::{ARGUMENTS, NAME as BOUND, TARGET, THIS};
use crate::layout::class::{CONSTRUCTOR, HAS_PROTOTYPE, LAZY};
use crate::layout::{function, object};
use crate::prelude::*;
use seaglass_heap::Ref;

const METHODS: &[Builtin] = &[
    Builtin::method("apply", 2, apply),
    Builtin::method("bind", 1, bind),
    Builtin::method("call", 1, |vm, call| vm.call(call.this, call.argument(0), call.rest(1))),
    Builtin::method("toString", 0, to_string),
    Builtin::method("[Symbol.hasInstance]", 1, |vm, call| {
        vm.ordinary_has_instance(call.this, call.argument(0)).map(Value::from)
    }),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::FunctionPrototype.object();
    vm.set_intrinsic(Intrinsic::Function, vm.define_constructor("Function", 1, refuse_source, prototype));
    vm.define_builtins(prototype, "Function.prototype", METHODS);
    let has_instance =
        vm.peek(prototype, vm.symbols.has_instance).and_then(Value::as_object).expect("it is defined");
    vm.define_value(prototype, vm.symbols.has_instance, has_instance.into(), Attributes::NONE);
    vm.set_intrinsic(Intrinsic::HasInstance, has_instance);

    let refuse: Native =
        |vm, _| Err(vm.type_error("'caller', 'callee' and 'arguments' may not be accessed in strict code"));
    let refuse = vm.new_native("", 0, refuse, &[]);
    vm.set_integrity(refuse, Integrity::Frozen).expect("a function does not refuse to be frozen");
    let refuse = refuse.into();
    vm.set_cell_value(vm.poison, vm.raw(vm.list_of(&[refuse, refuse]).into()));
    for key in [vm.names.arguments, vm.names.caller] {
        vm.define_accessor(prototype, key, refuse, refuse, Attributes::CONFIGURABLE);
    }

    use Intrinsic::*;
    for (name, prototype, of_instances) in [
        ("AsyncFunction", AsyncFunctionPrototype, None),
        ("GeneratorFunction", GeneratorFunctionPrototype, Some(GeneratorPrototype)),
        ("AsyncGeneratorFunction", AsyncGeneratorFunctionPrototype, Some(AsyncGeneratorPrototype)),
    ] {
        let prototype = prototype.object();
        let constructor = vm.new_constructor(name, 1, refuse_source, prototype, Function.object());
        vm.define_value(prototype, vm.names.constructor, constructor.into(), Attributes::CONFIGURABLE);
        vm.define_tag(prototype, name);
        if let Some(of_instances) = of_instances.map(Intrinsic::object) {
            vm.define_value(prototype, vm.names.prototype, of_instances.into(), Attributes::CONFIGURABLE);
            vm.define_value(of_instances, vm.names.constructor, prototype.into(), Attributes::CONFIGURABLE);
        }
    }
}

/// What the constructors of all kinds of function do.
fn refuse_source(vm: &mut Machine, _: &Call) -> Result<Value> {
    let message = "a function cannot be made from source text: only compiled bytecode runs";
    Err(vm.throw_error(Intrinsic::EvalErrorPrototype, message))
}

fn apply(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (function, list) = (vm.callable(call.this)?, call.argument(1));
    let arguments = if list.is_nullish() { Vec::new() } else { vm.list_from_array_like(list)? };
    vm.call(function, call.argument(0), &arguments)
}

fn bind(vm: &mut Machine, call: &Call) -> Result<Value> {
    let target = vm.callable(call.this)?;
    let prototype = vm.prototype_of(target)?;
    let flags = if vm.is_constructor(call.this) { CONSTRUCTOR } else { 0 };
    let class = vm.space.root_class(Kind::Function, vm.watch(prototype), flags, Some(0));
    let captures = [call.this, call.argument(0), vm.list_of(call.rest(1)).into()];
    let bound = vm.shared_native(class, BOUND, 0, call_bound, &captures);

    let length = if vm.has_own(target, vm.names.length)? {
        vm.get(target, vm.names.length)?
    } else {
        Value::UNDEFINED
    };
    let length = (length.as_number().unwrap_or(0.0).trunc() - call.rest(1).len() as f64).max(0.0) + 0.0;
    vm.define_value(bound, vm.names.length, length.into(), Attributes::CONFIGURABLE);
    let name = vm.get(target, vm.names.name)?.as_string().unwrap_or_else(|| vm.empty_string());
    vm.define_value(
        bound,
        vm.names.name,
        vm.concat(vm.string(BOUND), name)?.into(),
        Attributes::CONFIGURABLE,
    );
    Ok(bound.into())
}

fn call_bound(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (target, bound) = (vm.capture(call.function, TARGET), vm.capture(call.function, ARGUMENTS));
    let bound = vm.list_elements(bound.as_list().expect("it has captured a list"));
    let arguments: smallvec::SmallVec<[Value; 8]> =
        bound.iter().map(|&argument| vm.handle(argument)).chain(call.arguments.iter().copied()).collect();
    match call.new_target {
        none if none.is_undefined() => vm.call(target, vm.capture(call.function, THIS), &arguments),
        own if vm.same(own, call.function) => vm.construct(target, &arguments).map(Value::from),
        other => vm.construct_with(target, &arguments, other).map(Value::from),
    }
}

/// A file has no source text, so every function looks like one of the host's.
fn to_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let name = vm.function_name(vm.callable(call.this)?);
    Ok(vm.string(&format!("function {name}() {{ [native code] }}")).into())
}

impl Machine {
    #[inline]
    pub(crate) fn new_function(
        &self,
        class: Class,
        code: *const u8,
        method: u32,
        environment: Ref,
    ) -> Object {
        let cell = self.space.allocate(self.space.descriptors.function, function::SIZE);
        self.space.set_class(cell, class);
        self.space.initialize_reference(cell, object::ELEMENTS, self.space.empty_elements);
        self.space.set_double_word(cell, function::CODE, code as u64);
        self.space.set_word(cell, function::METHOD, method);
        self.space.initialize_reference(cell, function::ENVIRONMENT, environment);
        self.hold(cell)
    }

    pub(crate) fn bound_target(&self, function: Object) -> Option<Value> {
        self.is_native_named(function, BOUND).then(|| self.capture(function, TARGET))
    }

    /// The name that a function has for messages.
    pub(crate) fn function_name(&self, function: Object) -> String {
        let name = self.peek(function, self.names.name).and_then(Value::as_string);
        name.map(|name| self.to_rust(name)).unwrap_or_default()
    }

    /// Gives a function that is [lazy](LAZY) the properties that it starts with.
    #[inline]
    pub(crate) fn materialize(&self, object: Ref) {
        if self.space.has_flag(self.space.class_of(object), LAZY) {
            self.materialize_function(self.hold(object));
        }
    }

    fn materialize_function(&self, function: Object) {
        let (cell, class) = (self.cell(function), self.class_of(function));
        let method = self.space.word(cell, function::METHOD);
        let (name, length) = match self.native_signature(method) {
            Some((name, length)) => (self.string(&name), length),
            None => (
                self.literal_string(self.file.function_name(MethodId(method))),
                self.declared_length(MethodId(method)),
            ),
        };
        self.space.change_form(cell, None, 0, LAZY | HAS_PROTOTYPE);
        self.space.add_property(
            cell,
            self.names.length.name(),
            Tagged::int(length as i32),
            Attributes::CONFIGURABLE,
        );
        self.space.add_property(
            cell,
            self.names.name.name(),
            self.raw(name.into()),
            Attributes::CONFIGURABLE,
        );
        if self.space.has_flag(class, HAS_PROTOTYPE) {
            let prototype = match self.file.method(MethodId(method)).kind {
                FunctionKind::Generator => self.new_object_with(Some(Intrinsic::GeneratorPrototype.object())),
                FunctionKind::AsyncGenerator => {
                    self.new_object_with(Some(Intrinsic::AsyncGeneratorPrototype.object()))
                }
                _ => {
                    let prototype = self.new_object();
                    self.define_value(prototype, self.names.constructor, function.into(), Attributes::HIDDEN);
                    prototype
                }
            };
            self.space.add_property(
                cell,
                self.names.prototype.name(),
                self.raw(prototype.into()),
                Attributes::WRITABLE,
            );
        }
    }
}
