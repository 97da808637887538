//! Compiling a whole program on several threads.
//!
//! Threads take functions from one list, largest first, so that none is left with a huge one at the end.
//! The result does not depend on which thread took what.

use super::{Job, Pipeline};
use crate::code::{Unit, link};
use crate::{Artifact, Error, FrontEnd, Options};
use seaglass_ir::FunctionId;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

/// Less bytecode than this does not pay for starting a thread.
const BYTES_PER_THREAD: usize = 4096;

/// Compiles and links every function, for any target. A tiered strategy means the hot effort here.
pub fn compile(front_end: &dyn FrontEnd, options: &Options) -> Result<Artifact, Error> {
    let units = compile_each(front_end, options, front_end.functions().map(FunctionId))?;
    let start = Instant::now();
    let artifact = link(options.target, options.strategy.effort_ahead(), front_end.functions(), units);
    if let Some(timings) = &options.timings {
        timings.add("link", start.elapsed());
    }
    artifact
}

/// Compiles some functions of a lazy front end, for [`crate::Program::preload`].
pub fn compile_units(
    front_end: &dyn FrontEnd,
    options: &Options,
    functions: &[FunctionId],
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    compile_each(front_end, options, functions.iter().copied())?
        .iter()
        .for_each(|unit| unit.write(&mut bytes));
    Ok(bytes)
}

/// An artifact with no functions, whose header vouches for the units in its payload.
pub fn compile_nothing(options: &Options) -> Result<Artifact, Error> {
    link(options.target, options.strategy.effort_ahead(), 0..0, Vec::new())
}

/// The code of the functions, in the order of their numbers.
fn compile_each(
    front_end: &dyn FrontEnd,
    options: &Options,
    functions: impl Iterator<Item = FunctionId>,
) -> Result<Vec<Unit>, Error> {
    let effort = options.strategy.effort_ahead();
    let mut functions: Vec<_> =
        functions.map(|function| (Reverse(front_end.size(function)), function)).collect();
    functions.sort_unstable();
    let total: usize = functions.iter().map(|(size, _)| size.0).sum();
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));

    let work = || -> Result<Vec<Unit>, Error> {
        let (mut pipeline, mut units) = (Pipeline::default(), Vec::new());
        while let Some(&(Reverse(size), function)) = functions.get(next.fetch_add(1, Relaxed)) {
            let unit = pipeline.compile(front_end, options, Job::new(function, effort));
            units.push(unit.inspect_err(|_| next.store(functions.len(), Relaxed))?);
            if let Some(progress) = &options.progress {
                progress(done.fetch_add(size, Relaxed) + size, total);
            }
        }
        Ok(units)
    };
    let mut units = thread::scope(|scope| {
        let useful = (total / BYTES_PER_THREAD).min(functions.len());
        let count = if useful > 1 { options.threads().min(useful) } else { 1 };
        let spawn = |_| thread::Builder::new().name("seaglass-compile".into()).spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..count).map_while(spawn).collect();
        let mut units = work()?;
        for other in others {
            units.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, Error>(units)
    })?;
    units.sort_by_cached_key(Unit::function);
    Ok(units)
}
