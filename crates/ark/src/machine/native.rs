//! Functions of the host: declaring them, and their entry from generated code.

use crate::layout::call::{CONSTRUCT, MAX_PASSED};
use crate::layout::class::{CONSTRUCTOR, LAZY};
use crate::layout::function::{self, NATIVE};
use crate::prelude::*;
use rustc_hash::FxHashMap;
use seaglass_heap::Ref;
use seaglass_runtime::{Record, Thread};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::sync::Arc;

/// It runs in a scope of its own.
pub type Native = fn(&mut Machine, &Call) -> Result<Value>;
pub type HostFunction = dyn Fn(&mut Machine, &Call) -> Result<Value> + Send + Sync;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub function: Object,
    pub this: Value,
    /// Undefined, unless the call is by `new`.
    pub new_target: Value,
    pub arguments: &'a [Value],
}

impl<'a> Call<'a> {
    /// Undefined if it is missing.
    #[inline]
    pub fn argument(&self, index: usize) -> Value {
        self.arguments.get(index).copied().unwrap_or(Value::UNDEFINED)
    }

    #[inline]
    pub fn arguments(&self) -> &'a [Value] {
        self.arguments
    }

    /// Those from `start` on.
    #[inline]
    pub fn rest(&self, start: usize) -> &'a [Value] {
        self.arguments.get(start..).unwrap_or_default()
    }
}

/// A property that is a function of the host, or an accessor made of them. A name such as `[Symbol.iterator]`
/// stands for a well-known symbol.
#[derive(Clone, Copy)]
pub struct Builtin {
    name: &'static str,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Method(u32, Native),
    Accessor(Native, Option<Native>),
}

impl Builtin {
    pub const fn method(name: &'static str, length: u32, native: Native) -> Self {
        Self { name, form: Form::Method(length, native) }
    }

    pub const fn getter(name: &'static str, getter: Native) -> Self {
        Self { name, form: Form::Accessor(getter, None) }
    }

    pub const fn accessor(name: &'static str, getter: Native, setter: Native) -> Self {
        Self { name, form: Form::Accessor(getter, Some(setter)) }
    }
}

/// What the functions with one number share.
#[derive(Clone, Copy)]
struct Entry {
    native: Native,
    owner: &'static str,
    /// `"get "`, `"set "` or nothing.
    prefix: &'static str,
    name: &'static str,
    length: u32,
    /// The address of the record that generated code calls.
    code: *const u8,
}

pub(super) struct Natives {
    entries: RefCell<Vec<Entry>>,
    /// The numbers of those that are made while the program runs, by the addresses of their code and name, and their length.
    numbers: RefCell<FxHashMap<(usize, usize, u32), u32>>,
    /// What generated code calls them all through.
    record: Box<Record>,
}

impl Default for Natives {
    fn default() -> Self {
        let entries = Vec::with_capacity(800).into();
        Self { entries, numbers: RefCell::default(), record: Box::new(Record::host(enter_native)) }
    }
}

unsafe extern "C" fn enter_native(thread: &Thread, _: *const Record) {
    let run = |vm: &mut Machine| {
        let mut values = thread.values();
        let function = vm.hold(Ref(values.take_integer() as u32));
        let this = vm.handle(Tagged(values.take_integer())).or_undefined();
        let count = values.take_integer() as u32;
        let new_target =
            if count & CONSTRUCT == 0 { Value::UNDEFINED } else { vm.handle(vm.context.new_target.take()) };
        let mut arguments = SmallVec::<[Value; 8]>::new();
        match count & !CONSTRUCT {
            count @ ..=MAX_PASSED => {
                (0..count)
                    .for_each(|_| arguments.push(vm.handle(Tagged(values.take_integer())).or_undefined()));
            }
            _ => {
                let all = vm.space.elements(vm.context.arguments.take().reference());
                arguments.extend(all.iter().map(|&argument| vm.handle(argument).or_undefined()));
            }
        }
        let result = vm.run_native(&Call { function, this, new_target, arguments: &arguments })?;
        vm.past_safe_point(vm.raw(result))
    };
    // SAFETY: only the machine's generated code calls this record.
    let result = unsafe { Machine::enter_from(thread, run) };
    thread.values().put_integer(result);
}

