//! Evaluating modules: depth first, each once, and each after those that it waits for.

use super::{Module, ModuleId};
use crate::decode::{MethodId, RecordKind};
use crate::machine::Failure;
use crate::prelude::*;
use crate::value;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    New,
    /// It or one of its imports is running, so whoever asks for it now is part of a cycle.
    Running,
    /// It awaits something, or imports a module that does.
    Waiting,
    Done,
    Failed,
}

pub(super) struct Progress {
    status: Cell<Status>,
    /// A promise while it waits, and the exception if it has failed.
    outcome: value::Cell,
    /// How many of its imports it waits for, and which modules wait for it.
    awaited: Cell<usize>,
    waiters: RefCell<Vec<ModuleId>>,
}

impl Progress {
    pub fn new(outcome: value::Cell) -> Self {
        Self { status: Status::New.into(), outcome, awaited: 0.into(), waiters: RefCell::default() }
    }

    pub fn is_done(&self) -> bool {
        self.status.get() == Status::Done
    }
}

/// The module whose number a function of the host has captured first.
fn captured_module(vm: &Machine, call: &Call) -> Result<Rc<Module>> {
    vm.module(ModuleId(vm.capture(call.function, 0).as_int().expect("it has captured a number") as u32))
}

fn require(vm: &mut Machine, call: &Call) -> Result<Value> {
    let specifier = vm.to_string(call.argument(0))?;
    let module = vm.resolve(&*captured_module(vm, call)?, &vm.to_rust(specifier))?;
    vm.evaluate(&module)?;
    vm.exports_of(&module)
}

/// The job of `import()`. It gives the namespace, or a promise of it.
fn import(vm: &mut Machine, call: &Call) -> Result<Value> {
    let specifier = call.argument(0).as_string().expect("the promise was resolved with a string");
    let module = vm.resolve(&*captured_module(vm, call)?, &vm.to_rust(specifier))?;
    vm.evaluate(&module)?;
    vm.exports_of(&module)?;
    let namespace = vm.namespace(&module).into();
    match vm.pending_promise(&module) {
        Some(promise) => vm
            .follow(promise, vm.new_native("", 0, |vm, call| Ok(vm.capture(call.function, 0)), &[namespace])),
        None => Ok(namespace),
    }
}

impl Machine {
    /// Evaluates a record and what it imports, and then runs jobs and timers until there are none. Gives what
    /// the record exports: its namespace, or the global object of a script.
    pub fn run_record(&mut self, entry: &str) -> Result<Value> {
        let missing = || self.fail(Failure::Invalid(format!("{} has no record `{entry}`", self.file.name())));
        let module = self.module(ModuleId(self.file.find_record(entry).ok_or_else(missing)?.0))?;
        self.evaluate(&module)?;
        self.settle(self.pending_promise(&module).map_or(Value::UNDEFINED, Value::from))?;
        match self.record_kind(&module) {
            Some(RecordKind::Script) => Ok(Intrinsic::Global.object().into()),
            _ => self.exports_of(&module),
        }
    }

    /// The same, from outside the machine.
    pub fn run(&mut self, entry: &str) -> Result<Root, Failure> {
        self.enter_host(|vm| vm.run_record(entry).map(|exports| vm.root(exports)))
    }

    fn pending_promise(&self, module: &Module) -> Option<Object> {
        let is_waiting = module.progress.status.get() == Status::Waiting;
        self.handle(self.cell_value(module.progress.outcome)).as_object().filter(|_| is_waiting)
    }

    /// A promise of what `function` gives for the value of `promise`.
    fn follow(&mut self, promise: Object, function: Object) -> Result<Value> {
        Ok(self.promise_then(promise, function.into(), Value::UNDEFINED).into())
    }

    pub(crate) fn import_dynamically(&mut self, method: MethodId, specifier: Value) -> Result<Value> {
        let promise = self.new_promise();
        match self.to_string(specifier) {
            Ok(specifier) => self.resolve_promise(promise, specifier.into())?,
            Err(thrown) => self.reject_promise(promise, self.catch(thrown)?),
        }
        self.follow(promise, self.new_native("", 1, import, &[self.module_id_of(method).0.into()]))
    }

    /// Runs a module as far as it can go without waiting, and throws what it has thrown.
    pub(super) fn evaluate(&mut self, module: &Module) -> Result<()> {
        let progress = &module.progress;
        match progress.status.get() {
            Status::New => progress.status.set(Status::Running),
            Status::Failed => return Err(self.throw(self.handle(self.cell_value(progress.outcome)))),
            _ => return Ok(()),
        }
        let outcome = self
            .check_stack()
            .and_then(|()| self.scope(|vm| vm.evaluate_imports(module).and_then(|()| vm.proceed(module))));
        match outcome {
            Ok(true) => progress.status.set(Status::Done),
            Ok(false) => {
                progress.status.set(Status::Waiting);
                let (promise, ignore) =
                    (self.new_promise(), self.new_native("", 0, |_, _| Ok(Value::UNDEFINED), &[]).into());
                self.subscribe(promise, ignore, ignore);
                self.set_cell_value(progress.outcome, self.raw(promise.into()));
            }
            Err(thrown) => {
                let exception = self.catch(thrown)?;
                self.set_cell_value(progress.outcome, self.raw(exception));
                // `require` tries again.
                let is_common = self.record_kind(module) == Some(RecordKind::CommonJs);
                progress.status.set(if is_common { Status::New } else { Status::Failed });
                return Err(self.throw(exception));
            }
        }
        Ok(())
    }

