//! The host's side of a machine: running `main`, calling any method, and stopping it.

use super::threads::MAIN;
use super::word::Word;
use super::{Config, Error, Exception, Outcome, Place, Shared, Thread, Value, machine_error};
use crate::decode::{ClassPath, Flags};
use crate::layout::Kind;
use crate::link::{self, Class, Linker, Method, lock};
use seaglass_heap::{Ref, Statistics};
use seaglass_ir::{FunctionId, Trap};
use seaglass_runtime::{Cause, FrontEnd};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// A class path with a heap, static fields and threads of its own. Dropping it stops those threads.
///
/// After an exit or an interruption it can be called again, but what the stopped code was changing stays
/// half changed, and a class whose initializer was stopped has failed.
pub struct Machine(pub(super) Arc<Shared>);

#[derive(Clone, Default, Debug)]
pub struct Invocation {
    /// A method, as in smali, and a pc in it, which stack traces show as the caller.
    pub caller: Option<(String, u32)>,
    pub timeout: Option<Duration>,
    /// Whether an array in the result gets a handle, and so is kept.
    pub shares_arrays: bool,
}

/// Stops a machine from any thread.
#[derive(Clone)]
pub struct Interrupter(Weak<Shared>);

impl Interrupter {
    /// Stops all the guest's threads, and ends the host's current call, or else its next one.
    pub fn interrupt(&self) {
        self.0.upgrade().inspect(|shared| shared.stop(Error::Interrupted));
    }
}

impl Machine {
    pub fn new(class_path: Arc<ClassPath>, config: Config) -> Result<Self, Error> {
        Shared::new(class_path, config).map(Self)
    }

    pub fn linker(&self) -> &Arc<Linker> {
        &self.0.linker
    }

    pub fn front_end(&self) -> Arc<dyn FrontEnd> {
        self.0.linker.clone()
    }

    /// The function of a method that is written as in smali.
    pub fn function(&self, method: &str) -> Option<FunctionId> {
        self.0.linker.named_method(method).ok().map(|method| method.function)
    }

    pub fn interrupter(&self) -> Interrupter {
        Interrupter(Arc::downgrade(&self.0))
    }

    pub fn statistics(&mut self) -> Result<Statistics, Error> {
        self.enter(None, |thread| Ok(thread.with_heap(|heap, _| heap.statistics())))
    }

    /// Runs the `main` of the class with this descriptor as the `java` command does, and gives the exit status.
    /// If `main` throws, that is the error, unless the guest has a handler for it or other threads go on: then
    /// it is handled or printed at once, and the status is 1.
    pub fn run_main(
        &mut self,
        class: &str,
        arguments: &[String],
        timeout: Option<Duration>,
    ) -> Result<i32, Error> {
        let linker = self.0.linker.clone();
        let main = linker.named_method(&format!("{class}->main([Ljava/lang/String;)V"))?;
        if !main.is_static() {
            return Err(Error::NotFound(format!("{} is not static", linker.method_text(main))));
        }
        let class = linker.class(class)?;
        let status = self.enter(timeout, |thread| {
            let outcome = thread.initialize(class).and_then(|()| {
                let arguments = thread.new_strings(arguments)?;
                thread.call(main, &[arguments.to_word()])
            });
            thread.end_main(outcome.err())
        });
        self.0.end_threads();
        match status {
            Err(Error::Exit(status)) => Ok(status),
            other => other?,
        }
    }

    /// Calls a method that is written as in smali: any of the class path, or a public one of the library.
    /// The receiver comes first; if it is
    /// left out, the class's constructor without parameters makes one. A constructor gives the new object.
    /// Threads that the call starts go on running, unless it is stopped.
    pub fn invoke(
        &mut self,
        method: &str,
        arguments: &[Value],
        invocation: &Invocation,
    ) -> Result<Value, Error> {
        let linker = self.0.linker.clone();
        if let Some(stub) = self.0.config.stubs.iter().rfind(|stub| stub.method == method) {
            return Ok(stub.value.clone());
        }
        let target = linker.named_method(method)?;
        let class = linker.class(link::split_member(method).map_or("", |(class, _)| class))?;
        let is_constructor = target.flags.has(Flags::CONSTRUCTOR);
        let is_closed = class.is_library() && !class.flags.has(Flags::PUBLIC)
            || class.is_hidden()
            || linker.is_internal(target);
        if is_closed
            || !linker.is_open_to_host(target.class, target.flags)
            || is_constructor && target.is_static()
        {
            return Err(Error::NotFound(format!("{method} cannot be called")));
        }
        let count = target.selector.parameters().count();
        let (receiver, arguments) = match arguments.len().checked_sub(count) {
            Some(0) => (None, arguments),
            Some(1) if !target.is_static() && !is_constructor => (arguments.first(), &arguments[1..]),
            _ => {
                return Err(Error::Argument(format!(
                    "{method} takes {count} arguments, not {}",
                    arguments.len()
                )));
            }
        };
        self.invocation(invocation, |thread| {
            let (kind, result) = thread.invoke(class, target, receiver, arguments)?;
            thread.export(kind, result, invocation.shares_arrays)
        })
    }

