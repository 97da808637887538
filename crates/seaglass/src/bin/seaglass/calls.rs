//! `seaglass calls`.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use seaglass::dex::{CallSite, Value};
use seaglass::{Engine, Format};

use crate::grants::Grants;
use crate::load::Source;
use crate::options::{self, CodeOptions, Limits};
use crate::run::dex::Classes;
use crate::{complain, print};

/// How many characters of a site's arguments the table shows.
const ARGUMENTS_WIDTH: usize = 40;

#[derive(clap::Args)]
pub struct Calls {
    /// A DEX file, or an APK, JAR or ZIP
    file: PathBuf,
    /// As com.a.B.c, or as in smali: 'Lcom/a/B;->c(I)Ljava/lang/String;'
    method: String,
    /// Print one JSON object for each call site
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    classes: Classes,
    #[command(flatten)]
    grants: Grants,
    /// Accepted as for `run`; the cache holds no code of DEX
    #[arg(long, hide = true)]
    no_cache: bool,
    #[command(flatten)]
    code: CodeOptions,
    #[command(flatten)]
    limits: Limits,
    /// Stop each call after this long
    #[arg(long, value_name = "TIME", value_parser = options::duration, default_value = "5s")]
    timeout: Duration,
}

impl Calls {
    pub fn execute(self) -> Result<()> {
        let source = Source::open(&self.file)?;
        let (name, format) = (source.name(), source.format);
        ensure!(!source.is_precompiled, "{name} is precompiled; give the file that it was made from");
        let verb = if format == Format::Hsail { "launch" } else { "run --invoke" };
        ensure!(
            format == Format::Dex,
            "{name} is not DEX, which `calls` is for; to call a function in {format}, use `seaglass {verb}`"
        );
        options::check_fit(format, &[("a socket", self.grants.has_sockets(), &[Format::WebAssembly])])?;
        let class_path = source.class_path(&self.classes.classpath)?;
        let method = class_path.method(&self.method).context(name.clone())?;
        let mut config = self.code.config(None);
        self.limits.apply(config.cache(!self.no_cache));
        let engine = Engine::new(&config)?;

        let mut builder = self.classes.builder(&engine, &class_path, &self.grants)?;
        builder.stdin(io::empty()).stdout(io::stderr());
        let (mut table, mut printed) = (Table::default(), Ok(true));
        let report = |site: CallSite| {
            let row = table.row(&site);
            printed = print(if self.json { site.to_json() + "\n" } else { row });
            if matches!(printed, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        builder.calls(&method, self.timeout, report).context(name)?;
        options::print_pass_times(&engine);
        match table.sites {
            _ if !printed? => {}
            0 => complain(format_args!("note: nothing calls {method}")),
            sites if !self.json => {
                complain(format_args!("{} of {sites} call sites have a result", table.results))
            }
            _ => {}
        }
        Ok(())
    }
}

/// Rows appear as they are worked out, each caller's under its name.
#[derive(Default)]
struct Table {
    caller: String,
    sites: usize,
    results: usize,
}

impl Table {
    fn row(&mut self, site: &CallSite) -> String {
        let mut text = String::new();
        if self.sites == 0 {
            text += &format!("  {:6}  {:ARGUMENTS_WIDTH$}  RESULT\n", "PC", "ARGUMENTS");
        }
        if std::mem::replace(&mut self.caller, site.caller().into()) != site.caller() {
            text += &format!("{}\n", site.caller().escape_debug());
        }
        self.sites += 1;
        self.results += usize::from(site.result().is_ok());
        let argument =
            |value: &Option<Value>| value.as_ref().map_or("?".into(), |value| format!("{value:#}"));
        let mut arguments = site.arguments().iter().map(argument).collect::<Vec<_>>().join(", ");
        if arguments.chars().count() > ARGUMENTS_WIDTH {
            arguments = arguments.chars().take(ARGUMENTS_WIDTH - 3).collect::<String>() + "...";
        }
        let result = site.result().map_or_else(|reason| format!("({reason})"), |value| format!("{value:#}"));
        text + &format!("  {:#06x}  {arguments:ARGUMENTS_WIDTH$}  {result}\n", site.pc())
    }
}
