//! The flags that several subcommands share, and the syntax of sizes and durations.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use seaglass::{Config, Effort, Engine, Format};

use crate::complain;

#[derive(Clone, Copy, clap::ValueEnum)]
enum EffortName {
    /// Compile in the least time
    Quick,
    /// Make the fastest code
    Hot,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Code")]
pub struct CodeOptions {
    /// Compile only at this effort; for WebAssembly, every function before it runs
    #[arg(long)]
    effort: Option<EffortName>,
    /// Compile on at most N threads [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Use only the instructions of x86-64-v2, or of ARMv8.0
    #[arg(long)]
    baseline_cpu: bool,
    /// Compile for the oldest processor of an architecture, as in aarch64-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE", value_parser = triple)]
    target: Option<String>,
    /// Make NaNs and relaxed SIMD give the same bits on every processor
    #[arg(long)]
    deterministic: bool,
    /// Print the time that each pass of the compiler took
    #[arg(long)]
    time_passes: bool,
}

impl CodeOptions {
    pub fn asks_for_hot(&self) -> bool {
        matches!(self.effort, Some(EffortName::Hot))
    }

    /// Without `--effort`, the effort is `default`; with neither, functions compile as they are needed.
    pub fn config(&self, default: Option<Effort>) -> Config {
        let mut config = Config::new();
        config
            .baseline_cpu(self.baseline_cpu)
            .deterministic(self.deterministic)
            .time_passes(self.time_passes);
        if let Some(triple) = &self.target {
            config.target(triple).expect("the flag's parser tried it");
        }
        let chosen = self.effort.map(|name| match name {
            EffortName::Quick => Effort::Quick,
            EffortName::Hot => Effort::Hot,
        });
        if let Some(effort) = chosen.or(default) {
            config.effort(effort);
        }
        if let Some(jobs) = self.jobs {
            config.jobs(jobs.get());
        }
        config
    }
}

fn triple(text: &str) -> anyhow::Result<String> {
    Config::new().target(text).map(|_| text.into())
}

/// A flag that means nothing for the format of the file.
#[derive(Debug)]
pub struct Misfit {
    flag: &'static str,
    formats: &'static [Format],
    format: Format,
}

/// Each of `flags` has its name, whether it was given, and the formats that it is for.
pub fn check_fit(format: Format, flags: &[(&'static str, bool, &'static [Format])]) -> Result<(), Misfit> {
    match flags.iter().find(|(_, is_given, formats)| *is_given && !formats.contains(&format)) {
        Some(&(flag, _, formats)) => Err(Misfit { flag, formats, format }),
        None => Ok(()),
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let formats: Vec<_> = self.formats.iter().map(Format::to_string).collect();
        write!(f, "{} is for {}, and the file is {}", self.flag, formats.join(" and "), self.format)
    }
}

impl std::error::Error for Misfit {}

/// Prints nothing unless `--time-passes` was given.
pub fn print_pass_times(engine: &Engine) {
    for (pass, time) in engine.pass_times() {
        complain(format_args!("{:>10.3} ms  {pass}", time.as_secs_f64() * 1e3));
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Bound the heap of garbage-collected objects, as in 32MiB or 1G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_heap: Option<u64>,
    /// Bound each linear memory; for DEX and Ark, the heap
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Set the size of the guest's stack
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_stack: Option<u64>,
    /// Bound each table to N entries
    #[arg(long, value_name = "N")]
    max_table: Option<u64>,
    /// Collect very often and verify the heap each time, to find faults in seaglass
    #[arg(long)]
    gc_stress: bool,
}

impl Limits {
    pub fn apply(&self, config: &mut Config) {
        config.gc_stress(self.gc_stress);
        if let Some(bytes) = self.max_heap {
            config.max_heap(bytes);
        }
        if let Some(bytes) = self.max_memory {
            config.max_memory(bytes);
        }
        if let Some(bytes) = self.max_stack {
            config.max_stack(bytes as usize);
        }
        if let Some(entries) = self.max_table {
            config.max_table(entries);
        }
    }
}

/// Splits `1.5GiB` into its number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim_end().parse().ok().filter(|number| *number >= 0.0)?, unit.to_lowercase()))
}

/// Every unit is a power of 1,024.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let shift = match &*unit {
            "" | "b" => 0,
            "k" | "kb" | "kib" => 10,
            "m" | "mb" | "mib" => 20,
            "g" | "gb" | "gib" => 30,
            "t" | "tb" | "tib" => 40,
            _ => return None,
        };
        Some((number * (1_u64 << shift) as f64) as u64)
    });
    bytes.ok_or("expected a size such as 65536, 32MiB or 1G")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = quantity(text).and_then(|(number, unit)| {
        let seconds = match &*unit {
            "us" => 1e-6,
            "ms" => 1e-3,
            "" | "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number * seconds).ok()
    });
    duration.ok_or("expected a duration such as 200ms, 1.5s or 2m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_durations_have_units() {
        let sizes = ["4097", "32MiB", "1G", "1.5 kb"].map(size);
        assert_eq!(sizes, [4097, 32 << 20, 1 << 30, 1536].map(Ok));
        let durations = ["200ms", "1.5s", "2m", "3"].map(duration);
        assert_eq!(durations, [200, 1500, 120_000, 3000].map(Duration::from_millis).map(Ok));
        for text in ["", "M", "-1", "1e9", "inf", "1x", "1é"] {
            assert!(size(text).is_err() && duration(text).is_err(), "{text}");
        }
    }
}
