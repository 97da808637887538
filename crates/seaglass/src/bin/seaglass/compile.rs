//! `seaglass compile`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use seaglass::{Effort, Engine, Format};

use crate::load::Source;
use crate::options::{self, CodeOptions};

#[derive(clap::Args)]
pub struct Compile {
    /// WebAssembly, as binary or text, or DEX
    file: PathBuf,
    /// For DEX: another file to search for classes, which the artifact includes
    #[arg(long, value_name = "FILE")]
    classpath: Vec<PathBuf>,
    /// Where to write the artifact [default: FILE's name with .cwasm or .cdex, in the current folder]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Make code that counts fuel, for `run --fuel`
    #[arg(long)]
    count_fuel: bool,
    /// Check the compiler's work after each pass; and for DEX, fail if any class or method is invalid
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    code: CodeOptions,
}

impl Compile {
    pub fn execute(self) -> Result<()> {
        let source = Source::open(&self.file)?;
        if source.is_precompiled {
            bail!("{} is already precompiled", self.file.display());
        }
        ensure!(
            source.format != Format::Ark,
            "{}: Ark bytecode is compiled from what it does as it runs, never ahead of time: use `seaglass run`",
            self.file.display()
        );
        let flags: [(_, _, &[_]); _] = [
            ("--classpath", !self.classpath.is_empty(), &[Format::Dex]),
            ("--count-fuel", self.count_fuel, &[Format::WebAssembly]),
        ];
        options::check_fit(source.format, &flags)?;
        let mut config = self.code.config(Some(Effort::Hot));
        config.consume_fuel(self.count_fuel);
        if self.verify {
            config.verify_compiler(true);
        }
        let line = Arc::new(Mutex::new(ProgressLine { due: Instant::now() + PATIENCE, is_shown: false }));
        if io::stderr().is_terminal() {
            let line = line.clone();
            // A thread that finds another drawing has no need to.
            config
                .on_progress(move |done, total| drop(line.try_lock().map(|mut line| line.draw(done, total))));
        }
        let engine = Engine::new(&config)?;
        let output = |extension| {
            let named_after_file =
                PathBuf::from(self.file.file_name().unwrap_or_default()).with_extension(extension);
            self.output.clone().unwrap_or(named_after_file)
        };
        let outcome = match source.format {
            Format::Dex => {
                let class_path = source.class_path(&self.classpath)?;
                if self.verify {
                    class_path.verify()?;
                }
                class_path.precompile_to_file(&engine, output("cdex"))
            }
            _ => source.with_advice(|source| source.precompile(&engine, &output("cwasm"))),
        };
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
