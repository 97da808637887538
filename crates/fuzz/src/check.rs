//! Comparing seaglass with an oracle on one case.

use crate::case::{Case, Oracle, Script};
use crate::engines::subject::{self, Settings};
use crate::engines::v8::V8;
use crate::engines::{Run, wasmi};
use anyhow::{Context, Result};
use std::fmt;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Verdict {
    /// `stops` of the `calls` ended in a trap or an exception. A failed instantiation counts as one call.
    Agreed { calls: usize, stops: usize },
    /// The oracle has no opinion, for this reason.
    Skipped(String),
    /// The first word says how: `differs`, `fails` or `crashes`.
    Failed(String),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agreed { calls, stops } => write!(f, "agrees: {calls} calls, {stops} stopped"),
            Self::Skipped(reason) => write!(f, "skipped: {}", reason.replace('\n', " ")),
            Self::Failed(reason) => f.write_str(&reason.replace('\n', " ")),
        }
    }
}

impl Verdict {
    /// Reads back what `Display` wrote.
    pub fn parse(line: &str) -> Self {
        let agreed = || {
            let (calls, stops) =
                line.strip_prefix("agrees: ")?.strip_suffix(" stopped")?.split_once(" calls, ")?;
            Some(Self::Agreed { calls: calls.parse().ok()?, stops: stops.parse().ok()? })
        };
        let skipped = || Some(Self::Skipped(line.strip_prefix("skipped: ")?.into()));
        agreed().or_else(skipped).unwrap_or_else(|| Self::Failed(line.into()))
    }
}

pub struct Checker {
    v8: Option<V8>,
}

impl Checker {
    pub fn new(uses_v8: bool) -> Result<Self> {
        Ok(Self { v8: uses_v8.then(V8::start).transpose()? })
    }

    pub fn uses_v8(&self) -> bool {
        self.v8.is_some()
    }

    pub fn check(&mut self, case: &Case) -> Verdict {
        let (script, expected) = match self.ask_oracle(case) {
            Ok(answer) => answer,
            Err(error) => return Verdict::Skipped(format!("{error:#}")),
        };
        for settings in Settings::for_case(case) {
            let failure = match subject::run(case, &script, settings) {
                Ok(found) => difference(&script, &expected, &found)
                    .map(|what| format!("differs at {settings}: {what}")),
                Err(error) => Some(format!("fails at {settings}: {error:#}")),
            };
            if let Some(failure) = failure {
                return Verdict::Failed(failure);
            }
        }
        if case.seed.is_multiple_of(4)
            && let Err(error) = subject::run_damaged(case)
        {
            return Verdict::Failed(format!("fails when damaged: {error:#}"));
        }
        match expected.get(1..=script.calls.len()) {
            Some(results) => Verdict::Agreed {
                calls: results.len(),
                stops: results.iter().filter(|result| result.parse::<i64>().is_err()).count(),
            },
            None => Verdict::Agreed { calls: 1, stops: 1 },
        }
    }

    fn ask_oracle<'a>(&mut self, case: &'a Case) -> Result<(Script<'a>, Run)> {
        let script = case.script()?;
        let run = match case.oracle {
            Oracle::Wasmi => wasmi::run(case, &script)?,
            Oracle::V8 => self.v8.as_mut().context("this case needs V8")?.run(case, &script)?,
        };
        Ok((script, run))
    }
}

/// The first step at which two runs differ.
fn difference(script: &Script, expected: &Run, found: &Run) -> Option<String> {
    let step =
        (0..expected.len().max(found.len())).find(|&step| match (expected.get(step), found.get(step)) {
            (Some(expected), Some(found)) => !expected.split('|').any(|allowed| allowed == found),
            _ => true,
        })?;
    let calls = script.calls.iter().map(|call| format!("{}{:?}", call.name, call.arguments));
    let memories = script.memories.iter().map(ToString::to_string);
    let name =
        std::iter::once("instantiation".into()).chain(calls).chain(memories).nth(step).unwrap_or_default();
    let [expected, found] = [expected, found].map(|run| run.get(step).map_or("nothing", String::as_str));
    Some(format!("{name} gives {found}, but should give {expected}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate;

    #[test]
    fn a_wrong_result_trap_or_memory_is_a_difference() {
        let text = r#"(module (memory (export "fuzz.memory") 1)
            (func (export "fuzz.run") (param i64 i64 i64 i64) (result i64)
                (i64.store (i32.const 65528) (i64.const 1)) (i64.div_u (i64.const 6) (i64.const 2))))"#;
        let case =
            |text: &str| Case { seed: 0, oracle: Oracle::Wasmi, binary: wat::parse_str(text).unwrap() };
        let original = case(text);
        let (script, expected) = Checker::new(false).unwrap().ask_oracle(&original).unwrap();
        let changed = |from, to| {
            let found = subject::run(&case(&text.replace(from, to)), &script, Settings::default()).unwrap();
            difference(&script, &expected, &found)
        };
        assert_eq!(changed("const 6)", "const 7)"), None);
        assert!(changed("const 2", "const 3").unwrap().ends_with("gives 2, but should give 3"));
        assert!(changed("const 2", "const 0").unwrap().contains("gives IntegerDivisionByZero"));
        assert!(
            changed("const 1", "const 0x100000001").unwrap().starts_with("fuzz.memory gives 65536 bytes")
        );
    }

    #[test]
    fn seeded_modules_agree_with_the_oracles() {
        use std::io::Write;
        let mut checker = Checker::new(true).or_else(|error| {
            // Not `eprintln!`, which the harness would hide.
            writeln!(std::io::stderr(), "fuzzing against wasmi only: {error:#}")?;
            Checker::new(false)
        });
        let checker = checker.as_mut().unwrap();
        let (mut all_calls, mut all_stops, mut skipped) = (0, 0, 0);
        for seed in 0..120 {
            match checker.check(&generate::case(seed, checker.uses_v8())) {
                Verdict::Agreed { calls, stops } => {
                    (all_calls, all_stops) = (all_calls + calls, all_stops + stops)
                }
                Verdict::Skipped(_) => skipped += 1,
                Verdict::Failed(reason) => panic!("seed {seed} {reason}"),
            }
        }
        assert!(skipped < 4, "the oracles had no opinion of {skipped} modules");
        assert!(all_stops * 3 < all_calls, "{all_stops} of {all_calls} calls stop early, and so test little");
    }
}
