//! What the machines for DEX and for Ark have in common: their files, limits and streams.

use crate::{Engine, Result};
use anyhow::Context;
use seaglass_runtime::{Fuel, Options};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What errors call a file, and its contents.
pub(crate) fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.display().to_string();
    std::fs::read(path).with_context(|| format!("cannot read {name}")).map(|bytes| (name, bytes))
}

/// How long a machine's guest may run.
#[derive(Default)]
pub(crate) struct Allowance {
    pub timeout: Option<Duration>,
    fuel: Option<Arc<Fuel>>,
}

impl Allowance {
    pub fn new(engine: &Engine) -> Self {
        Self { timeout: None, fuel: engine.config().compiler.settings.fuel.then(Arc::default) }
    }

    pub fn fuel(&self) -> Result<&Fuel> {
        self.fuel.as_deref().context(crate::store::FUEL_IS_OFF)
    }

    /// How to compile the guest's code.
    pub fn options(&self, engine: &Engine) -> Options {
        Options { fuel: self.fuel.clone(), ..engine.config().compiler.options.clone() }
    }
}

/// The methods of a machine that has an `allowance`, and a `machine` with an interrupter.
macro_rules! limit_methods {
    () => {
        /// Gives each later call this long, with all the threads, jobs and timers that it starts.
        pub fn set_timeout(&mut self, timeout: std::time::Duration) {
            self.allowance.timeout = Some(timeout);
        }

        /// Sets the fuel, of which a new machine has none. Each call and each turn of a loop takes a unit. It fails
        /// unless [`Config::consume_fuel`](crate::Config::consume_fuel) is on, with which no code gets hot.
        pub fn set_fuel(&mut self, fuel: u64) -> crate::Result<()> {
            self.allowance.fuel().map(|tank| tank.set(fuel))
        }

        /// The fuel that is left. It fails as [`Self::set_fuel`] does.
        pub fn get_fuel(&self) -> crate::Result<u64> {
            self.allowance.fuel().map(|tank| tank.get())
        }

        /// A way to stop the guest from another thread.
        pub fn interrupt_handle(&self) -> crate::InterruptHandle {
            let interrupter = self.machine.interrupter();
            crate::InterruptHandle::new(move || interrupter.interrupt())
        }
    };
}

pub(crate) use limit_methods;

/// A stream that all the machines of one builder write to.
#[derive(Clone)]
pub(crate) struct Output(pub Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }

    fn lock(&self) -> MutexGuard<'_, dyn Write + Send + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.lock().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock().flush()
    }
}
