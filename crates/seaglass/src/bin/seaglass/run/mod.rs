//! `seaglass run`: its flags, and what all formats do with them.

pub mod ark;
pub mod dex;
mod wasm;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use seaglass::Format::{Ark, Dex, WebAssembly};
use seaglass::{Engine, Format, InterruptHandle, ProfilingStrategy};

use crate::deadline::Deadline;
use crate::grants::Grants;
use crate::load::{Note, Source};
use crate::options::{self, CodeOptions, Limits};

#[derive(clap::Args)]
pub struct Run {
    /// The program, whose contents tell its format, then the guest's arguments
    #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"])]
    file_and_arguments: Vec<OsString>,
    #[command(flatten)]
    grants: Grants,
    /// For WebAssembly: instantiate FILE first, and offer its exports as the module NAME
    #[arg(long, value_name = "NAME=FILE", value_parser = preload)]
    preload: Vec<(String, PathBuf)>,
    /// Call this export or method with ARGS in place of the program's start, and print its results
    #[arg(long, value_name = "FUNC")]
    invoke: Option<String>,
    /// For DEX: the class whose `main` runs [default: the only one]
    #[arg(long, value_name = "CLASS", conflicts_with = "invoke")]
    main: Option<String>,
    #[command(flatten)]
    classes: dex::Classes,
    /// For Ark: the record that runs [default: the only one, or a .hap's main ability]
    #[arg(long, value_name = "RECORD")]
    entry: Option<String>,
    /// Accept output of `seaglass compile`, which is native code and must be trusted
    #[arg(long)]
    allow_precompiled: bool,
    /// Neither read nor write the cache of compiled code
    #[arg(long)]
    no_cache: bool,
    /// Tell `perf` the names of the guest's functions
    #[arg(long, value_name = "FORMAT")]
    profile: Option<Profile>,
    /// For WebAssembly: print each load and store on standard error
    #[arg(long)]
    trace_memory: bool,
    #[command(flatten)]
    code: CodeOptions,
    /// Treat every function as hot from the start, to find faults in seaglass
    #[arg(long, conflicts_with = "effort")]
    force_hot: bool,
    /// Also throw speculative code away as if its guesses had failed, to find faults in seaglass
    #[arg(long, visible_alias = "force-deopt", conflicts_with = "effort")]
    force_deoptimization: bool,
    #[command(flatten)]
    limits: Limits,
    /// Stop the guest after this long, as in 200ms or 5s
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,
    /// Stop the guest after about N instructions, or in DEX and Ark N calls and turns of loops
    #[arg(long, value_name = "N")]
    fuel: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Profile {
    Perfmap,
    Jitdump,
}

fn preload(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, file)| (name.into(), file.into())).ok_or("expected NAME=FILE")
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let (file, arguments) = self.file_and_arguments.split_first().expect("clap requires FILE");
        let file = Path::new(file);
        let source = Source::open(file)?;
        if source.format != Format::Hsail {
            self.check_flags(source.format)?;
        }
        let texts = || {
            let texts = arguments.iter().map(|argument| argument.to_str()).collect::<Option<Vec<_>>>();
            texts.context("the guest's arguments must be UTF-8")
        };
        let result = match source.format {
            Dex => self.run_dex(source, &texts()?),
            Ark => self.run_ark(source, &texts()?),
            _ => return self.run_wasm(source, file, arguments),
        };
        // An error that proposes one of these tempts the user to add it at the end.
        let is_proposed =
            |word: &&str| ["--main", "--entry", "--invoke", "--stub"].iter().any(|it| word.starts_with(it));
        match texts()?.iter().any(is_proposed) {
            true => {
                result.context(Note("what follows the file belongs to the guest, so put options before it"))
            }
            false => result,
        }
    }

    fn check_flags(&self, format: Format) -> Result<()> {
        let flags: [(_, _, &[_]); _] = [
            ("--preload", !self.preload.is_empty(), &[WebAssembly]),
            ("--trace-memory", self.trace_memory, &[WebAssembly]),
            ("a socket", self.grants.has_sockets(), &[WebAssembly]),
            ("--dir", !self.grants.directories()?.is_empty(), &[WebAssembly, Dex]),
            ("--env", !self.grants.variables().is_empty(), &[WebAssembly, Dex]),
            ("--main", self.main.is_some(), &[Dex]),
            ("--classpath", !self.classes.classpath.is_empty(), &[Dex]),
            ("--stub", !self.classes.stubs.is_empty(), &[Dex]),
            ("--entry", self.entry.is_some(), &[Ark]),
        ];
        Ok(options::check_fit(format, &flags)?)
    }

    fn engine(&self) -> Result<Engine> {
        let mut config = self.code.config(None);
        config.cache(!self.no_cache).consume_fuel(self.fuel.is_some()).trace_memory(self.trace_memory);
        config.profiler(match self.profile {
            None => ProfilingStrategy::None,
            Some(Profile::Perfmap) => ProfilingStrategy::PerfMap,
            Some(Profile::Jitdump) => ProfilingStrategy::JitDump,
        });
        if self.force_hot || self.force_deoptimization {
            config.tier_at_once(true).force_deoptimization(self.force_deoptimization);
        }
        self.limits.apply(&mut config);
        Engine::new(&config)
    }

    fn check_trust(&self, source: &Source<'_>) -> Result<()> {
        ensure!(
            self.allow_precompiled,
            "{} is precompiled native code; if you trust it, pass --allow-precompiled",
            source.name()
        );
        Ok(())
    }

    fn deadline(&self, guest: InterruptHandle, cause: Error) -> Result<Option<Deadline>> {
        self.timeout.map(|timeout| Deadline::start(timeout, guest, cause)).transpose()
    }
}