impl Machine {
    #[inline]
    fn entry(&self, method: u32) -> Option<Entry> {
        self.natives.entries.borrow().get((method ^ NATIVE) as usize).copied()
    }

    #[inline]
    pub(super) fn run_native(&mut self, call: &Call) -> Result<Value> {
        let Some(number) = self.space.word(self.cell(call.function), function::METHOD).checked_sub(NATIVE)
        else {
            return self.interpret(call);
        };
        let native = self.natives.entries.get_mut()[number as usize].native;
        if let Some(trace) = &mut self.feedback.trace {
            trace.count(crate::feedback::Departure::Native(NATIVE | number));
        }
        native(self, call)
    }

    /// Where the library has put a function of the host, and as what: `("Array.prototype", "push")`.
    pub fn native_name(&self, method: u32) -> Option<(&'static str, &'static str)> {
        self.entry(method).map(|entry| (entry.owner, entry.name))
    }

    /// The `name` and `length` of a function of the host.
    pub(crate) fn native_signature(&self, method: u32) -> Option<(String, u32)> {
        self.entry(method).map(|entry| ([entry.prefix, entry.name].concat(), entry.length))
    }

    /// Whether a function was made by [`Self::new_native`] or the like, with this name.
    pub(crate) fn is_native_named(&self, function: Object, name: &str) -> bool {
        let method = self.space.word(self.cell(function), function::METHOD);
        self.entry(method).is_some_and(|entry| entry.owner.is_empty() && entry.name == name)
    }

    pub(crate) fn native_record(&self) -> *const u8 {
        std::ptr::from_ref(&*self.natives.record).cast()
    }

