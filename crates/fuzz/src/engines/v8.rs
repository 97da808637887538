//! V8 as an oracle, in a Node process that runs `v8.js` and answers one line with another.

use super::Run;
use crate::case::{Case, Script};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const VARIABLE: &str = "SEAGLASS_NODE";
/// The first version with all of WebAssembly 3.0.
const OLDEST_VERSION: u32 = 25;
/// The baseline compiler is the quickest and the least likely to be wrong. Without the trap handler, a memory
/// that awaits collection holds little address space.
const FLAGS: [&str; 4] =
    ["--liftoff", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "--disable-wasm-trap-handler"];

pub struct V8 {
    node: Child,
    replies: BufReader<ChildStdout>,
}

impl V8 {
    pub fn start() -> Result<Self> {
        let program = std::env::var_os(VARIABLE).unwrap_or_else(|| OsString::from("node"));
        let advice = format!("put Node {OLDEST_VERSION} or later on PATH, or its path in {VARIABLE}");
        let version = Command::new(&program).arg("--version").output();
        let version = version.with_context(|| format!("cannot run {}; {advice}", program.display()))?.stdout;
        let version = String::from_utf8_lossy(&version);
        ensure!(is_recent(&version), "Node {} is too old; {advice}", version.trim());

        let mut command = Command::new(program);
        command.args(FLAGS).args(["--eval", include_str!("v8.js")]);
        let mut node = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(node.stdout.take().expect("it is piped"));
        Ok(Self { node, replies })
    }

    /// Fails if V8 has no opinion: when it refuses the module, or runs out of something.
    pub fn run(&mut self, case: &Case, script: &Script) -> Result<Run> {
        let calls: Vec<_> = (script.calls.iter())
            .map(|call| {
                format!("[{:?},{:?}]", call.name, call.arguments.map(|argument| argument.to_string()))
            })
            .collect();
        let mut request = format!("[[{}],{:?},\"", calls.join(","), script.memories);
        case.binary.iter().try_for_each(|byte| write!(request, "{byte:02x}"))?;
        request.push_str("\"]\n");
        self.node
            .stdin
            .as_mut()
            .expect("it is piped")
            .write_all(request.as_bytes())
            .context("Node has stopped")?;

        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, "Node has stopped");
        match reply.trim_end().strip_prefix('!') {
            Some(reason) => bail!("{reason}"),
            None => Ok(reply.trim_end().split(',').map(String::from).collect()),
        }
    }
}

impl Drop for V8 {
    fn drop(&mut self) {
        let _ = self.node.kill();
        let _ = self.node.wait();
    }
}

fn is_recent(version: &str) -> bool {
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse::<u32>().ok());
    major.is_some_and(|major| major >= OLDEST_VERSION)
}

#[test]
fn old_versions_are_told_from_recent_ones() {
    assert!(is_recent("v26.1.0\n") && is_recent("v100.0.0"));
    assert!(!is_recent("v20.19.2\n") && !is_recent("v3.0.0") && !is_recent(""));
}
