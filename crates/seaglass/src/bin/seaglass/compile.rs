//! `seaglass compile`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use seaglass::{Effort, Engine};

use crate::load::Source;
use crate::options::{self, CodeOptions};

#[derive(clap::Args)]
pub struct Compile {
    /// The module, as binary or text
    file: PathBuf,
    /// Where to write the artifact [default: FILE's name with .cwasm, in the current folder]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Make code that counts fuel, for `run --fuel`
    #[arg(long)]
    count_fuel: bool,
    #[command(flatten)]
    code: CodeOptions,
}

impl Compile {
    pub fn execute(self) -> Result<()> {
        let source = Source::open(&self.file)?;
        if source.is_precompiled {
            bail!("{} is already precompiled", self.file.display());
        }
        let mut config = self.code.config(Some(Effort::Hot));
        config.consume_fuel(self.count_fuel);
        let line = Arc::new(Mutex::new(ProgressLine { due: Instant::now() + PATIENCE, is_shown: false }));
        if io::stderr().is_terminal() {
            let line = line.clone();
            // A thread that finds another drawing has no need to.
            config
                .on_progress(move |done, total| drop(line.try_lock().map(|mut line| line.draw(done, total))));
        }
        let engine = Engine::new(&config)?;
        let named_after_file =
            || PathBuf::from(self.file.file_name().unwrap_or_default()).with_extension("cwasm");
        let outcome = source.precompile(&engine, &self.output.unwrap_or_else(named_after_file));
        if line.lock().is_ok_and(|line| line.is_shown) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
        options::print_pass_times(&engine);
        outcome
    }
}

/// How long compiling may take before it shows progress.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

struct ProgressLine {
    due: Instant,
    is_shown: bool,
}

impl ProgressLine {
    fn draw(&mut self, done: usize, total: usize) {
        let now = Instant::now();
        if now >= self.due {
            *self = Self { due: now + REDRAW, is_shown: true };
            let percent = done * 100 / total.max(1);
            let bar = "=".repeat(percent / 4);
            let _ = io::stderr().write_all(format!("{ERASE_LINE}Compiling [{bar:25}] {percent}%").as_bytes());
        }
    }
}