    fn evaluate_imports(&mut self, module: &Module) -> Result<()> {
        for request in module.requests.iter().filter(|request| !request.is_lazy) {
            let import = self.resolve(module, &request.specifier)?;
            self.evaluate(&import)?;
            if import.progress.status.get() == Status::Waiting {
                import.progress.waiters.borrow_mut().push(module.id);
                module.progress.awaited.update(|count| count + 1);
            }
        }
        Ok(())
    }

    /// Runs a module's own code, unless it waits for an import. Says whether that has finished.
    fn proceed(&mut self, module: &Module) -> Result<bool> {
        if module.progress.awaited.get() != 0 {
            return Ok(false);
        }
        let result = self.run_body(module)?;
        let is_module = self.record_kind(module) == Some(RecordKind::Module);
        let Some(promise) = self.of_kind(result, Kind::Promise).filter(|_| is_module) else {
            return Ok(true);
        };
        let natives: [Native; 2] = [
            |vm, call| vm.conclude(captured_module(vm, call)?, None),
            |vm, call| vm.conclude(captured_module(vm, call)?, Some(call.argument(0))),
        ];
        let [fulfilled, rejected] =
            natives.map(|native| self.new_native("", 1, native, &[module.id.0.into()]).into());
        self.subscribe(promise, fulfilled, rejected);
        // Some compilers make every module's code an async function.
        let awaits = module.record.is_some_and(|record| self.file.record(record).has_top_level_await);
        match self.promise_outcome(promise).filter(|_| !awaits) {
            Some(outcome) => outcome.map(|_| true).map_err(|reason| self.throw(reason)),
            None => Ok(false),
        }
    }

    /// Ends the wait of a module, and goes on with those that wait for it.
    fn conclude(&mut self, module: Rc<Module>, exception: Option<Value>) -> Result<Value> {
        let mut finished = VecDeque::from([(module, exception)]);
        while let Some((module, exception)) = finished.pop_front() {
            let Some(promise) = self.pending_promise(&module) else { continue };
            module.progress.status.set(exception.map_or(Status::Done, |_| Status::Failed));
            self.set_cell_value(module.progress.outcome, self.raw(exception.unwrap_or(Value::HOLE)));
            match exception {
                Some(exception) => self.reject_promise(promise, exception),
                None => self.resolve_promise(promise, Value::UNDEFINED)?,
            }
            for waiter in module.progress.waiters.take() {
                let waiter = self.module(waiter)?;
                if exception.is_some() || waiter.progress.status.get() != Status::Waiting {
                    finished.push_back((waiter, exception));
                    continue;
                }
                waiter.progress.awaited.update(|count| count - 1);
                match self.proceed(&waiter) {
                    Ok(true) => finished.push_back((waiter, None)),
                    Ok(false) => {}
                    Err(thrown) => finished.push_back((waiter, Some(self.catch(thrown)?))),
                }
            }
        }
        Ok(Value::UNDEFINED)
    }

    fn run_body(&mut self, module: &Module) -> Result<Value> {
        let Some(id) = module.record else { return Ok(Value::UNDEFINED) };
        let record = self.file.record(id);
        let Some(main) = record.main else {
            let text = self.literal_string(self.file.json(id).map_err(|error| self.unreadable(error))?);
            let json = self.get(Intrinsic::Global.object(), self.key("JSON"))?;
            let value = self.invoke(json, self.key("parse"), &[text.into()])?;
            self.set_cell_value(module.value, self.raw(value));
            return Ok(Value::UNDEFINED);
        };
        let main = self.new_method(main, 0, Value::HOLE, None);
        match record.kind {
            RecordKind::CommonJs => {
                let (holder, exports) = (self.new_object(), self.new_object().into());
                self.define_value(holder, self.names.exports, exports, Attributes::ALL);
                self.set_cell_value(module.value, self.raw(holder.into()));
                let require = self.new_native("require", 1, require, &[module.id.0.into()]).into();
                let folder = module.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
                let [file, folder] = [&module.name, folder].map(|path| self.string(path).into());
                self.call(main, exports, &[exports, require, holder.into(), file, folder])
            }
            RecordKind::Script => self.call(main, Intrinsic::Global.object().into(), &[]),
            _ => self.call(main, Value::UNDEFINED, &[]),
        }
    }
}
