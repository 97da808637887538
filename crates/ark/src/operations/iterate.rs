//! The protocol of iterators, from the side that uses them.

use crate::prelude::*;

/// An iterator, and the `next` that it had at the start.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub iterator: Object,
    pub next: Value,
}

type Visit<'a> = dyn FnMut(&mut Machine, Value) -> Result<()> + 'a;

impl Machine {
    fn iterator_method(&mut self, value: Value) -> Result<Value> {
        let method = if value.is_nullish() { value } else { self.get_value(value, self.symbols.iterator)? };
        match self.is_callable(method) {
            true => Ok(method),
            false => Err(self.type_error(format_args!("{} is not iterable", self.describe(value)))),
        }
    }

    pub(crate) fn call_for_iterator(&mut self, value: Value, method: Value) -> Result<Object> {
        let iterator = self.call(method, value, &[])?;
        self.as_iterator(iterator)
    }

    pub(crate) fn as_iterator(&self, iterator: Value) -> Result<Object> {
        iterator
            .as_object()
            .ok_or_else(|| self.type_error("Result of the Symbol.iterator method is not an object"))
    }

    /// `value[Symbol.iterator]()`.
    pub(crate) fn iterator_object(&mut self, value: Value) -> Result<Object> {
        let method = self.iterator_method(value)?;
        self.call_for_iterator(value, method)
    }

    pub fn iterator(&mut self, value: Value) -> Result<Iteration> {
        let method = self.iterator_method(value)?;
        self.iterator_with(value, method)
    }

    pub fn iterator_with(&mut self, value: Value, method: impl Into<Value>) -> Result<Iteration> {
        let iterator = self.call_for_iterator(value, method.into())?;
        Ok(Iteration { iterator, next: self.get(iterator, self.names.next)? })
    }

    pub(crate) fn result_object(&self, result: Value) -> Result<Object> {
        let fault =
            || self.type_error(format_args!("Iterator result {} is not an object", self.describe(result)));
        result.as_object().ok_or_else(fault)
    }

    /// The next value, or nothing at the end.
    pub fn step(&mut self, iteration: Iteration) -> Result<Option<Value>> {
        if let Some(step) = crate::library::original_step(self, iteration) {
            return Ok(step(self, iteration.iterator));
        }
        let result = self.call(iteration.next, iteration.iterator.into(), &[])?;
        let result = self.result_object(result)?;
        if self.class_of(result) == self.classes.iterator_result {
            let [value, done] = [0, 1].map(|slot| self.handle(self.space.slot(self.cell(result), slot)));
            return Ok((!self.to_boolean(done)).then_some(value));
        }
        let done = self.get(result, self.names.done)?;
        (!self.to_boolean(done)).then(|| self.get(result, self.names.value)).transpose()
    }

    /// Tells an iterator that it is left before its end.
    pub fn close(&mut self, iteration: Iteration) -> Result<()> {
        if let Some(method) = self.get_method(iteration.iterator.into(), self.names.return_)? {
            let result = self.call(method, iteration.iterator.into(), &[])?;
            self.result_object(result)?;
        }
        Ok(())
    }

    /// The same because of an exception, which wins over any that closing throws.
    pub fn close_after(&mut self, iteration: Iteration, thrown: Thrown) -> Thrown {
        let outcome = self.catch(thrown).and_then(|exception| {
            self.close(iteration).or_else(|thrown| self.catch(thrown).map(drop)).map(|()| exception)
        });
        outcome.map_or_else(|fatal| fatal, |exception| self.throw(exception))
    }

    /// The array that `value` is, if to iterate over it is just to read its elements.
    pub(crate) fn as_plain_iterable(&self, value: Value) -> Option<Object> {
        let (array, prototype) =
            (self.of_kind(value, Kind::Array)?, Intrinsic::ArrayIteratorPrototype.object());
        let is_plain = self.same(self.peek(array, self.symbols.iterator)?, Intrinsic::ArrayValues.object())
            && self.is_pristine(prototype)
            && self.peek(prototype, self.names.return_).is_none();
        is_plain.then_some(array)
    }

    /// Adds all the items of an iterable to a dense array at once, if it is a plain array with no holes. Says
    /// whether it was.
    pub(crate) fn append_plain(&mut self, array: Object, iterable: Value) -> bool {
        // Nothing here ends the iteration early, so no program can see the iterator.
        let prototypes = [Intrinsic::ArrayPrototype, Intrinsic::ArrayIteratorPrototype];
        let is_untouched = prototypes.iter().all(|prototype| self.is_pristine(prototype.object()));
        let plain =
            iterable.as_object().filter(|&it| is_untouched && self.class_of(it) == self.classes.array);
        let Some(source) = plain.or_else(|| self.as_plain_iterable(iterable)) else { return false };
        let count =
            self.dense_length(source).filter(|_| !self.dense_elements(source).contains(&Tagged::HOLE));
        let (Some(count), length) = (count, self.array_length(array)) else { return false };
        self.dense_resize(array, length + count);
        self.dense_copy(array, length, source, 0, count);
        true
    }

    /// Visits each value in a scope of its own, and closes the iterator if that fails.
    pub fn iterate(
        &mut self,
        value: Value,
        mut visit: impl FnMut(&mut Machine, Value) -> Result<()>,
    ) -> Result<()> {
        self.iterate_dynamically(value, &mut visit)
    }

    fn iterate_dynamically(&mut self, value: Value, visit: &mut Visit) -> Result<()> {
        if let Some(array) = self.as_plain_iterable(value) {
            let mut index = 0;
            while index < self.array_length(array) {
                self.scope(|vm| vm.get(array, Key::index(index)).and_then(|item| visit(vm, item)))?;
                index += 1;
            }
            return Ok(());
        }
        let iteration = self.iterator(value)?;
        self.exhaust(iteration, visit)
    }

    /// The same, with the method that makes the iterator.
    pub fn iterate_with(
        &mut self,
        value: Value,
        method: impl Into<Value>,
        mut visit: impl FnMut(&mut Machine, Value) -> Result<()>,
    ) -> Result<()> {
        let method = method.into();
        if self.same(method, Intrinsic::ArrayValues.object()) && self.as_plain_iterable(value).is_some() {
            return self.iterate_dynamically(value, &mut visit);
        }
        let iteration = self.iterator_with(value, method)?;
        self.exhaust(iteration, &mut visit)
    }

    fn exhaust(&mut self, iteration: Iteration, visit: &mut Visit) -> Result<()> {
        while self.scope(|vm| {
            let Some(item) = vm.step(iteration)? else { return Ok(false) };
            visit(vm, item).map(|()| true).map_err(|thrown| vm.close_after(iteration, thrown))
        })? {}
        Ok(())
    }
}
