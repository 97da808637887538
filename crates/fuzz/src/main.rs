//! A differential fuzzer: it runs random modules in seaglass and in another engine, and compares what they do.
//!
//! `generate` makes a `Case` from a seed, `engines` run it, and `check` compares the runs. A `campaign` does that
//! for many seeds in child processes (`isolate`), so that it outlives a crash, and `shrink`s what fails.

mod campaign;
mod case;
mod check;
mod engines;
mod generate;
mod isolate;
mod shrink;

use anyhow::{Context, Result, bail};
use campaign::Campaign;
use case::Case;
use check::{Checker, Verdict};
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: fuzz [--no-v8] COMMAND
  run FIRST..END [FOLDER]  try these seeds, and leave each failure, shrunk, in FOLDER (target/fuzz)
  print SEED               print the module of a seed
  check FILE               try a module that `run` or `print` gave
  shrink FILE              print a smaller module that fails as this one does";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match obey(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Gives whether all was well.
fn obey(arguments: &[&str]) -> Result<bool> {
    let (uses_v8, arguments) =
        arguments.strip_prefix(&["--no-v8"]).map_or((true, arguments), |rest| (false, rest));
    let checker =
        || Checker::new(uses_v8).context("V8 is not available; `--no-v8` compares with wasmi alone");
    match *arguments {
        ["run", seeds] | ["run", seeds, _] => {
            let (seeds, folder) = (parse_seeds(seeds)?, arguments.get(2).unwrap_or(&"target/fuzz"));
            Campaign::new(checker()?, Path::new(folder)).run(seeds)
        }
        ["print", seed] => {
            println!("{}", generate::case(seed.parse().context("a seed is a number")?, uses_v8).to_text()?);
            Ok(true)
        }
        ["check", path] => {
            let verdict = checker()?.check(&Case::read(Path::new(path))?);
            println!("{verdict}");
            Ok(matches!(verdict, Verdict::Agreed { .. }))
        }
        ["shrink", path] => {
            println!("{}", campaign::shrunk(&mut checker()?, &Case::read(Path::new(path))?)?);
            Ok(true)
        }
        _ => bail!("{USAGE}"),
    }
}

fn parse_seeds(text: &str) -> Result<Range<u64>> {
    let bounds = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    bounds.context("seeds look like 0..200000")
}
