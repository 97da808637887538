//! Running checks in a child process, so that a crash or a hang is a verdict like any other.
//!
//! The child is a fork, which costs little, shares the pipes to Node, and works under an emulator too. So the
//! parent must never run seaglass, whose threads a fork would lack.

use crate::check::Verdict;
use anyhow::{Result, ensure};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitStatus;

/// A check that takes this long has hung.
const PATIENCE_SECONDS: u32 = 120;

/// The verdicts of `check(0)`, `check(1)` and so on, up to `count` or the first that does not return.
pub fn verdicts(count: u64, mut check: impl FnMut(u64) -> Verdict) -> Result<Vec<Verdict>> {
    let (reader, mut writer) = io::pipe()?;
    // SAFETY: the process has one thread, so no lock is held. The child never leaves this function.
    let child = unsafe { libc::fork() };
    ensure!(child >= 0, "cannot fork: {}", io::Error::last_os_error());
    if child == 0 {
        // The verdict has the message, and the shrinker would print it thousands of times.
        panic::set_hook(Box::new(|_| {}));
        let result = (0..count).try_for_each(|index| {
            // SAFETY: it only sets a timer, whose signal ends the process.
            unsafe { libc::alarm(PATIENCE_SECONDS) };
            let verdict = panic::catch_unwind(AssertUnwindSafe(|| check(index))).unwrap_or_else(|panic| {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                Verdict::Failed(format!("crashes with a panic: {}", message.unwrap_or_default()))
            });
            writer.write_all(format!("{verdict}\n").as_bytes())
        });
        // SAFETY: nothing needs to be dropped, and what the parent owns must not be.
        unsafe { libc::_exit(result.is_err().into()) }
    }

    drop(writer);
    let lines = BufReader::new(reader).lines().map(|line| Ok(Verdict::parse(&line?)));
    let mut verdicts = lines.collect::<io::Result<Vec<_>>>()?;
    let mut status = 0;
    // SAFETY: the pointer is to a local.
    unsafe { libc::waitpid(child, &mut status, 0) };
    if (verdicts.len() as u64) < count {
        verdicts.push(Verdict::Failed(match ExitStatus::from_raw(status) {
            status if status.signal() == Some(libc::SIGALRM) => {
                format!("hangs for {PATIENCE_SECONDS} seconds")
            }
            status => format!("crashes with {status}"),
        }));
    }
    Ok(verdicts)
}

#[test]
fn a_crash_is_the_last_verdict() {
    let fine = [Verdict::Agreed { calls: 3, stops: 1 }, Verdict::Skipped("too big".into())];
    let found =
        verdicts(5, |index| fine.get(index as usize).cloned().unwrap_or_else(|| std::process::abort()))
            .unwrap();
    assert_eq!(found[..2], fine);
    assert!(matches!(&found[2..], [Verdict::Failed(reason)] if reason.contains("SIGABRT")), "{found:?}");
}
