//! The `seaglass` command. It runs guests through nothing but the public library.

mod calls;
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

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use seaglass::hsail::Fault;
use seaglass::wasi::I32Exit;
use seaglass::{Error, Stopped, ThrownException, Trap, WasmBacktrace};

use load::Note;

/// What a shell reports for a program that aborted.
const TRAP_STATUS: u8 = 134;
/// What clap gives for a wrong command line.
const USAGE_STATUS: u8 = 2;

/// A fast and safe compiler and runtime for WebAssembly, DEX, Ark bytecode and HSAIL
#[derive(Parser)]
#[command(name = "seaglass", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program, or one of its functions: WebAssembly, DEX (.dex, .apk, .jar) or Ark (.abc, .hap)
    Run(run::Run),
    /// Find every call of a DEX method, and run those whose arguments are constant
    Calls(calls::Calls),
    /// Run an HSAIL kernel over NumPy arrays
    Launch(launch::Launch),
    /// Compile WebAssembly or DEX ahead of time
    Compile(compile::Compile),
    /// List what a file holds, offers and needs
    Inspect(inspect::Inspect),
    /// Show a function as bytecode, after each pass of the compiler, and as machine code
    Explain(inspect::Explain),
    /// Run test scripts in the format of WebAssembly's specification
    Wast(scripts::Scripts),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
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
        Command::Calls(command) => command.execute(),
        Command::Launch(command) => command.execute(),
        Command::Compile(command) => command.execute(),
        Command::Inspect(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Wast(command) => command.execute(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "seaglass", &mut script);
            print(String::from_utf8_lossy(&script)).map(drop)
        }
    };
    result.map_or_else(|error| ExitCode::from(report(&error)), |()| ExitCode::SUCCESS)
}

/// Gives false once the reader has seen enough, as `head` does, which is no failure.
fn print(text: impl std::fmt::Display) -> anyhow::Result<bool> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write the output"),
    }
}

/// Prints a line on standard error. If that is closed, there is nobody to tell.
fn complain(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Java and JavaScript tell of a limit by an exception.
fn limit_reached(error: &Error) -> Option<&'static Note> {
    let Some(Stopped::Uncaught(exception)) = error.downcast_ref() else { return None };
    let is = |start| exception.summary().starts_with(start);
    if is("java.lang.OutOfMemoryError") {
        Some(&Note("the guest ran out of memory; --max-heap sets its limit"))
    } else {
        (is("java.lang.StackOverflowError") || is("RangeError: Maximum call stack"))
            .then_some(&Note("the guest ran out of stack; --max-stack sets its size"))
    }
}

/// Tells the user what went wrong, and returns the exit status.
fn report(error: &Error) -> u8 {
    if let Some(I32Exit(status)) = error.downcast_ref() {
        return *status as u8;
    } else if let Some(Stopped::Exit(status)) = error.downcast_ref() {
        return *status as u8;
    }
    // A backtrace and a note are links in the chain of causes, but read best after them all.
    let backtrace = error.downcast_ref::<WasmBacktrace>().map(ToString::to_string);
    let note = error.downcast_ref::<Note>().or_else(|| limit_reached(error)).map(ToString::to_string);
    let endings: Vec<_> = backtrace.iter().chain(&note).collect();
    let causes = error.chain().map(ToString::to_string).filter(|cause| !endings.contains(&cause));
    let mut causes: Vec<_> = causes.collect();
    // A fault that is found in a file as it runs names the file by itself.
    if let [file, cause, ..] = &causes[..]
        && cause.strip_prefix(file).is_some_and(|rest| rest.starts_with([':', '!']))
    {
        causes.remove(0);
    }
    complain(format_args!("error: {}", causes.join(": ")));
    endings.iter().for_each(complain);
    if error.is::<options::Misfit>() {
        return USAGE_STATUS;
    }
    let has_trapped =
        error.is::<Trap>() || error.is::<Stopped>() || error.is::<ThrownException>() || error.is::<Fault>();
    if has_trapped || backtrace.is_some() { TRAP_STATUS } else { 1 }
}
