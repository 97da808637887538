//! For work on speed: a record of hot compiles and deoptimizations, and counts of what leaves generated code.

use crate::Machine;
use crate::decode::{MethodId, Opcode};
use rustc_hash::FxHashMap;
use std::fmt::{Arguments, Write};
use std::time::Instant;

/// How many of the commonest departures a report lists.
const LISTED: usize = 16;

/// A way from generated code to the host.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Departure {
    /// The slow path of the instruction at an offset.
    Instruction(MethodId, u32, Opcode),
    Native(u32),
}

pub struct Trace {
    start: Instant,
    events: String,
    departures: FxHashMap<Departure, u64>,
}

impl Trace {
    pub fn event(&mut self, text: Arguments) {
        let _ = writeln!(self.events, "{:8.1} ms  {text}", self.start.elapsed().as_secs_f64() * 1e3);
    }

    #[cold]
    pub fn count(&mut self, departure: Departure) {
        *self.departures.entry(departure).or_default() += 1;
    }
}

impl Machine {
    pub fn start_trace(&mut self) {
        let (events, departures) = Default::default();
        self.feedback.trace = Some(Box::new(Trace { start: Instant::now(), events, departures }));
    }

    /// Ends the trace, and gives its text.
    pub fn finish_trace(&mut self) -> String {
        let Some(trace) = self.feedback.trace.take() else { return String::new() };
        let (mut text, mut departures) = (trace.events, Vec::from_iter(trace.departures));
        departures.sort_unstable_by_key(|&(_, count)| std::cmp::Reverse(count));
        for &(departure, count) in departures.iter().take(LISTED) {
            let _ = match departure {
                Departure::Instruction(method, offset, opcode) => {
                    let name = crate::translate::name_of(&self.file, method);
                    writeln!(text, "{count:11}  {opcode:?} in {name} at {offset:#x}")
                }
                Departure::Native(method) => {
                    let (owner, name) = self.native_name(method).unwrap_or_default();
                    writeln!(text, "{count:11}  {owner} {name}")
                }
            };
        }
        let bodies = &self.feedback.translated;

        let compiled = bodies.iter().filter(|body| body.has_code.get());
        let (compiled, with_code): (usize, u32) =
            (compiled.clone().count(), compiled.map(|body| body.size).sum());
        let bytes: u32 = bodies.iter().map(|body| body.size).sum();
        let _ = writeln!(
            text,
            "{} methods ran, with {bytes} bytes; {compiled} have code, with {with_code}",
            bodies.len()
        );

        text
    }
}
