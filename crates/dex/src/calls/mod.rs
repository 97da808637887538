//! Finds every call of a method, works out its arguments, and runs it.
//!
//! Nothing is interpreted forwards. From a call, [`origins`] follows each argument back to the one instruction
//! that made it, and [`history`] finds the last instruction that changed it, if it is an array or an object.
//! Those instructions have operands and a history of their own, and together they are a straight-line program,
//! which [`replay`] runs, with the real machine for its calls. Wherever two paths disagree, or a value comes
//! from outside the method, the site gets a reason in place of a result.

mod arithmetic;
mod changes;
mod history;
mod origins;
mod program;
mod replay;
mod runner;

use std::sync::Arc;
use std::time::Duration;

use crate::decode::ClassPath;
use crate::machine::{Config, Error, Value};
use program::Program;
use replay::Replay;
use runner::Runner;

pub struct CallSite {
    /// As in smali.
    pub caller: String,
    pub pc: u32,
    /// Those that are known, as they were before the call. The receiver of an instance method comes first.
    pub arguments: Vec<Option<Value>>,
    /// Or why there is none.
    pub result: Result<Value, String>,
}

/// Tells `report` of each call of `method`, which is written as in smali, until it returns false.
///
/// Each call gets `timeout`. One that does not end, fills the heap or ends the program may leave its machine in
/// any state, so the next gets a new one.
pub fn run(
    class_path: &Arc<ClassPath>,
    config: &Config,
    method: &str,
    timeout: Duration,
    report: &mut dyn FnMut(CallSite) -> bool,
) -> Result<(), Error> {
    let program = Program::new(class_path, method, &config.stubs);
    let mut runner = Runner::new(class_path, config, timeout)?;
    for (caller, pcs) in program.callers() {
        let mut replay = Replay::new(&program, caller, 0);
        for pc in pcs {
            let (arguments, result) = match &mut replay {
                Ok(replay) => replay.call_site(pc, &mut runner),
                Err(cause) => (Vec::new(), Err(cause.clone())),
            };
            if !report(CallSite { caller: caller.text(), pc, arguments, result }) {
                return Ok(());
            }
        }
    }
    Ok(())
}
