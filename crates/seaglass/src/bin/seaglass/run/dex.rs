//! `seaglass run` for DEX, and the flags that it shares with `calls`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use seaglass::dex::{ClassPath, Machine, MachineBuilder, Value};
use seaglass::wasi::FsPerms;
use seaglass::{Engine, Stopped};

use super::Run;
use crate::grants::Grants;
use crate::load::Source;
use crate::{options, print};

#[derive(clap::Args)]
pub struct Classes {
    /// For DEX: another file to search for classes, after FILE
    #[arg(long, visible_alias = "cp", value_name = "FILE")]
    pub classpath: Vec<PathBuf>,
    /// For DEX: make every call of METHOD give VALUE, whether the method exists or not
    #[arg(long = "stub", value_name = "METHOD=VALUE", value_parser = stub)]
    pub stubs: Vec<(String, String)>,
}

fn stub(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(method, value)| (method.into(), value.into())).ok_or("expected METHOD=VALUE")
}

impl Classes {
    /// A builder with the stubs and the grants, and the standard streams.
    pub fn builder(
        &self,
        engine: &Engine,
        class_path: &ClassPath,
        grants: &Grants,
    ) -> Result<MachineBuilder> {
        let mut builder = Machine::builder(engine, class_path);
        builder.inherit_stdio();
        for (method, value) in &self.stubs {
            let method = class_path.method(method).context("--stub")?;
            builder.stub(&method, method.parse_result(value).with_context(|| format!("--stub {method}"))?);
        }
        for (name, value) in grants.variables() {
            builder.env(name.to_string_lossy(), value.to_string_lossy());
        }
        for (host, guest) in grants.directories()? {
            builder.dir(host, guest, FsPerms::ReadWrite)?;
        }
        Ok(builder)
    }
}

impl Run {
    pub(super) fn run_dex(&self, source: Source<'_>, arguments: &[&str]) -> Result<()> {
        let (engine, name) = (self.engine()?, source.name());
        let class_path = if source.is_precompiled {
            self.check_trust(&source)?;
            ensure!(
                self.classes.classpath.is_empty(),
                "{name} is precompiled: give --classpath to `seaglass compile`"
            );
            // SAFETY: the user has vouched for the file.
            unsafe { ClassPath::deserialize(source.into_bytes()?) }.context(name.clone())?
        } else {
            source.class_path(&self.classes.classpath)?
        };
        let mut machine =
            self.classes.builder(&engine, &class_path, &self.grants)?.build().context(name.clone())?;
        self.fuel.map_or(Ok(()), |fuel| machine.set_fuel(fuel))?;
        let deadline = self.deadline(machine.interrupt_handle(), Stopped::Interrupted.into())?;
        let result = match &self.invoke {
            Some(method) => invoke(&mut machine, &class_path, method, arguments),
            None => self.run_main(&mut machine, &class_path, arguments),
        };
        drop(deadline);
        options::print_pass_times(&engine);
        // The process is about to end, which is quicker than stopping each thread and unmapping the heap.
        std::mem::forget(machine);
        result.context(name)
    }

    fn run_main(&self, machine: &mut Machine, class_path: &ClassPath, arguments: &[&str]) -> Result<()> {
        let class = self.main.clone().map_or_else(|| class_path.main_class(), Ok)?;
        match machine.run_main(&class, arguments)? {
            0 => Ok(()),
            status => Err(Stopped::Exit(status).into()),
        }
    }
}

fn invoke(machine: &mut Machine, class_path: &ClassPath, method: &str, words: &[&str]) -> Result<()> {
    let method = class_path.method(method)?;
    match machine.invoke(&method, &method.parse_arguments(words)?)? {
        Value::Void => Ok(true),
        text @ (Value::String(_) | Value::Char(_) | Value::Object(_)) if io::stdout().is_terminal() => {
            print(format_args!("{text:#}\n"))
        }
        value => print(format_args!("{value}\n")),
    }
    .map(drop)
}
