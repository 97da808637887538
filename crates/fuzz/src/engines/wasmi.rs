//! wasmi, an interpreter, as an oracle.

use super::{INSTANTIATED, Outcome, Run, describe_memory};
use crate::case::{Case, Script};
use anyhow::{Context, Result};
use wasmi::errors::{ErrorKind, InstantiationError, MemoryError, TableError};
use wasmi::{Config, Engine, Error, Instance, Module, Store, TrapCode};

/// Fails if wasmi has no opinion: when it refuses the module, or runs out of something.
pub fn run(case: &Case, script: &Script) -> Result<Run> {
    let mut config = Config::default();
    config.wasm_wide_arithmetic(true).wasm_custom_page_sizes(true);
    let engine = Engine::new(&config);
    let module = Module::new(&engine, &case.binary)?;
    let mut store = Store::new(&engine, ());
    let instance = match Instance::new(&mut store, &module, &[]) {
        Ok(instance) => instance,
        Err(error) => return Ok(vec![describe_stop(error)?]),
    };
    let mut run = vec![INSTANTIATED.into()];
    for call in &script.calls {
        let function = instance.get_typed_func::<(i64, i64, i64, i64), i64>(&store, call.name)?;
        let result = function.call(&mut store, call.arguments.into());
        run.push(result.map(|result| result.to_string()).or_else(describe_stop)?);
    }
    for name in &script.memories {
        let memory = instance.get_memory(&store, name).context("a memory is missing")?;
        run.push(describe_memory(memory.data(&store)));
    }
    Ok(run)
}

fn describe_stop(error: Error) -> Result<Outcome> {
    let trap = match error.kind() {
        ErrorKind::Memory(MemoryError::OutOfBoundsAccess) => Some(TrapCode::MemoryOutOfBounds),
        ErrorKind::Table(TableError::InitOutOfBounds)
        | ErrorKind::Instantiation(InstantiationError::ElementSegmentDoesNotFit { .. }) => {
            Some(TrapCode::TableOutOfBounds)
        }
        _ => error.as_trap_code(),
    };
    match trap {
        None | Some(TrapCode::StackOverflow | TrapCode::OutOfSystemMemory) => Err(error.into()),
        Some(trap) => Ok(format!("{trap:?}")),
    }
}
