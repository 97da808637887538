//! `seaglass inspect` and `seaglass explain`.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use seaglass::{Effort, Engine, Explanation, Inspection};

use crate::load::Source;
use crate::options::{self, CodeOptions};

#[derive(clap::Args)]
pub struct Inspect {
    /// The module: WebAssembly as binary or text, or BRIG
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Explain {
    /// The module: WebAssembly as binary or text, or BRIG
    file: PathBuf,
    /// The function or kernel: its name, its demangled name, an export or an index
    #[arg(long, alias = "kernel", value_name = "NAME")]
    func: String,
    /// For a kernel: make the code for work-groups of this size, as `launch` does
    #[arg(long, value_name = "X[,Y[,Z]]", value_delimiter = ',')]
    group: Vec<u32>,
    /// Write a page that shows all of it side by side, with a drawing of the graph
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    code: CodeOptions,
}

impl Inspect {
    pub fn execute(self) -> Result<()> {
        let inspection = look_at(&self.file, |bytes| Inspection::new(&Engine::default(), bytes))?;
        if self.json { print(inspection.to_json() + "\n") } else { print(inspection) }
    }
}

impl Explain {
    pub fn execute(self) -> Result<()> {
        let engine = Engine::new(&self.code.config(Some(Effort::Hot)))?;
        let explanation = look_at(&self.file, |bytes| match self.group.is_empty() {
            true => Explanation::new(&engine, bytes, &self.func),
            false => Explanation::for_group(&engine, bytes, &self.func, &self.group),
        })?;
        options::print_pass_times(&engine);
        match self.html {
            Some(path) => fs::write(&path, explanation.to_html())
                .with_context(|| format!("cannot write {}", path.display())),
            None => print(explanation),
        }
    }
}

fn look_at<T>(path: &Path, look: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let source = Source::open(path)?;
    ensure!(
        !source.is_precompiled,
        "{} is precompiled; give the module that it was made from",
        path.display()
    );
    look(&source.into_bytes()?).with_context(|| path.display().to_string())
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: impl Display) -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    match write!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}
