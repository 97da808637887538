//! File tests: small text files that hold IR, and what some step makes of it.
//!
//! ```text
//! ; A comment says what the case shows.
//! ; passes: hoist
//! function f0() { … }
//! ----
//! the expected output
//! ====
//! ; Further cases may follow. They inherit the directives of the first.
//! ```
//!
//! With `SEAGLASS_UPDATE=1` in the environment, the expected output is rewritten instead of compared.

use crate::{Graph, parse, verify};
use std::fs;
use std::path::{Path, PathBuf};

const UPDATE: &str = "SEAGLASS_UPDATE";
const BEFORE_OUTPUT: &str = "----\n";
const BETWEEN_CASES: &str = "====\n";

pub struct Case<'a> {
    /// The comments and the IR.
    pub input: &'a str,
    first_of_file: &'a str,
    lines_before: usize,
}

impl<'a> Case<'a> {
    /// The value in a comment line `; key: value`.
    pub fn directive(&self, key: &str) -> Option<&'a str> {
        let value = |line: &'a str| line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(':');
        self.input.lines().chain(self.first_of_file.lines()).find_map(value).map(str::trim)
    }

    /// The functions of the input, verified.
    pub fn graphs(&self) -> Result<Vec<Graph>, String> {
        let graphs = parse(self.input)
            .map_err(|error| format!("line {}: {}", self.lines_before + error.line, error.cause))?;
        graphs.iter().try_for_each(verify).map_err(|error| format!("in the input, {error}"))?;
        Ok(graphs)
    }
}

/// Verifies a graph, and gives the text that is expected of it.
pub fn output(graph: &Graph) -> Result<String, String> {
    verify(graph).map_err(|error| format!("in the output, {error}\n{graph}"))?;
    Ok(graph.text().renumbered().to_string())
}

/// Gives each case of each `.ir` file under `folder` to `step`, and compares its output with the file's.
///
/// # Panics
///
/// If there is no file, or after all have run if any case failed or differed.
pub fn run(folder: impl AsRef<Path>, mut step: impl FnMut(&Case) -> Result<String, String>) {
    let files = files_under(folder.as_ref());
    assert!(!files.is_empty(), "there is no .ir file under {}", folder.as_ref().display());
    let updates = std::env::var_os(UPDATE).is_some_and(|value| value == "1");
    let mut failures = Vec::new();
    for path in files {
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut fail = |line, cause| failures.push(format!("{}:{line}: {cause}", path.display()));
        let updated = run_cases(&text, updates, &mut step, &mut fail);
        if updates && updated != text {
            fs::write(&path, updated).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        }
    }
    assert!(
        failures.is_empty(),
        "\n{}\nIf the new output is right, run again with {UPDATE}=1.",
        failures.join("\n")
    );
}

/// Gives the text with the actual outputs in it.
fn run_cases(
    text: &str,
    updates: bool,
    step: &mut impl FnMut(&Case) -> Result<String, String>,
    fail: &mut impl FnMut(usize, String),
) -> String {
    let (mut first_of_file, mut lines_before, mut updated) = (None, 0, Vec::new());
    for section in text.split(BETWEEN_CASES) {
        let (input, expected) = section.split_once(BEFORE_OUTPUT).unwrap_or((section, ""));
        let case = Case { input, first_of_file: first_of_file.get_or_insert(input), lines_before };
        match step(&case).map(|actual| format!("{}\n", actual.trim_end())) {
            Ok(actual) => {
                if !updates && actual.trim_end() != expected.trim_end() {
                    fail(lines_before + 1, format!("expected\n{expected}but the output is\n{actual}"));
                }
                updated.push([input, BEFORE_OUTPUT, &actual].concat());
            }
            Err(cause) => {
                fail(lines_before + 1, cause);
                updated.push(section.to_owned());
            }
        }
        lines_before += section.lines().count() + 1;
    }
    updated.join(BETWEEN_CASES)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let (mut pending, mut files) = (vec![folder.to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            pending.extend(entries.map(|entry| entry.expect("a folder of tests can be read").path()));
        } else if path.extension().is_some_and(|extension| extension == "ir") {
            files.push(path);
        }
    }
    files.sort();
    files
}
