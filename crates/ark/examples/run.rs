//! Runs an Ark file without the rest of seaglass, for work on this crate.
//!
//! `run [--entry RECORD] [--tier quick|at-once] [--deoptimize] [--gc-stress] [--verify] FILE`
//!
//! For speed, `--trace` lists hot compiles, deoptimizations and slow paths, `--timings` adds up the compiler's
//! passes, and `--perf` and `--jitdump` tell `perf` of the code.

use seaglass_ark::decode::{Bytes, Package};
use seaglass_ark::{Config, Failure, Machine};
use seaglass_runtime::{Effort, Profiler, Strategy};
use std::error::Error;
use std::io::{BufWriter, stdout};
use std::process::ExitCode;
use std::sync::Arc;

fn run() -> Result<(), Box<dyn Error>> {
    let mut config = Config { stdout: Box::new(BufWriter::new(stdout())), ..Config::default() };
    config.options.verify = false;
    let (mut arguments, mut entry, mut path, mut traces) = (std::env::args().skip(1), None, None, false);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--entry" => entry = arguments.next(),
            "--tier" => {
                config.options.strategy = match arguments.next().as_deref() {
                    Some("quick") => Strategy::Ahead(Effort::Quick),
                    Some("at-once") => Strategy::TieredAtOnce,
                    _ => return Err("the tier is `quick` or `at-once`".into()),
                }
            }
            "--deoptimize" => config.forces_deoptimization = true,
            "--gc-stress" => config.heap.stress = true,
            "--verify" => config.options.verify = true,
            "--perf" => config.options.profiler = Some(Profiler::PerfMap),
            "--jitdump" => config.options.profiler = Some(Profiler::JitDump),
            "--timings" => config.options.timings = Some(Arc::default()),
            "--trace" => traces = true,
            _ => path = Some(argument),
        }
    }
    let path = path.ok_or("name a file")?;
    let Package { file, entry: default } = Package::open(&path, Bytes::from(std::fs::read(&path)?))?;
    let entry = default
        .map(|record| file.record(record).name.to_string())
        .or(entry)
        .ok_or("name the entry record")?;
    let timings = config.options.timings.clone();
    let mut machine = Machine::new(Arc::new(file), config)?;
    if traces {
        machine.start_trace();
    }
    let outcome = machine.run(&entry);
    eprint!("{}{}", machine.finish_trace(), timings.map(|timings| timings.to_string()).unwrap_or_default());
    match outcome {
        Err(Failure::Uncaught { message, stack }) => Err(format!("uncaught {message}{stack}").into()),
        outcome => Ok(outcome.map(drop)?),
    }
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
