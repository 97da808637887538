//! A long run: many seeds, a tally, and a small module for each failure.

use crate::case::Case;
use crate::check::{Checker, Verdict};
use crate::engines::subject;
use crate::{generate, isolate, shrink};
use anyhow::{Result, bail};
use std::ops::Range;
use std::path::Path;
use std::time::Instant;
use wasmparser::{Validator, WasmFeatures};

/// The seeds that one child process tries.
const BATCH: u64 = 500;
/// V8 never forgets a type, so Node is replaced after this many seeds. The tally is shown then too.
const SEASON: u64 = 10_000;
/// After this many, more failures are most likely the same again.
const MAX_FAILURES: usize = 10;

pub struct Campaign<'a> {
    checker: Checker,
    folder: &'a Path,
    start: Instant,
    agreed: usize,
    skipped: usize,
    failed: usize,
    calls: usize,
    stops: usize,
}

impl<'a> Campaign<'a> {
    pub fn new(checker: Checker, folder: &'a Path) -> Self {
        Self { checker, folder, start: Instant::now(), agreed: 0, skipped: 0, failed: 0, calls: 0, stops: 0 }
    }

    /// Gives whether nothing failed.
    pub fn run(mut self, mut seeds: Range<u64>) -> Result<bool> {
        let uses_v8 = self.checker.uses_v8();
        while !seeds.is_empty() && self.failed < MAX_FAILURES {
            let first = seeds.start;
            let check = |index| self.checker.check(&generate::case(first + index, uses_v8));
            let verdicts = isolate::verdicts(BATCH.min(seeds.end - first), check)?;
            seeds.start += verdicts.len() as u64;
            let is_season_over = first / SEASON != seeds.start / SEASON;
            // A child that died may have left a reply unread, and a skip may mean that Node has died.
            if is_season_over || verdicts.iter().any(leaves_node_in_doubt) {
                self.checker = Checker::new(uses_v8)?;
            }
            for (seed, verdict) in (first..).zip(verdicts) {
                self.record(seed, verdict)?;
            }
            if is_season_over && !seeds.is_empty() {
                self.show_tally();
            }
        }
        self.show_tally();
        Ok(self.failed == 0)
    }

    fn record(&mut self, seed: u64, verdict: Verdict) -> Result<()> {
        match verdict {
            Verdict::Agreed { calls, stops } => {
                self.agreed += 1;
                self.calls += calls;
                self.stops += stops;
            }
            Verdict::Skipped(_) => {
                self.skipped += 1;
                println!("seed {seed} {verdict}");
            }
            Verdict::Failed(_) => {
                self.failed += 1;
                println!("seed {seed} {verdict}");
                if self.failed <= MAX_FAILURES {
                    self.save(seed)?;
                }
            }
        }
        Ok(())
    }

    fn save(&mut self, seed: u64) -> Result<()> {
        let case = generate::case(seed, self.checker.uses_v8());
        let path = self.folder.join(format!("{seed}.wat"));
        std::fs::create_dir_all(self.folder)?;
        std::fs::write(&path, case.to_text()?)?;
        match shrunk(&mut self.checker, &case) {
            Ok(text) => std::fs::write(&path, text)?,
            Err(error) => println!("  not shrunk: {error:#}"),
        }
        println!("  see {}", path.display());
        Ok(())
    }

    fn show_tally(&self) {
        let Self { agreed, skipped, failed, calls, stops, .. } = *self;
        let (returned, seconds) = ((calls - stops) * 100 / calls.max(1), self.start.elapsed().as_secs());
        println!(
            "{agreed} agree, {failed} fail, {skipped} skipped; {returned}% of {calls} calls return; {seconds} s"
        );
    }
}

fn leaves_node_in_doubt(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Agreed { .. } => false,
        Verdict::Skipped(reason) => reason.contains("Node"),
        Verdict::Failed(reason) => reason.starts_with("hangs"),
    }
}

/// The text of a small module that fails as `case` does.
pub fn shrunk(checker: &mut Checker, case: &Case) -> Result<String> {
    let Some(mut reason) = failure(checker, case)? else { bail!("it does not fail by itself") };
    if reason.starts_with("hangs") {
        bail!("each try would take minutes");
    }
    let text = shrink::shrink(&case.to_text()?, |text| {
        let Ok(binary) = wat::parse_str(text) else { return Ok(false) };
        if Validator::new_with_features(WasmFeatures::all()).validate_all(&binary).is_err() {
            return Ok(false);
        }
        let found = failure(checker, &Case { binary, ..*case })?;
        let same_kind = found.filter(|found| found.split(' ').next() == reason.split(' ').next());
        Ok(same_kind.map(|found| reason = found).is_some())
    })?;
    Ok(format!("{}\n;; {reason}\n{text}\n", case.header()))
}

fn failure(checker: &mut Checker, case: &Case) -> Result<Option<String>> {
    let verdict = isolate::verdicts(1, |_| match case.script() {
        Ok(script) if !subject::is_endless(case, &script) => checker.check(case),
        _ => Verdict::Skipped("it does not end".into()),
    })?
    .remove(0);
    if leaves_node_in_doubt(&verdict) {
        *checker = Checker::new(checker.uses_v8())?;
    }
    Ok(if let Verdict::Failed(reason) = verdict { Some(reason) } else { None })
}
