//! Runs scripts in the format of WebAssembly's specification tests.
//!
//! ```
//! let script = r#"
//!     (module (func (export "one") (result i32) (i32.const 1)))
//!     (assert_return (invoke "one") (i32.const 2))"#;
//! let report = seaglass::wast::run(&seaglass::Engine::default(), script);
//! assert_eq!(report.passed, 1);
//! assert_eq!(report.failures[0].to_string(), "3:6: expected [i32 2], got [i32 1]");
//! ```

mod directives;
mod spectest;
mod traps;
mod values;

use std::fmt;

use wast::lexer::Lexer;
use wast::parser::{self, ParseBuffer};

use crate::Engine;
use directives::{Outcome, Runner};

/// What came of a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How many directives passed.
    pub passed: usize,
    /// Every other directive, in the script's order; or the reason why the script cannot be parsed.
    pub failures: Vec<Failure>,
}

/// A directive that failed. It displays as `LINE:COLUMN: MESSAGE`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The line, from 1.
    pub line: usize,
    /// The byte in that line, from 1.
    pub column: usize,
    /// What went wrong.
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// Runs every directive of `script`, and goes on after one fails.
///
/// A trap must have the cause that the script names. For a module that must be refused, the wording is not
/// compared.
pub fn run(engine: &Engine, script: &str) -> Report {
    let script = script.strip_prefix('\u{feff}').unwrap_or(script);
    let Outcome { passed, mut failures } = parse_and_run(engine, script)
        .unwrap_or_else(|error| Outcome { passed: 0, failures: vec![(error.span(), syntax_error(error))] });
    failures.sort_by_key(|(span, _)| span.offset());

    let (mut line, mut line_start, mut scanned) = (1, 0, 0);
    let failures = failures.into_iter().map(|(span, error)| {
        let offset = span.offset().min(script.len());
        for newline in (scanned..offset).filter(|&index| script.as_bytes()[index] == b'\n') {
            (line, line_start) = (line + 1, newline + 1);
        }
        scanned = offset;
        Failure { line, column: offset - line_start + 1, message: format!("{error:#}") }
    });
    Report { passed, failures: failures.collect() }
}

fn parse_and_run(engine: &Engine, script: &str) -> Result<Outcome, wast::Error> {
    let mut lexer = Lexer::new(script);
    // The tests of export names use every kind of character.
    lexer.allow_confusing_unicode(true);
    let buffer = ParseBuffer::new_with_lexer(lexer)?;
    Ok(Runner::new(engine).run(parser::parse::<wast::Wast>(&buffer)?.directives))
}

fn syntax_error(error: wast::Error) -> anyhow::Error {
    anyhow::anyhow!("{}", seaglass_wasm::symbol::Escaped(&error.message()))
}
