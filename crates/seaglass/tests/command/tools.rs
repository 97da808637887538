//! Other programs that some tests need.

use std::path::PathBuf;
use std::process::Command;

/// The first program on `PATH` that has this name and is `suitable`. Without one the test is skipped, unless
/// `SEAGLASS_REQUIRE_TOOLS` is set.
pub fn find(name: &str, suitable: impl Fn(&mut Command) -> bool) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = std::env::split_paths(&folders).map(|folder| folder.join(name));
    let found = candidates.find(|path| path.is_file() && suitable(&mut Command::new(path)));
    if found.is_none() {
        assert!(std::env::var_os("SEAGLASS_REQUIRE_TOOLS").is_none(), "no suitable `{name}` is on PATH");
        eprintln!("skipped, since no suitable `{name}` is on PATH");
    }
    found
}

pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}
