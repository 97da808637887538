//! The machine on which calls are replayed, which is replaced when a call leaves it unfit.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::decode::ClassPath;
use crate::link::FailureKind;
use crate::machine::{Config, Error, Invocation, Machine, Value};

const IDENTITY: &str = "Ljava/util/Objects;->requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;";
const COPY: &str = "Ljava/lang/System;->arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V";

pub struct Runner<'a> {
    class_path: &'a Arc<ClassPath>,
    config: &'a Config,
    machine: Machine,
    timeout: Duration,
    /// Counts the machines. An object belongs to one.
    pub generation: u32,
    /// Each static field as it was when first read, or why it could not be.
    fields: FxHashMap<String, Result<Value, String>>,
}

impl<'a> Runner<'a> {
    pub fn new(class_path: &'a Arc<ClassPath>, config: &'a Config, timeout: Duration) -> Result<Self, Error> {
        let machine = Machine::new(class_path.clone(), config.clone())?;
        Ok(Self { class_path, config, machine, timeout, generation: 0, fields: FxHashMap::default() })
    }

    pub fn invoke(
        &mut self,
        method: &str,
        arguments: &[Value],
        caller: Option<(String, u32)>,
    ) -> Result<Value, String> {
        let result = self.machine.invoke(
            method,
            arguments,
            &Invocation { caller, timeout: Some(self.timeout), shares_arrays: true },
        );
        result.map_err(|error| match error {
            Error::NotFound(cause) => FailureKind::NoMethod.because(cause).with_stub_for(method).message,
            error => self.failure(error),
        })
    }

    /// An array is a copy, so that a call that overwrites it does not spoil it for the next.
    pub fn static_field(&mut self, field: String) -> Result<Value, String> {
        if let Some(known) = self.fields.get(&field) {
            return known.clone();
        }
        let value = self
            .machine
            .static_field(&field, &Invocation { timeout: Some(self.timeout), ..Invocation::default() });
        let value = value.map_err(|error| self.failure(error));
        self.fields.insert(field, value.clone());
        value
    }

    /// Makes `array` one of the machine's, if it is not yet, and gives it the elements that it has there now.
    pub fn synchronize(&mut self, array: &mut Value) -> Result<(), String> {
        if let Value::Array { .. } = array {
            *array = self.invoke(IDENTITY, std::slice::from_ref(array), None)?;
        }
        Ok(())
    }

    /// Overwrites the elements of `array` from `start` on.
    pub fn store(&mut self, array: &mut Value, start: i64, values: Vec<Value>) -> Result<(), String> {
        let Value::Array { descriptor, elements, handle } = array else {
            return Err("it has no array".into());
        };
        let place =
            usize::try_from(start).ok().and_then(|start| elements.get_mut(start..start + values.len()));
        let place = place.ok_or("its index is out of bounds")?;
        place.clone_from_slice(&values);
        if handle.is_some() {
            let count = Value::Int(values.len() as i32);
            let source = Value::Array { descriptor: descriptor.clone(), elements: values, handle: None };
            self.invoke(
                COPY,
                &[source, Value::Int(0), array.clone(), Value::Int(start as i32), count],
                None,
            )?;
        }
        Ok(())
    }

    fn failure(&mut self, error: Error) -> String {
        let text = match &error {
            // What filled the heap may be in a static field.
            Error::Exception(exception) if exception.class == "java.lang.OutOfMemoryError" => {
                "it ran out of memory".into()
            }
            Error::Exception(exception) => return format!("it threw {}", exception.summary()),
            Error::Interrupted => format!("it ran out of time, after {:?}", self.timeout),
            Error::Exit(status) => format!("it ended the program with status {status}"),
            _ => return error.to_string(),
        };
        if let Ok(machine) = Machine::new(self.class_path.clone(), self.config.clone()) {
            self.machine = machine;
            self.generation += 1;
            self.fields.retain(|_, value| value.is_err());
        }
        text
    }
}

/// The value with no tie to the machine's arrays.
pub fn detached(value: Value) -> Value {
    match value {
        Value::Array { descriptor, elements, .. } => {
            Value::Array { descriptor, elements: elements.into_iter().map(detached).collect(), handle: None }
        }
        value => value,
    }
}
