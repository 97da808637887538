//! Android's DEX bytecode, with a Java core library of seaglass's own.
//!
//! A [`ClassPath`] is read from DEX files, APKs and JARs. A [`Machine`] runs its `main` or any one [`Method`].
//!
//! ```
//! use seaglass::Engine;
//! use seaglass::dex::{ClassPath, Machine};
//!
//! let classes = ClassPath::from_file("../../examples/secrets.dex")?;
//! let mut machine = Machine::builder(&Engine::default(), &classes)
//!     .stub(&classes.method("example.Secrets.deviceName")?, "desktop".into())
//!     .build()?;
//! let greeting = machine.invoke(&classes.method("example.Secrets.greeting")?, &[])?;
//! assert_eq!(greeting.to_string(), "Hello, desktop");
//! # Ok::<(), seaglass::Error>(())
//! ```
//!
//! A guest has no files, variables or streams but those that its [`MachineBuilder`] gives it, and no network.
//! [`MachineBuilder::calls`] runs every call of a method whose arguments are constant, which decodes an
//! obfuscated app's strings.

mod calls;
mod class_path;
mod machine;
mod value;

pub use calls::CallSite;
pub use class_path::{ClassPath, Method};
pub use machine::{Machine, MachineBuilder};
pub use value::{Object, Value};

use crate::stopped::escaped;
use crate::{Stopped, Uncaught};
use seaglass_dex::Error;

fn public(error: Error) -> crate::Error {
    match error {
        Error::Exception(exception) => {
            Stopped::Uncaught(Uncaught { summary: exception.summary(), report: exception.trace }).into()
        }
        Error::Exit(status) => Stopped::Exit(status).into(),
        Error::Interrupted => Stopped::Interrupted.into(),
        Error::OutOfFuel => Stopped::OutOfFuel.into(),
        error => escaped(error),
    }
}
