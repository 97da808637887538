//! What a machine is given: its limits, its stubs, and what it may see of the host.

use super::Value;
use crate::decode::Bytes;
use seaglass_runtime::Options;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub type Input = Arc<Mutex<dyn Read + Send>>;
pub type Output = Arc<Mutex<dyn Write + Send>>;

#[derive(Clone)]
pub struct Config {
    pub options: Options,
    /// The most bytes that objects may take.
    pub max_heap: u64,
    pub gc_stress: bool,
    /// The bytes of frames that a thread may have, unless it asks for more when it is made.
    pub max_stack: usize,
    pub stubs: Vec<Stub>,
    pub environment: Vec<(String, String)>,
    pub directories: Vec<Directory>,
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
    /// A core library to use in place of the embedded one. It is trusted like that one.
    pub library: Option<Bytes>,
}

/// A guest that can reach nothing of the host's.
impl Default for Config {
    fn default() -> Self {
        Self {
            options: Options::default(),
            max_heap: seaglass_heap::Config::default().max_size,
            gc_stress: false,
            max_stack: 2 << 20,
            stubs: Vec::new(),
            environment: Vec::new(),
            directories: Vec::new(),
            stdin: Arc::new(Mutex::new(io::empty())),
            stdout: Arc::new(Mutex::new(io::sink())),
            stderr: Arc::new(Mutex::new(io::sink())),
            library: None,
        }
    }
}

/// A value that calls of a method give at once, whether the method exists or not.
#[derive(Clone, Debug)]
pub struct Stub {
    /// As in smali.
    pub method: String,
    pub value: Value,
}

/// A folder of the host that the guest may use.
#[derive(Clone, Debug)]
pub struct Directory {
    pub guest: String,
    pub host: PathBuf,
    pub writable: bool,
}
