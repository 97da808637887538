//! `seaglass inspect` and `seaglass explain`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use seaglass::{Effort, Engine, Explanation, Format, Inspection, Stopped, ark};

use crate::load::Source;
use crate::options::{self, CodeOptions};
use crate::print;
use crate::run::ark::entry_record;

/// How long an Ark program runs before its hot code is shown.
const WARM_UP: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Inspect {
    /// WebAssembly, DEX, Ark bytecode or BRIG
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Explain {
    /// WebAssembly, DEX, Ark bytecode or BRIG
    file: PathBuf,
    /// The function, method or kernel: its name, its demangled name, an export or an index
    #[arg(long, aliases = ["kernel", "method"], value_name = "NAME")]
    func: String,
    /// For DEX: another file to search for classes
    #[arg(long, value_name = "FILE")]
    classpath: Vec<PathBuf>,
    /// For Ark with --effort hot: the record that runs first, for at most two seconds, to give feedback
    #[arg(long, value_name = "RECORD")]
    entry: Option<String>,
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
        let source = open(&self.file)?;
        let inspection = match source.format {
            Format::Dex => source.class_path(&[])?.inspect()?,
            Format::Ark => source.ark_program()?.inspect()?,
            _ => look_at(source, |bytes| Inspection::new(&Engine::default(), bytes))?,
        };
        if self.json { print(inspection.to_json() + "\n") } else { print(inspection) }.map(drop)
    }
}

impl Explain {
    pub fn execute(self) -> Result<()> {
        let (engine, source) = (Engine::new(&self.code.config(Some(Effort::Hot)))?, open(&self.file)?);
        let flags: [(_, _, &[_]); _] = [
            ("--classpath", !self.classpath.is_empty(), &[Format::Dex]),
            ("--entry", self.entry.is_some(), &[Format::Ark]),
            ("--group", !self.group.is_empty() && source.format != Format::WebAssembly, &[Format::Hsail]),
        ];
        options::check_fit(source.format, &flags)?;
        let name = || self.file.display().to_string();
        let explanation = match source.format {
            _ if !self.group.is_empty() => {
                look_at(source, |bytes| Explanation::for_group(&engine, bytes, &self.func, &self.group))?
            }
            Format::Dex => {
                source.class_path(&self.classpath)?.explain(&engine, &self.func).with_context(name)?
            }
            Format::Ark if self.code.asks_for_hot() => {
                self.after_running(&engine, &source.ark_program()?).with_context(name)?
            }
            Format::Ark => source.ark_program()?.explain(&engine, &self.func).with_context(name)?,
            _ => look_at(source, |bytes| Explanation::new(&engine, bytes, &self.func))?,
        };
        options::print_pass_times(&engine);
        match self.html {
            Some(path) => fs::write(&path, explanation.to_html())
                .with_context(|| format!("cannot write {}", path.display())),
            None => print(explanation).map(drop),
        }
    }

    fn after_running(&self, engine: &Engine, program: &ark::Program) -> Result<Explanation> {
        // Only quick code gathers feedback.
        let warming = Engine::new(seaglass::Config::default().effort(Effort::Quick))?;
        let mut machine = ark::Machine::builder(&warming, program).build()?;
        machine.set_timeout(WARM_UP);
        match machine.run(entry_record(program, self.entry.as_deref())?) {
            Err(error) if !error.is::<Stopped>() => Err(error),
            _ => machine.explain(engine, &self.func),
        }
    }
}

fn open(path: &Path) -> Result<Source<'_>> {
    let source = Source::open(path)?;
    ensure!(
        !source.is_precompiled,
        "{} is precompiled; give the module that it was made from",
        path.display()
    );
    Ok(source)
}

fn look_at<T>(source: Source<'_>, look: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let name = source.name();
    source.with_advice(|source| look(&source.into_bytes()?).context(name))
}
