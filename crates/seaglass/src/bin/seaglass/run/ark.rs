//! `seaglass run` for Ark bytecode.

use anyhow::{Context, Result};
use seaglass::Stopped;
use seaglass::ark::{Machine, Program};

use super::Run;
use crate::load::Source;
use crate::{options, print};

impl Run {
    pub(super) fn run_ark(&self, source: Source<'_>, arguments: &[&str]) -> Result<()> {
        let (engine, name) = (self.engine()?, source.name());
        let program = source.ark_program()?;
        let entry = entry_record(&program, self.entry.as_deref()).context(name.clone())?;
        let mut builder = Machine::builder(&engine, &program);
        if self.invoke.is_none() {
            builder.args(arguments);
        }
        let mut machine = builder.inherit_stdio().build().context(name.clone())?;
        self.fuel.map_or(Ok(()), |fuel| machine.set_fuel(fuel))?;
        let deadline = self.deadline(machine.interrupt_handle(), Stopped::Interrupted.into())?;
        let result = match &self.invoke {
            Some(export) => machine.invoke(entry, export, arguments),
            None => machine.run(entry).map(|()| None),
        };
        drop(deadline);
        options::print_pass_times(&engine);
        // The process is about to end, which is quicker than taking the heap apart.
        std::mem::forget(machine);
        result.context(name)?.map_or(Ok(()), |json| print(json + "\n").map(drop))
    }
}

/// The record that `--entry` names, or else the program's own choice.
pub fn entry_record<'a>(program: &'a Program, name: Option<&'a str>) -> Result<&'a str> {
    name.map_or_else(|| program.entry(), Ok)
}
