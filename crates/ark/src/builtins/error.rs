//! Errors, their stacks, and the words that messages use for values.
//!
//! An error records return addresses. They become text only when somebody reads `stack`.

use crate::prelude::*;

use std::fmt::{Display, Write};

/// The field of an error: its stack, or a list of its name, its message and return addresses.
const TRACE: u32 = 0;
const HEADING: usize = 2;
const DEFAULT_FRAMES: usize = 10;
const MAX_FRAMES: usize = 200;
/// The most code units of a string that a message quotes.
const MAX_QUOTED: usize = 100;

macro_rules! error_types {
    ($($name:literal $prototype:ident,)*) => {
        &[$(($name, Intrinsic::$prototype, |vm, call| construct(vm, call, Intrinsic::$prototype)),)*]
    };
}

const TYPES: &[(&str, Intrinsic, Native)] = error_types! {
    "Error" ErrorPrototype,
    "AggregateError" AggregateErrorPrototype,
    "EvalError" EvalErrorPrototype,
    "RangeError" RangeErrorPrototype,
    "ReferenceError" ReferenceErrorPrototype,
    "SyntaxError" SyntaxErrorPrototype,
    "TypeError" TypeErrorPrototype,
    "URIError" UriErrorPrototype,
};

pub fn install(vm: &mut Machine) {
    let mut parent = Intrinsic::FunctionPrototype;
    for &(name, intrinsic, native) in TYPES {
        let (prototype, length) =
            (intrinsic.object(), 1 + u32::from(intrinsic == Intrinsic::AggregateErrorPrototype));
        let constructor = vm.new_constructor(name, length, native, prototype, parent.object());
        vm.define_global(name, constructor.into());
        vm.define_value(prototype, vm.names.name, vm.string(name).into(), Attributes::HIDDEN);
        vm.define_value(prototype, vm.names.message, vm.empty_string().into(), Attributes::HIDDEN);
        if std::mem::replace(&mut parent, Intrinsic::Error) != Intrinsic::Error {
            vm.set_intrinsic(Intrinsic::Error, constructor);
        }
    }
    let error = Intrinsic::Error.object();
    vm.define_builtins(
        Intrinsic::ErrorPrototype.object(),
        "Error.prototype",
        &[Builtin::method("toString", 0, to_string)],
    );
    vm.define_builtins(error, "Error", &[Builtin::method("captureStackTrace", 2, capture_stack_trace)]);
    vm.define_value(error, vm.names.stack_trace_limit, DEFAULT_FRAMES.into(), Attributes::ALL);
    vm.set_intrinsic(Intrinsic::StackGetter, vm.new_native("", 0, get_stack, &[]));
    vm.set_intrinsic(Intrinsic::StackSetter, vm.new_native("", 1, set_stack, &[]));
}

fn construct(vm: &mut Machine, call: &Call, default: Intrinsic) -> Result<Value> {
    let first = usize::from(default == Intrinsic::AggregateErrorPrototype);
    let prototype = vm.prototype_for(call.new_target, default)?;
    let message = Some(call.argument(first)).filter(|message| !message.is_undefined());
    let message = message.map(|message| vm.to_string(message)).transpose()?;
    let error = vm.new_error(prototype, message);
    if let Some(options) = call.argument(first + 1).as_object()
        && vm.has(options, vm.names.cause)?
    {
        let cause = vm.get(options, vm.names.cause)?;
        vm.define_value(error, vm.names.cause, cause, Attributes::HIDDEN);
    }
    if first == 1 {
        let errors = vm.new_array(&[]);
        vm.iterate(call.argument(0), |vm, item| {
            vm.create_data_property(errors, Key::index(vm.array_length(errors)), item)
        })?;
        vm.define_value(error, vm.names.errors, errors.into(), Attributes::HIDDEN);
    }
    Ok(error.into())
}

