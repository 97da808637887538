//! `seaglass wast`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use seaglass::{Effort, Engine};

use crate::complain;
use crate::options::{self, CodeOptions, Limits};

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
            let script = fs::read_to_string(path);
            let Ok(script) =
                script.inspect_err(|error| complain(format_args!("cannot read {name}: {error}")))
            else {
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