    /// The value of a static field that is written as in smali, after its class is initialized.
    pub fn static_field(&mut self, field: &str, invocation: &Invocation) -> Result<Value, Error> {
        let linker = self.0.linker.clone();
        let found = Some(linker.named_field(field)?)
            .filter(|found| found.is_static() && linker.is_open_to_host(found.class, found.flags));
        let found = found
            .ok_or_else(|| Error::NotFound(format!("{field} is not a static field that can be read")))?;
        self.invocation(invocation, |thread| {
            thread.initialize(linker.numbered(found.class))?;
            thread.export(
                found.kind,
                thread.load(Ref::NULL, found.offset, found.kind),
                invocation.shares_arrays,
            )
        })
    }

    fn invocation<T>(
        &mut self,
        invocation: &Invocation,
        body: impl FnOnce(&mut Thread) -> Outcome<T>,
    ) -> Result<T, Error> {
        let caller = invocation
            .caller
            .as_ref()
            .and_then(|(method, pc)| Some(Place { function: self.function(method)?, pc: *pc }));
        self.enter(invocation.timeout, |thread| {
            thread.0.caller.set(caller);
            body(thread)
        })
    }

    /// Runs `body` as the main thread.
    fn enter<T>(
        &mut self,
        timeout: Option<Duration>,
        body: impl FnOnce(&mut Thread) -> Outcome<T>,
    ) -> Result<T, Error> {
        let shared = &self.0;
        shared.start_program()?;
        let state = lock(&shared.threads).add(shared, MAIN, shared.config.max_stack, Ref::NULL, false);
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        state.runtime.set_deadline(deadline).map_err(machine_error)?;
        let result = state.run(|thread| {
            thread.0.context.thread.set(lock(&shared.globals).main_thread.0);
            if lock(&shared.threads).ending.is_some() {
                return Err(Error::Interrupted);
            }
            thread.prepare_for_full_heap().and_then(|()| body(thread)).map_err(|cause| thread.explain(cause))
        });
        let ending = lock(&shared.threads).ending.clone();
        if ending.is_some() || matches!(result, Err(Error::Interrupted | Error::OutOfFuel)) {
            shared.end_threads();
        }
        ending.map_or(result, Err)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.0.end_threads();
    }
}

fn or_if_thrown(outcome: Outcome<u64>, word: u64) -> Outcome<u64> {
    if let Err(Cause::Exception(_)) = outcome { Ok(word) } else { outcome }
}