fn heading(name: &str, message: &str) -> String {
    [name, if name.is_empty() || message.is_empty() { "" } else { ": " }, message].concat()
}

fn to_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let error =
        call.this.as_object().ok_or_else(|| vm.type_error("Error.prototype.toString requires an object"))?;
    let Names { name, message, .. } = vm.names;
    let mut part = |key, default| match vm.get(error, key)? {
        missing if missing.is_undefined() => Ok(vm.string(default)),
        value => vm.to_string(value),
    };
    let (name, message) = (part(name, "Error")?, part(message, "")?);
    let separator = if vm.string_length(name) == 0 || vm.string_length(message) == 0 { "" } else { ": " };
    vm.concat(vm.concat(name, vm.string(separator))?, message).map(Value::from)
}

fn capture_stack_trace(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = call.argument(0).as_object().ok_or_else(|| vm.type_error("Invalid argument"))?;
    let stack = vm.stack_text(vm.capture_trace(object));
    vm.define(object, vm.names.stack, &Descriptor::data(stack.into(), Attributes::HIDDEN))
        .map(|()| Value::UNDEFINED)
}

/// An object that inherits from an error shows that error's stack.
fn get_stack(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut chain = std::iter::successors(call.this.as_object(), |&object| {
        if vm.kind(object).is_proxy() {
            vm.proxy_parts(object).map(|parts| parts.0)
        } else {
            vm.plain_prototype(object)
        }
    });
    let Some(error) = chain.by_ref().take(MAX_FRAMES).find(|&object| vm.kind(object) == Kind::Error) else {
        return Ok(Value::UNDEFINED);
    };
    if let Some(trace) = vm.field(error, TRACE).as_list() {
        vm.set_field(error, TRACE, vm.stack_text(trace).into());
    }
    Ok(vm.field(error, TRACE).or_undefined())
}

fn set_stack(vm: &mut Machine, call: &Call) -> Result<Value> {
    match call.this.as_object() {
        Some(error) if vm.kind(error) == Kind::Error => vm.set_field(error, TRACE, call.argument(0)),
        Some(heir) => {
            vm.define(heir, vm.names.stack, &Descriptor::data(call.argument(0), Attributes::HIDDEN))?
        }
        None => {}
    }
    Ok(Value::UNDEFINED)
}

macro_rules! throwers {
    ($($name:ident $prototype:ident,)*) => {$(
        pub fn $name(&self, message: impl Display) -> Thrown {
            self.throw_error(Intrinsic::$prototype, &message.to_string())
        }
    )*};
}

impl Machine {
    throwers! {
        error ErrorPrototype,
        range_error RangeErrorPrototype,
        reference_error ReferenceErrorPrototype,
        syntax_error SyntaxErrorPrototype,
        type_error TypeErrorPrototype,
        uri_error UriErrorPrototype,
    }

    #[cold]
    pub fn throw_error(&self, prototype: Intrinsic, message: &str) -> Thrown {
        self.throw(self.new_error(prototype.object(), Some(self.string(message))).into())
    }

    pub fn new_error(&self, prototype: Object, message: Option<Str>) -> Object {
        let error = self.new_instance(Kind::Error, prototype);
        let [getter, setter] =
            [Intrinsic::StackGetter, Intrinsic::StackSetter].map(|function| function.object().into());
        self.define_accessor(error, self.names.stack, getter, setter, Attributes::CONFIGURABLE);
        if let Some(message) = message {
            self.define_value(error, self.names.message, message.into(), Attributes::HIDDEN);
        }
        self.set_field(error, TRACE, self.capture_trace(error).into());
        error
    }

    fn frame_limit(&self) -> usize {
        let limit =
            self.peek(Intrinsic::Error.object(), self.names.stack_trace_limit).and_then(Value::as_number);
        (limit.unwrap_or(0.0) as usize).min(MAX_FRAMES)
    }

