//! Calls from the host, of any function.

use super::Call;
use crate::layout::call::{CONSTRUCT, MAX_ARGUMENTS, MAX_PASSED};
use crate::layout::class::BASE;
use crate::layout::function;
use crate::prelude::*;

impl Machine {
    #[inline]
    pub fn call(&mut self, function: impl Into<Value>, this: Value, arguments: &[Value]) -> Result<Value> {
        let function = self.callable(function.into())?;
        self.dispatch(&Call { function, this, new_target: Value::UNDEFINED, arguments })
    }

    /// `value[key](...arguments)`.
    pub fn invoke(&mut self, value: Value, key: Key, arguments: &[Value]) -> Result<Value> {
        let method = self.get_value(value, key)?;
        self.call(method, value, arguments)
    }

    pub fn construct(&mut self, constructor: impl Into<Value>, arguments: &[Value]) -> Result<Object> {
        let constructor = constructor.into();
        self.construct_with(constructor, arguments, constructor)
    }

    pub fn construct_with(
        &mut self,
        constructor: impl Into<Value>,
        arguments: &[Value],
        new_target: impl Into<Value>,
    ) -> Result<Object> {
        let (constructor, new_target) = (constructor.into(), new_target.into());
        let this = self.prepare_this(constructor, new_target)?;
        let result =
            self.dispatch(&Call { function: self.callable(constructor)?, this, new_target, arguments })?;
        self.finish_construct(result, this)
    }

    /// The `this` that `new` passes: a new object for a base constructor of the program's, or else undefined.
    pub fn prepare_this(&mut self, callee: Value, new_target: Value) -> Result<Value> {
        let [callee, new_target] = [callee, new_target]
            .map(|value| value.as_object().filter(|_| self.is_constructor(value)).ok_or(value));
        match (callee, new_target) {
            (Err(value), _) | (_, Err(value)) => Err(self.not_a(value, "constructor")),
            (Ok(callee), Ok(new_target)) if self.space.has_flag(self.class_of(callee), BASE) => {
                self.new_this(new_target).map(Value::from)
            }
            _ => Ok(Value::UNDEFINED),
        }
    }

    /// What `new` gives, when the constructor has returned `result`.
    pub fn finish_construct(&self, result: Value, this: Value) -> Result<Object> {
        let refusal = || self.type_error("Derived constructors may only return object or undefined");
        result.as_object().or(this.as_object()).ok_or_else(refusal)
    }

    fn dispatch(&mut self, call: &Call) -> Result<Value> {
        let cell = self.cell(call.function);
        if self.space.word(cell, function::METHOD) & function::NATIVE != 0 {
            self.check_stack()?;
            return self.scope_value(|vm| vm.run_native(call));
        }
        let mut count = u32::try_from(call.arguments.len()).unwrap_or(u32::MAX);
        let passed = &call.arguments[..count.min(MAX_PASSED) as usize];
        if count > MAX_ARGUMENTS {
            return Err(self.stack_overflow());
        } else if count > MAX_PASSED {
            self.context.arguments.set(self.raw(self.list_of(call.arguments).into()));
        }
        if !call.new_target.is_undefined() {
            self.context.new_target.set(self.raw(call.new_target));
            count |= CONSTRUCT;
        }
        let mut values = self.thread.values();
        [cell.0.into(), self.raw(call.this).0, count.into()]
            .into_iter()
            .for_each(|word| values.put_integer(word));
        passed.iter().for_each(|&argument| values.put_integer(self.raw(argument).0));
        // SAFETY: a guest function holds its slot, and the arguments are in place.
        unsafe { self.call_slot(self.space.double_word(cell, function::CODE) as *const u8) }
    }

    /// Calls a function of the program, and takes its one tagged result.
    ///
    /// # Safety
    /// `slot` is one of the program's, and the thread's values are its arguments.
    #[inline]
    pub(crate) unsafe fn call_slot(&mut self, slot: *const u8) -> Result<Value> {
        // SAFETY: passed on to the caller.
        self.lend(|thread, context| unsafe { thread.call_slot(slot, context) })?;
        Ok(self.handle(Tagged(self.thread.values().take_integer())))
    }
}
