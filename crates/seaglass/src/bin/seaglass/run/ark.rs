//! `seaglass run` for Ark bytecode.

use anyhow::{Result, bail};

use super::Run;
use crate::load::Source;

impl Run {
    pub(super) fn run_ark(&self, source: Source<'_>, _: &[&str]) -> Result<()> {
        bail!("{}: running Ark bytecode is not supported yet", source.name())
    }
}