    fn capture_trace(&self, error: Object) -> List {
        // Some frames are those of stubs, which a stack leaves out.
        let addresses = self.return_addresses(2 * self.frame_limit());
        let heading = [self.names.name, self.names.message]
            .map(|key| self.peek(error, key).unwrap_or(Value::UNDEFINED));
        self.list_of(&heading.into_iter().chain(addresses.into_iter().map(Value::from)).collect::<Vec<_>>())
    }

    /// What each return address stands for, as `name (file:line:column)`.
    fn places(&self, addresses: impl Iterator<Item = usize>) -> impl Iterator<Item = String> {
        addresses.flat_map(|address| self.places_at(address)).map(|(method, offset)| {
            let (name, location) =
                (self.file.function_name(method).to_str(), self.file.location(method, offset));
            let record = &self.file.record(self.file.method(method).record).name;
            let file = location.file.map_or(record.as_ref().into(), |file| file.to_str());
            let mut place = format!("{} ({file}", if name.is_empty() { "anonymous" } else { &name });
            for number in [location.line, location.line.and(location.column)].into_iter().flatten() {
                let _ = write!(place, ":{number}");
            }
            place + ")"
        })
    }

    pub(crate) fn current_place(&self) -> Option<String> {
        self.places(self.return_addresses(DEFAULT_FRAMES).into_iter()).next()
    }

    fn plain_text(&self, value: Option<Value>, default: &str) -> String {
        value.and_then(Value::as_string).map_or(default.into(), |text| self.to_rust(text))
    }

    fn stack_text(&self, trace: List) -> Str {
        let [name, message] = [(0, "Error"), (1, "")]
            .map(|(index, default)| self.plain_text(Some(self.list_get(trace, index)), default));
        let addresses = self.list_elements(trace)[HEADING..].iter().filter_map(|address| address.as_number());
        let places = self.places(addresses.map(|address| address as usize)).take(self.frame_limit());
        self.string(&places.fold(heading(&name, &message), |text, place| text + "\n    at " + &place))
    }

    /// The message and the frames of an exception that nothing caught.
    pub(crate) fn report(&mut self, exception: Value) -> Result<(String, String)> {
        let mut attempt = |text: fn(&mut Machine, Value) -> Result<Value>| match text(self, exception) {
            Ok(text) => Ok(text.as_string().map(|text| self.to_rust(text))),
            Err(thrown) => self.catch(thrown).map(|_| None),
        };
        let message = attempt(|vm, exception| vm.to_string(exception).map(Value::from))?;
        let stack = attempt(|vm, exception| vm.get_value(exception, vm.names.stack))?.unwrap_or_default();
        let frames = stack.find("\n    at ").map_or("", |start| &stack[start..]);
        Ok((message.unwrap_or_else(|| self.describe(exception)), frames.into()))
    }

    /// Words for a value in a message. It runs no guest code.
    pub fn describe(&self, value: Value) -> String {
        match value.unpack() {
            Unpacked::Undefined => "undefined".into(),
            Unpacked::Null => "null".into(),
            Unpacked::Boolean(boolean) => boolean.to_string(),
            Unpacked::Number(number) => self.to_rust(self.number_string(number)),
            Unpacked::String(string) => match self.text(string) {
                text if text.len() > MAX_QUOTED => format!("\"{}…\"", text.slice(0..MAX_QUOTED)),
                text => format!("\"{text}\""),
            },
            Unpacked::Symbol(symbol) => self.key_text(self.symbol_key(symbol)),
            Unpacked::BigInt(bigint) => format!("{}n", self.bigint(bigint)),
            Unpacked::Object(function) if self.is_callable(value) => {
                format!("function {}", self.function_name(function))
            }
            Unpacked::Object(object) => {
                let constructor = self.peek(object, self.names.constructor).and_then(Value::as_object);
                let name = constructor.and_then(|constructor| self.peek(constructor, self.names.name));
                format!("#<{}>", self.plain_text(name, "Object"))
            }
        }
    }
}
