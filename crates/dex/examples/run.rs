//! Runs a DEX program on the engine alone, which builds sooner than the command. It is for work on this crate.
//!
//! ```text
//! run [--library FILE] [--classpath FILE]... [--main CLASS] [--tier quick|hot|at-once] [--patience TICKS]
//!     [--gc-stress] [--verify] [--max-heap MIB] [--timeout SECONDS] [--dir PATH] [--perf-map] [--jitdump]
//!     [--compile-all] FILE [ARGS...]
//! ```

use seaglass_dex::decode::ClassPath;
use seaglass_dex::{Config, Directory, Machine};
use seaglass_runtime::{Effort, Profiler, Strategy};
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, process};

fn main() {
    process::exit(run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        1
    }))
}

fn run() -> Result<i32, Box<dyn Error>> {
    let mut config = Config {
        stdin: Arc::new(Mutex::new(io::stdin())),
        stdout: Arc::new(Mutex::new(io::stdout())),
        stderr: Arc::new(Mutex::new(io::stderr())),
        ..Config::default()
    };
    config.options.verify = false;
    let (mut files, mut main, mut timeout, mut compiles_all) = (Vec::new(), None, None, false);
    let mut arguments = std::env::args().skip(1);
    loop {
        let argument = arguments.next().ok_or("name a file")?;
        let mut value = || arguments.next().ok_or("an option lacks its value");
        match argument.as_str() {
            "--library" => config.library = Some(fs::read(value()?)?.into()),
            "--classpath" => files.push(value()?),
            "--main" => main = Some(format!("L{};", value()?.replace('.', "/"))),
            "--tier" => {
                config.options.strategy = match value()?.as_str() {
                    "quick" => Strategy::Ahead(Effort::Quick),
                    "hot" => Strategy::Ahead(Effort::Hot),
                    _ => Strategy::TieredAtOnce,
                }
            }
            "--patience" => config.options.patience = value()?.parse()?,
            "--gc-stress" => config.gc_stress = true,
            "--verify" => config.options.verify = true,
            "--max-heap" => config.max_heap = value()?.parse::<u64>()? << 20,
            "--timeout" => timeout = Some(Duration::try_from_secs_f64(value()?.parse()?)?),
            "--dir" => config.directories.push(value().map(|path| Directory {
                host: (&path).into(),
                guest: path,
                writable: true,
            })?),
            "--perf-map" => config.options.profiler = Some(Profiler::PerfMap),
            "--jitdump" => config.options.profiler = Some(Profiler::JitDump),
            "--compile-all" => compiles_all = true,
            _ => break files.insert(0, argument),
        }
    }
    let mut class_path = ClassPath::default();
    for file in &files {
        class_path.add(file, fs::read(file)?.into())?;
    }
    let class_path = Arc::new(class_path);
    if compiles_all {
        let faults = Machine::new(class_path.clone(), config.clone())?.faults();
        faults.iter().for_each(|fault| eprintln!("{fault:?}"));
        println!("{} bytes", Machine::compile(class_path, config)?.1.len());
        return Ok((!faults.is_empty()).into());
    }
    let mut machine = Machine::new(class_path.clone(), config)?;
    let main = main.or_else(|| {
        let mut classes = class_path
            .files
            .iter()
            .flat_map(|file| file.class_ids().map(|id| file.descriptor(file.class(id).ty)));
        classes
            .find(|class| machine.function(&format!("{class}->main([Ljava/lang/String;)V")).is_some())
            .map(String::from)
    });
    Ok(machine.run_main(&main.ok_or("there is no main method")?, &arguments.collect::<Vec<_>>(), timeout)?)
}
