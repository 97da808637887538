//! Programs, and the records in them.

use crate::Result;
use crate::machine::read;
use crate::stopped::escaped;
use anyhow::bail;
use seaglass_ark::decode::{File, Package, RecordId};
use seaglass_runtime::{Choices, Escaped};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A file of Ark bytecode. A clone is the same program, and any number of machines can use it at once.
#[derive(Clone)]
pub struct Program {
    pub(super) file: Arc<File>,
    entry: Option<RecordId>,
}

impl Program {
    /// Reads an `.abc` file of version 9 to 24, or a `.hap`. Its records are listed now, and each function is
    /// checked before it first runs.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::with_name("the program", bytes)
    }

    /// As [`Self::new`]. `name` is what errors call the file.
    pub fn with_name(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let Package { file, entry } = Package::open(name, bytes.into().into()).map_err(escaped)?;
        Ok(Self { file: Arc::new(file), entry })
    }

    /// As [`Self::new`], with the contents of a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let (name, bytes) = read(path.as_ref())?;
        Self::with_name(&name, bytes)
    }

    /// The names of the records that can be run: one for each script or module.
    pub fn records(&self) -> impl Iterator<Item = &str> {
        self.file.records().iter().filter(|record| record.main.is_some()).map(|record| &*record.name)
    }

    /// The record that a `.hap` names as its main ability, or the only one. If there is neither, the error lists
    /// the records.
    pub fn entry(&self) -> Result<&str> {
        match (self.entry, &self.records().collect::<Vec<_>>()[..]) {
            (Some(entry), _) => Ok(&self.file.record(entry).name),
            (None, []) => bail!("the file has no code"),
            (None, records) => {
                bail!(
                    "the file does not say which record to run; choose one with --entry:{}",
                    Choices(records)
                )
            }
        }
    }

    /// The record of this name, or else the only one whose path ends with it.
    pub(super) fn find_record(&self, name: &str) -> Result<&str> {
        let records: Vec<_> = self.records().collect();
        let stem =
            [".ets", ".ts", ".js"].iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name);
        let ends_with_stem = |record: &&str| {
            let path = record.split('&').nth(1).unwrap_or(record);
            path.strip_suffix(stem).is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
        };
        let near: Vec<_> = self.records().filter(ends_with_stem).collect();
        match (self.records().find(|&record| record == name), &near[..], Escaped(name)) {
            (Some(record), ..) | (None, &[record], _) => Ok(record),
            (None, [], name) => bail!("there is no record `{name}`; the file has:{}", Choices(&records)),
            (None, near, name) => {
                bail!("{} records match `{name}`; give one of:{}", near.len(), Choices(near))
            }
        }
    }

    /// Lists its records with their exports, and the system modules that it needs.
    #[cfg(feature = "inspect")]
    pub fn inspect(&self) -> Result<crate::Inspection> {
        seaglass_ark::inspect::outline(&self.file, self.entry).map(crate::Inspection).map_err(escaped)
    }

    /// Compiles one function, which is named with or without its record, at the quick effort. Nothing runs.
    /// [`Machine::explain`](super::Machine::explain) shows hot code.
    #[cfg(feature = "inspect")]
    pub fn explain(&self, engine: &crate::Engine, function: &str) -> Result<crate::Explanation> {
        // The machine only lends its heap, so it is for this processor whatever the code is for.
        let mut machine = super::Machine::builder(&crate::Engine::default(), self).build()?;
        machine.explain(&crate::Engine::new(engine.config().clone().effort(crate::Effort::Quick))?, function)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("name", &self.file.name()).finish_non_exhaustive()
    }
}
