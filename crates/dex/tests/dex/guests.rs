//! Machines for the programs in `tests/guests`.

use seaglass_dex::decode::{Bytes, ClassPath};
use seaglass_dex::{Config, Error, Exception, Invocation, Machine, Value};
use std::sync::{Arc, Mutex};

pub fn class_path() -> Arc<ClassPath> {
    let mut class_path = ClassPath::default();
    class_path.add("guest.dex", Bytes::from_static(include_bytes!("../guests/guest.dex"))).unwrap();
    class_path.add("intruder.dex", Bytes::from_static(include_bytes!("../guests/intruder.dex"))).unwrap();
    Arc::new(class_path)
}

pub fn machine(config: Config) -> Machine {
    Machine::new(class_path(), config).unwrap()
}

/// A configuration whose standard output is kept.
pub fn capturing() -> (Config, Arc<Mutex<Vec<u8>>>) {
    let output = Arc::new(Mutex::new(Vec::new()));
    (Config { stdout: output.clone(), ..Config::default() }, output)
}

/// Calls a method of `Guest`, or with a class of its own any other.
pub fn call(machine: &mut Machine, method: &str, arguments: &[Value]) -> Result<Value, Error> {
    let class = if method.contains("->") { "" } else { "LGuest;->" };
    machine.invoke(&format!("{class}{method}"), arguments, &Invocation::default())
}

pub fn text(text: &str) -> Value {
    Value::String(text.encode_utf16().collect())
}

#[track_caller]
pub fn thrown<T: std::fmt::Debug>(result: Result<T, Error>) -> Exception {
    match result {
        Err(Error::Exception(exception)) => *exception,
        other => panic!("no exception was thrown: {other:?}"),
    }
}
