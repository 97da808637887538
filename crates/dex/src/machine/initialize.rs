//! Class initialization, by the procedure of section 5.5 of the Java Virtual Machine Specification.

use super::{Outcome, Thread};
use crate::decode::Value;
use crate::layout;
use crate::link::{self, Class, FailureKind, lock};
use seaglass_heap::Ref;
use seaglass_runtime::Cause;
use std::collections::hash_map::Entry;
use std::sync::atomic::Ordering::Release;
use std::time::Duration;

/// A thread that waits for another's initializer looks again after this long, and then after longer.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// Of a class whose initialization began and has not succeeded.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    RunningOn(u32),
    /// With the place of the error among the machine's objects, unless the initializer was stopped.
    Failed(Option<u32>),
}

impl Thread<'_> {
    /// Returns when the class is initialized, or this thread is initializing it.
    #[inline]
    pub fn initialize(&mut self, class: &Class) -> Outcome<()> {
        if self.linker().is_initialized(class) { Ok(()) } else { self.initialize_slowly(class) }
    }

    fn initialize_slowly(&mut self, class: &Class) -> Outcome<()> {
        if !self.claim(class)? {
            return Ok(());
        }
        let outcome = self.scope(|thread| thread.run_initializer(class));
        let machine = self.machine();
        let error = match outcome {
            Ok(()) => {
                class.static_fields().iter().for_each(|field| self.linker().note_constant(field));
                self.linker()
                    .fixed()
                    .class_word(class.descriptor, layout::class::INITIALIZED)
                    .store(1, Release);
                lock(&machine.initializations).remove(&class.number);
                return Ok(());
            }
            Err(Cause::Exception(error)) => Some(lock(&machine.globals).add(Ref(error as u32))),
            Err(_) => None,
        };
        lock(&machine.initializations).insert(class.number, Progress::Failed(error));
        outcome
    }

    /// Says whether it falls to this thread to initialize the class now.
    fn claim(&mut self, class: &Class) -> Outcome<bool> {
        let mut pause = FIRST_PAUSE;
        loop {
            let progress = match lock(&self.machine().initializations).entry(class.number) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(_) if self.linker().is_initialized(class) => return Ok(false),
                Entry::Vacant(entry) => {
                    entry.insert(Progress::RunningOn(self.number()));
                    return Ok(true);
                }
            };
            match progress {
                Progress::RunningOn(thread) if thread == self.number() => return Ok(false),
                Progress::RunningOn(_) => self.sleep(Some(pause))?,
                Progress::Failed(error) => {
                    let cause = error
                        .map_or(Ref::NULL, |place| lock(&self.machine().globals).objects[place as usize]);
                    let message = format!("Could not initialize class {}", class.java_name());
                    return Err(self.throw_with_cause(FailureKind::NoClass.class(), Some(&message), cause));
                }
            }
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    fn run_initializer(&mut self, class: &Class) -> Outcome<()> {
        self.store_constants(class)?;
        for supertype in class.supertypes_to_initialize() {
            self.initialize(supertype)?;
        }
        let Some(initializer) = class.initializer() else { return Ok(()) };
        match self.call(initializer, &[]) {
            Err(Cause::Exception(thrown)) => {
                let thrown = Ref(thrown as u32);
                Err(match self.is_instance(thrown, self.linker().library_class("Ljava/lang/Error;")) {
                    true => Cause::Exception(thrown.0.into()),
                    false => self.throw_with_cause("Ljava/lang/ExceptionInInitializerError;", None, thrown),
                })
            }
            outcome => outcome.map(drop),
        }
    }

    /// Gives static fields the strings and classes that they start with. The linker stored the primitives.
    fn store_constants(&mut self, class: &Class) -> Outcome<()> {
        let Some(id) = class.definition else { return Ok(()) };
        let (linker, file) = (self.linker(), self.linker().file(class.file));
        let values = file.static_values(&file.class(id)).map_err(|error| self.fail(&error.into()))?;
        for (field, value) in class.static_fields().iter().zip(values) {
            let (object, own_type) = match value {
                Value::String(id) => (self.string_constant(class.file, id)?, link::STRING),
                Value::Type(ty) => {
                    let named = linker.resolve_type(class, ty).map_err(|failure| self.fail(&failure))?;
                    (self.mirror(named)?, link::CLASS)
                }
                _ => continue,
            };
            if &*field.ty != own_type && !linker.class(&field.ty).is_ok_and(|ty| self.is_instance(object, ty))
            {
                let message =
                    format!("{} gives the field {} a value of the wrong type", class.java_name(), field.name);
                return Err(self.fail(&FailureKind::Format.because(message)));
            }
            self.set_field(Ref::NULL, field.offset, object);
        }
        Ok(())
    }
}
