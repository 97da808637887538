//! The `seaglass` command. It runs guests through nothing but the public library.

mod compile;
mod deadline;
mod grants;
mod inspect;
mod invoke;
mod launch;
mod load;
mod options;
mod run;
mod scripts;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use seaglass::hsail::Fault;
use seaglass::wasi::I32Exit;
use seaglass::{Error, ThrownException, Trap, WasmBacktrace};

/// What a shell reports for a program that aborted.
const TRAP_STATUS: u8 = 134;

/// A fast and safe WebAssembly compiler and runtime
#[derive(Parser)]
#[command(name = "seaglass", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a WebAssembly program
    Run(run::Run),
    /// Run an HSAIL kernel over NumPy arrays
    Launch(launch::Launch),
    /// Compile a module ahead of time
    Compile(compile::Compile),
    /// List the imports, exports, features and largest functions of a module, or its kernels
    Inspect(inspect::Inspect),
    /// Show a function as bytecode, after each pass of the compiler, and as machine code
    Explain(inspect::Explain),
    /// Run test scripts in the specification's format
    Wast(scripts::Scripts),
}

/// The arguments, with `run` put before a first one that is a file, as Wasmtime has it.
fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let is_verb =
        |word: &OsString| word.to_str().is_some_and(|word| word == "help" || Command::has_subcommand(word));
    if words.get(1).is_some_and(|first| !is_verb(first) && Path::new(first).is_file()) {
        words.insert(1, "run".into());
    }
    words
}

fn main() -> ExitCode {
    let result = match Arguments::parse_from(command_line()).command {
        Command::Run(command) => command.execute(),
        Command::Launch(command) => command.execute(),
        Command::Compile(command) => command.execute(),
        Command::Inspect(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Wast(command) => command.execute(),
    };
    result.map_or_else(|error| ExitCode::from(report(&error)), |()| ExitCode::SUCCESS)
}

/// Prints a line on standard error. If that is closed, there is nobody to tell.
fn complain(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Tells the user what went wrong, and returns the exit status.
fn report(error: &Error) -> u8 {
    if let Some(I32Exit(status)) = error.downcast_ref() {
        return *status as u8;
    }
    // The backtrace is one link in the chain of causes, but reads best after them all.
    let backtrace = error.downcast_ref::<WasmBacktrace>().map(ToString::to_string);
    let causes = error.chain().map(ToString::to_string).filter(|cause| Some(cause) != backtrace.as_ref());
    complain(format_args!("error: {}", causes.collect::<Vec<_>>().join(": ")));
    backtrace.iter().for_each(complain);
    let has_trapped = error.is::<Trap>() || error.is::<ThrownException>() || error.is::<Fault>();
    if has_trapped || backtrace.is_some() { TRAP_STATUS } else { 1 }
}