    fn register(&self, native: Native, [owner, prefix, name]: [&'static str; 3], length: u32) -> u32 {
        let shortcut = crate::translate::shortcut(&self.file, owner, name);
        let code = shortcut.map_or(self.native_record(), |stub| self.program.slot(stub));
        let mut entries = self.natives.entries.borrow_mut();
        entries.push(Entry { native, owner, prefix, name, length, code });
        entries.len() as u32 - 1
    }

    fn native_function(&self, class: Class, number: u32, captures: &[Value]) -> Object {
        let captures = if captures.is_empty() { Ref::NULL } else { self.cell(self.list_of(captures)) };
        let code = self.natives.entries.borrow()[number as usize].code;
        self.new_function(class, code, NATIVE | number, captures)
    }

    pub(crate) fn shared_native(
        &self,
        class: Class,
        name: &'static str,
        length: u32,
        native: Native,
        captures: &[Value],
    ) -> Object {
        let number = *self
            .natives
            .numbers
            .borrow_mut()
            .entry((native as usize, if name.is_empty() { 0 } else { name.as_ptr() as usize }, length))
            .or_insert_with(|| self.register(native, ["", "", name], length));
        self.native_function(class, number, captures)
    }

    /// A function that holds some values, which [`Self::capture`] reads.
    pub fn new_native(&self, name: &'static str, length: u32, native: Native, captures: &[Value]) -> Object {
        self.shared_native(self.classes.method, name, length, native, captures)
    }

    /// A function with no properties at all.
    pub fn new_native_of(
        &self,
        kind: Kind,
        is_constructor: bool,
        native: Native,
        captures: &[Value],
    ) -> Object {
        let prototype = (kind == Kind::Function).then(|| Intrinsic::FunctionPrototype.object());
        let class = self.space.root_class(
            kind,
            self.watch(prototype),
            if is_constructor { CONSTRUCTOR } else { 0 },
            Some(0),
        );
        self.shared_native(class, "", 0, native, captures)
    }

    /// A function of the embedder's.
    pub fn new_host_function(&self, name: &str, function: Box<HostFunction>) -> Object {
        fn run(vm: &mut Machine, call: &Call) -> Result<Value> {
            let host = vm.capture(call.function, 0).as_host().expect("it has captured its closure");
            vm.host::<Arc<HostFunction>>(host).clone()(vm, call)
        }
        let function =
            self.new_native("", 0, run, &[self.new_host(Arc::<HostFunction>::from(function)).into()]);
        self.define_value(function, self.names.name, self.string(name).into(), Attributes::CONFIGURABLE);
        function
    }

    #[inline]
    pub fn capture(&self, function: Object, index: u32) -> Value {
        self.handle(
            self.space.element(self.space.reference(self.cell(function), function::ENVIRONMENT), index),
        )
    }

    #[inline]
    pub fn set_capture(&self, function: Object, index: u32, value: Value) {
        self.space.set_element(
            self.space.reference(self.cell(function), function::ENVIRONMENT),
            index,
            self.raw(value),
        );
    }

    /// `owner` names the object, for [`Self::native_name`].
    pub fn define_builtins(&self, object: Object, owner: &'static str, builtins: &[Builtin]) {
        for &Builtin { name, form } in builtins {
            let key = self.symbols.named(name).unwrap_or_else(|| self.key(name));
            let function = |prefix, length, native| -> Value {
                let number = self.register(native, [owner, prefix, name], length);
                self.native_function(self.classes.method, number, &[]).into()
            };
            match form {
                Form::Method(length, native) => {
                    self.define_value(object, key, function("", length, native), Attributes::HIDDEN);
                }
                Form::Accessor(getter, setter) => {
                    let setter = setter.map_or(Value::UNDEFINED, |setter| function("set ", 1, setter));
                    self.define_accessor(
                        object,
                        key,
                        function("get ", 0, getter),
                        setter,
                        Attributes::CONFIGURABLE,
                    );
                }
            }
        }
    }

    /// A constructor that inherits from `parent`, and is linked with its prototype both ways.
    pub fn new_constructor(
        &self,
        name: &'static str,
        length: u32,
        native: Native,
        prototype: Object,
        parent: Object,
    ) -> Object {
        let constructor = self.new_bare_constructor(name, length, native, parent);
        self.define_value(constructor, self.names.prototype, prototype.into(), Attributes::NONE);
        self.define_value(prototype, self.names.constructor, constructor.into(), Attributes::HIDDEN);
        constructor
    }

    /// A constructor with no `prototype`.
    pub fn new_bare_constructor(
        &self,
        name: &'static str,
        length: u32,
        native: Native,
        parent: Object,
    ) -> Object {
        let class =
            self.space.root_class(Kind::Function, self.watch(Some(parent)), CONSTRUCTOR | LAZY, Some(0));
        let number = self.register(native, ["globalThis", "", name], length);
        let constructor = self.native_function(class, number, &[]);
        self.watch(Some(constructor));
        constructor
    }

    /// Makes a constructor a global variable.
    pub fn define_constructor(
        &self,
        name: &'static str,
        length: u32,
        native: Native,
        prototype: Object,
    ) -> Object {
        let constructor =
            self.new_constructor(name, length, native, prototype, Intrinsic::FunctionPrototype.object());
        self.define_global(name, constructor.into());
        constructor
    }

    /// A global object that holds functions, such as `Math`.
    pub fn define_namespace(&self, name: &str) -> Object {
        let namespace = self.new_object();
        self.watch(Some(namespace));
        self.define_global(name, namespace.into());
        namespace
    }

    pub fn define_global(&self, name: &str, value: Value) {
        self.define_value(Intrinsic::Global.object(), self.key(name), value, Attributes::HIDDEN);
    }

    /// Gives an object its `Symbol.toStringTag`.
    pub fn define_tag(&self, object: Object, tag: &str) {
        self.define_value(
            object,
            self.symbols.to_string_tag,
            self.string(tag).into(),
            Attributes::CONFIGURABLE,
        );
    }
}