impl Thread<'_> {
    /// Deals with what `main` threw, waits for the other threads, and runs the shutdown hooks.
    fn end_main(&mut self, cause: Option<Cause>) -> Outcome<Result<i32, Error>> {
        // A program that never made a `Thread` has no other threads, no handler and no hooks.
        let has_threads = self.0.context.thread.get() != 0;
        let mut status = Ok(0);
        match cause {
            Some(Cause::Exception(thrown)) => {
                let kept = self.keep(Ref::from_word(thrown));
                let offer = "Ljava/lang/Thread;->offerToHandler(Ljava/lang/Throwable;Z)Z";
                let arguments = [thrown, self.has_others().into()];
                status = match has_threads && or_if_thrown(self.call_library(offer, &arguments), 1)? != 0 {
                    true => Ok(1),
                    false => Err(self.explain(Cause::Exception(self.get(kept).to_word()))),
                };
            }
            Some(cause) => return Err(cause),
            None => {}
        }
        // An interruption is heard only once.
        if has_threads && !matches!(status, Err(Error::Interrupted)) {
            lock(&self.machine().globals).main_thread = Ref::NULL;
            or_if_thrown(self.call_library("Ljava/lang/Thread;->endMain()V", &[]), 0)?;
            self.await_others()?;
            or_if_thrown(self.call_library("Ljava/lang/Runtime;->runShutdownHooks()V", &[]), 0)?;
        }
        Ok(status)
    }

    fn invoke(
        &mut self,
        class: &Arc<Class>,
        method: &Method,
        receiver: Option<&Value>,
        arguments: &[Value],
    ) -> Outcome<(Kind, u64)> {
        let linker = self.linker();
        let is_constructor = method.flags.has(Flags::CONSTRUCTOR);
        self.initialize(linker.numbered(method.class))?;
        let receiver = match receiver {
            Some(receiver) => Some(
                self.import(receiver, &class.name)
                    .map(Ref::from_word)
                    .and_then(|object| self.not_null(object))?,
            ),
            None if method.is_static() => None,
            None => Some(self.make_receiver(class, is_constructor)?),
        };
        let target =
            receiver.and_then(|receiver| linker.select(self.class_of(receiver), method)).unwrap_or(method);
        let mut words = Vec::from_iter(receiver.map(|receiver| (0, Some(self.keep(receiver)))));
        for (value, ty) in arguments.iter().zip(method.selector.parameters()) {
            let word = self.import(value, ty)?;
            words.push((word, (ty.len() > 1).then(|| self.keep(Ref::from_word(word)))));
        }
        let now: Vec<_> =
            words.iter().map(|&(word, kept)| kept.map_or(word, |kept| self.get(kept).to_word())).collect();
        let result = self.call(target, &now)?;
        match words.first() {
            Some(&(_, Some(new))) if is_constructor => Ok((Kind::Reference, self.get(new).to_word())),
            _ => Ok((method.result(), result)),
        }
    }

    /// A new instance, which is constructed unless it is for a constructor.
    fn make_receiver(&mut self, class: &Arc<Class>, is_for_constructor: bool) -> Outcome<Ref> {
        link::complete(class).map_err(|failure| self.fail(&failure))?;
        let constructor =
            class.methods.find(&link::Selector::new("<init>()V")).filter(|_| !is_for_constructor);
        let constructor =
            constructor.filter(|constructor| self.linker().is_open_to_host(class.number, constructor.flags));
        if !class.can_be_instantiated() || constructor.is_none() && !is_for_constructor {
            let class = class.java_name();
            return Err(Self::mismatch(format!(
                "cannot make a {class}: it is abstract, or its constructors need arguments"
            )));
        }
        self.initialize(class)?;
        let object = self.allocate(class, 0)?;
        let kept = self.keep(object);
        if let Some(constructor) = constructor {
            self.call(constructor, &[object.to_word()])?;
        }
        Ok(self.get(kept))
    }

    /// What the host is told of a cause. Describing an exception runs Java code, which may fail in turn.
    pub(super) fn explain(&mut self, cause: Cause) -> Error {
        match cause {
            Cause::Exception(exception) => match self.describe(Ref::from_word(exception)) {
                Ok(exception) => Error::Exception(Box::new(exception)),
                Err(Cause::Exception(_)) => {
                    Error::Machine("an exception was thrown, and cannot be read".into())
                }
                Err(cause) => self.explain(cause),
            },
            Cause::Trap(Trap::Interrupted) => Error::Interrupted,
            Cause::Trap(Trap::OutOfFuel) => Error::OutOfFuel,
            Cause::Trap(Trap::OutOfMemory) => {
                Error::Machine("out of memory: there is no room to start".into())
            }
            Cause::Trap(trap) => {
                Error::Machine(format!("code trapped, which is a fault of seaglass: {trap:?}"))
            }
            Cause::Compile(error) => error.into(),
            Cause::Host(error) => *error.downcast().expect("the machine raises only its own errors"),
        }
    }

    fn describe(&mut self, throwable: Ref) -> Outcome<Exception> {
        let (kept, class, known) =
            (self.keep(throwable), self.class_of(throwable).java_name(), &self.machine().known);
        let message: Ref = self.field(throwable, known.throwable_message);
        let mut message = (!message.is_null()).then(|| self.string(message)).transpose()?;
        let texts = self.call_library(
            "Lseaglass/Traces;->describe(Ljava/lang/Throwable;)[Ljava/lang/String;",
            &[self.get(kept).to_word()],
        );
        let trace = match texts.map(Ref::from_word) {
            Ok(texts) => {
                message = Some(self.element(texts, 0))
                    .filter(|text| !text.is_null())
                    .map(|text| self.string(text))
                    .transpose()?;
                self.string(self.element(texts, 1))?
            }
            // The heap may be full, or the guest's own `getMessage` may have thrown.
            Err(Cause::Exception(_)) => {
                message.as_ref().map_or(class.clone(), |message| format!("{class}: {message}"))
            }
            Err(cause) => return Err(cause),
        };
        Ok(Exception { class, message, trace })
    }
}
