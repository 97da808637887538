//! Reading the file that the user names, whatever it holds.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use seaglass::dex::ClassPath;
use seaglass::{Engine, Format, Module, ark};

/// So that an endless stream is refused.
const MAX_READ_BYTES: u64 = 2 << 30;

/// Enough to tell WebAssembly and artifacts by, which are mapped and not read. An archive is known by its end.
const START_BYTES: u64 = 4096;

pub struct Source<'a> {
    path: &'a Path,
    /// The contents, if they came through a pipe, which can be neither read twice nor mapped, or had to be read
    /// to tell the format.
    bytes: Option<Vec<u8>>,
    pub format: Format,
    pub is_precompiled: bool,
    /// It is taken for WebAssembly only because it looks like nothing else.
    is_unknown: bool,
}

/// Advice, which is printed after the error that it is the context of.
#[derive(Debug)]
pub struct Note(pub &'static str);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "note: {}", self.0)
    }
}

const UNKNOWN_FORMAT: &str = "seaglass reads WebAssembly, DEX, Ark bytecode and BRIG, and this is none of them; \
    compile Java with javac and d8, or JavaScript and ArkTS with es2abc";

fn looks_like_webassembly(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    matches!(text, [] | [b'(' | b';', ..] | [0, b'a', ..])
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        let open = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            (&file).take(START_BYTES).read_to_end(&mut bytes)?;
            let (is_regular, is_precompiled) =
                (file.metadata()?.is_file(), Engine::detect_precompiled(&bytes).is_some());
            let is_webassembly = is_precompiled || looks_like_webassembly(&bytes);
            if !is_regular || !is_webassembly {
                file.take(MAX_READ_BYTES).read_to_end(&mut bytes)?;
                ensure!((bytes.len() as u64) < MAX_READ_BYTES, "it is larger than 2 GiB");
            }
            let format = Format::of(&bytes);
            let is_unknown = format == Format::WebAssembly && !is_webassembly;
            let is_kept = !is_regular || !is_webassembly && !is_unknown;
            anyhow::Ok(Self { path, bytes: is_kept.then_some(bytes), format, is_precompiled, is_unknown })
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Does some work on the file, and if that fails because it is of no format, says so.
    pub fn with_advice<T>(self, work: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        let is_unknown = self.is_unknown;
        work(self).map_err(|error| if is_unknown { error.context(Note(UNKNOWN_FORMAT)) } else { error })
    }

    /// This file, and then `others`. Each of those may be a list with colons, as for `java`.
    pub fn class_path(self, others: &[PathBuf]) -> Result<ClassPath> {
        let mut class_path = ClassPath::with_name(&self.name(), self.into_bytes()?)?;
        for other in others {
            let paths =
                if other.exists() { vec![other.clone()] } else { std::env::split_paths(other).collect() };
            paths.iter().try_for_each(|path| class_path.add_file(path))?;
        }
        Ok(class_path)
    }

    pub fn ark_program(self) -> Result<ark::Program> {
        ark::Program::with_name(&self.name(), self.into_bytes()?)
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let bytes = self.bytes.map_or_else(|| fs::read(self.path), Ok);
        bytes.with_context(|| format!("cannot read {}", self.path.display()))
    }

    pub fn compile(self, engine: &Engine) -> Result<Module> {
        let module = match self.bytes {
            Some(bytes) => Module::from_vec(engine, bytes),
            None => Module::from_file(engine, self.path),
        };
        module.with_context(|| self.path.display().to_string())
    }

    pub fn precompile(self, engine: &Engine, output: &Path) -> Result<()> {
        let path = self.path;
        engine.precompile_to_file(self.into_bytes()?, path, output)
    }

    /// # Safety
    ///
    /// As for [`Module::deserialize_file`].
    pub unsafe fn deserialize(self, engine: &Engine) -> Result<Module> {
        // SAFETY: passed on to the caller.
        let module = unsafe {
            match self.bytes {
                Some(bytes) => Module::deserialize(engine, bytes),
                None => Module::deserialize_file(engine, self.path),
            }
        };
        module.with_context(|| self.path.display().to_string())
    }
}

/// Points to `run` if a verb that takes only `expected` was given DEX or Ark bytecode.
pub fn refuse_program(path: &Path, bytes: &[u8], expected: &str) -> Result<()> {
    let format = Format::of(bytes);
    ensure!(
        !matches!(format, Format::Dex | Format::Ark),
        "{} is {format}, not {expected}: use `seaglass run`",
        path.display()
    );
    Ok(())
}
