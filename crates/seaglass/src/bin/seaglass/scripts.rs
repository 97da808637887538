//! `seaglass wast`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use seaglass::{Effort, Engine};

use crate::options::{self, CodeOptions, Limits};
use crate::{complain, load};

#[derive(clap::Args)]
pub struct Scripts {
    /// The scripts, each of which runs in a store of its own
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    #[command(flatten)]
    code: CodeOptions,
    #[command(flatten)]
    limits: Limits,
}

impl Scripts {
    pub fn execute(self) -> Result<()> {
        let mut config = self.code.config(Some(Effort::Quick));
        self.limits.apply(&mut config);
        let engine = Engine::new(&config)?;
        let mut failed = 0;
        for path in &self.scripts {
            let name = path.display();
            let Ok(script) = read(path).inspect_err(|error| complain(format_args!("{error:#}"))) else {
                failed += 1;
                continue;
            };
            let report = seaglass::wast::run(&engine, &script);
            report.failures.iter().for_each(|failure| complain(format_args!("{name}:{failure}")));
            // The exit status carries the verdict even if the output is closed.
            let _ =
                writeln!(io::stdout(), "{name}: {} passed, {} failed", report.passed, report.failures.len());
            failed += usize::from(!report.failures.is_empty());
        }
        options::print_pass_times(&engine);
        ensure!(failed == 0, "{failed} of {} scripts failed", self.scripts.len());
        Ok(())
    }
}

fn read(path: &Path) -> Result<String> {
    let cannot_read = || format!("cannot read {}", path.display());
    let bytes = fs::read(path).with_context(cannot_read)?;
    load::refuse_program(path, &bytes, "a script")?;
    String::from_utf8(bytes).with_context(cannot_read)
}
