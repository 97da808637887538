//! Class paths, the methods in them, and their precompiled form.

use super::machine::configured;
use super::{Value, public};
use crate::engine::CLASS_PATH_MAGIC;
use crate::machine::{Allowance, read};
use crate::stopped::escaped;
use crate::{Engine, Error, Result};
use anyhow::{Context, bail, ensure};
use seaglass_bytecode::{Bytes, Reader};
use seaglass_dex::link::types_in;
use seaglass_dex::{decode, notation};
use seaglass_runtime::{Artifact, Choices, Escaped};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// DEX files and archives, in the order in which they are searched for a class. The core library comes before
/// them all. A clone is cheap, and any number of machines can use one at once.
#[derive(Clone, Default)]
pub struct ClassPath {
    pub(super) decoded: Arc<decode::ClassPath>,
    /// Each file's name and contents.
    files: Vec<(String, Bytes)>,
    pub(super) compiled: Option<Arc<Artifact>>,
}

/// A method's name, which displays as in smali: `Lcom/a/B;->c(I)Ljava/lang/String;`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Method(pub(super) String);

impl ClassPath {
    /// Reads a DEX file of version 035 to 041, or an APK, JAR or ZIP whose DEX files expand to at most 512 MiB.
    /// Its tables are checked now, and each method before it first runs.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::with_name("the class path", bytes)
    }

    /// As [`Self::new`]. `name` is what errors call the file.
    pub fn with_name(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = Bytes::from(bytes.into());
        let decoded = decode::ClassPath::open(name, bytes.clone()).map_err(escaped)?;
        Ok(Self { decoded: Arc::new(decoded), files: vec![(name.into(), bytes)], compiled: None })
    }

    /// As [`Self::new`], with the contents of a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let (name, bytes) = read(path.as_ref())?;
        Self::with_name(&name, bytes)
    }

    /// Adds a file at the end. `name` is what errors call it. An archive may hold resources alone.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.add_shared(name, bytes.into().into())
    }

    /// As [`Self::add`], with the contents of a file.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let (name, bytes) = read(path.as_ref())?;
        self.add(&name, bytes)
    }

    fn add_shared(&mut self, name: &str, bytes: Bytes) -> Result<()> {
        Arc::make_mut(&mut self.decoded).add(name, bytes.clone()).map_err(escaped)?;
        self.files.push((name.into(), bytes));
        self.compiled = None;
        Ok(())
    }

    /// The only one of [`Self::main_classes`]. If there are several, the error lists them.
    pub fn main_class(&self) -> Result<String> {
        match &self.main_classes()[..] {
            [class] => Ok(class.clone()),
            [] => bail!("no class has a `main`; name a method to call with --invoke"),
            classes => {
                bail!("{} classes have a `main`; choose one with --main:{}", classes.len(), Choices(classes))
            }
        }
    }

    /// The descriptor of a class to run, which is written as `com.a.B` or as `Lcom/a/B;`.
    pub(super) fn find_class(&self, name: &str) -> Result<String> {
        let (descriptor, name) = (notation::class_descriptor(name), Escaped(name));
        if self.decoded.find_class(&descriptor).is_some() {
            return Ok(descriptor);
        }
        match &self.main_classes()[..] {
            [] => bail!("there is no class {name}"),
            classes => bail!("there is no class {name}; these have a `main`:{}", Choices(classes)),
        }
    }

    /// The classes that have a `main`: those of the first file that was added, or if it has none, of all.
    pub fn main_classes(&self) -> Vec<String> {
        let (program, libraries) = self.decoded.split();
        let classes = notation::main_classes(program);
        if classes.is_empty() { notation::main_classes(libraries) } else { classes }
    }

    /// Finds a method that is defined or called here, or is the library's. `name` is as in smali, or as
    /// `com.a.B.c` where that is unambiguous. If it is not, the error lists the candidates.
    pub fn method(&self, name: &str) -> Result<Method> {
        notation::find_method(&self.decoded, &seaglass_dex::library()?, name).map(Method).map_err(Error::msg)
    }

    /// Links every class and verifies every method now, where a machine does so only when code reaches them. The
    /// error lists those that fail. A class or a member that is merely missing is no failure.
    pub fn verify(&self) -> Result<()> {
        let machine = seaglass_dex::Machine::new(self.decoded.clone(), seaglass_dex::Config::default());
        let faults = machine.map_err(public)?.faults();
        let lines: String = faults.iter().map(|fault| format!("\n  {}", Escaped(fault))).collect();
        ensure!(faults.is_empty(), "some classes or methods are invalid:{lines}");
        Ok(())
    }

    /// Compiles every method, and gives the files with their code, for [`Self::deserialize`]. It is a cache:
    /// another version of seaglass, or a processor that lacks a feature of this one, refuses it.
    pub fn precompile(&self, engine: &Engine) -> Result<Vec<u8>> {
        let config = configured(engine, &Allowance::default(), seaglass_dex::Config::default());
        let (artifact, image) =
            seaglass_dex::Machine::compile(self.decoded.clone(), config).map_err(public)?;
        let mut bytes = [CLASS_PATH_MAGIC, &(self.files.len() as u64).to_le_bytes()[..]].concat();
        for (name, contents) in &self.files {
            for part in [name.rsplit('/').next().unwrap_or(name).as_bytes(), contents] {
                bytes.extend((part.len() as u64).to_le_bytes());
                bytes.extend(part);
                bytes.resize(bytes.len().next_multiple_of(8), 0);
            }
        }
        bytes.extend(artifact.to_bytes(&image));
        Ok(bytes)
    }

    /// As [`Self::precompile`], into a file that appears whole or not at all.
    pub fn precompile_to_file(&self, engine: &Engine, output: impl AsRef<Path>) -> Result<()> {
        let (bytes, output) = (self.precompile(engine)?, output.as_ref());
        seaglass_runtime::replace_file(output, &[&bytes], 0o666)
            .with_context(|| format!("cannot write {}", output.display()))
    }

    /// Loads what [`Self::precompile`] gave. Machines start with its code, unless they have stubs or fuel,
    /// or more files are added.
    ///
    /// # Safety
    /// The bytes hold machine code, which runs unchecked. They must be as seaglass wrote them.
    pub unsafe fn deserialize(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = Bytes::from(bytes.into());
        let mut reader = Reader::new("the precompiled class path", &bytes, 0);
        ensure!(reader.array() == Ok(*CLASS_PATH_MAGIC), "this is not a precompiled class path");
        let mut class_path = Self::default();
        for _ in 0..reader.u64()? {
            let mut part = || {
                let length = reader.u64()? as usize;
                let part = bytes.slice_ref(reader.bytes(length)?);
                reader.bytes(length.next_multiple_of(8) - length).map(|_| part)
            };
            class_path.add_shared(&String::from_utf8_lossy(&part()?), part()?)?;
        }
        // SAFETY: passed on to the caller.
        class_path.compiled = Some(Arc::new(unsafe { Artifact::from_bytes(reader.rest())? }));
        Ok(class_path)
    }

    /// Lists its files, its main classes, the classes that it lacks, the methods that may decode strings, and
    /// what the verifier refuses.
    #[cfg(feature = "inspect")]
    pub fn inspect(&self) -> Result<crate::Inspection> {
        let machine = seaglass_dex::Machine::new(self.decoded.clone(), Default::default()).map_err(public)?;
        seaglass_dex::inspect::outline(&self.decoded, &machine).map(crate::Inspection).map_err(escaped)
    }

    /// Compiles one method, which is written as in smali or as `com.a.B.c`. Nothing runs.
    #[cfg(feature = "inspect")]
    pub fn explain(&self, engine: &Engine, method: &str) -> Result<crate::Explanation> {
        let config = configured(engine, &Allowance::default(), seaglass_dex::Config::default());
        let machine = seaglass_dex::Machine::new(self.decoded.clone(), config).map_err(public)?;
        let methods = seaglass_dex::inspect::Methods(machine.linker());
        let (function, options) =
            (seaglass_explain::find(&methods, method)?, &engine.config().compiler.options);
        let explanation =
            seaglass_explain::Explanation::compile(&*machine.front_end(), &methods, function, None, options);
        explanation.map(crate::Explanation).map_err(escaped)
    }
}

impl fmt::Debug for ClassPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files.iter().map(|(name, _)| name)).finish()
    }
}

impl Method {
    pub(super) fn class(&self) -> &str {
        self.0.split_once("->").map_or("", |(class, _)| class)
    }

    /// The descriptors of the parameters, and of the result.
    pub(super) fn types(&self) -> (Vec<&str>, &str) {
        let mut types: Vec<_> = types_in(&self.0[self.0.find('(').unwrap_or(0)..]).collect();
        let result = types.pop().unwrap_or("V");
        (types, result)
    }

    /// Reads one word for each parameter, by its type: `-1`, `0xff`, `true`, `null`, `[1, 2]`, or any text for a
    /// string. Text in double quotes may have Java's escapes. The words left over make a last parameter that is
    /// an array of strings, as `main` has.
    pub fn parse_arguments(&self, words: &[impl AsRef<str>]) -> Result<Vec<Value>> {
        let (mut types, mut words) = (self.types().0, words.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        let is_list = |word: &&str| word.starts_with('[') || *word == "null";
        let mut rest = None;
        if let Some((&"[Ljava/lang/String;", fixed)) = types.split_last()
            && words.get(fixed.len()..).is_some_and(|rest| !matches!(rest, [only] if is_list(only)))
        {
            rest = Some(Value::Array(words.drain(fixed.len()..).map(Value::from).collect()));
            types.pop();
        }
        let (count, plural) = (types.len(), if types.len() == 1 { "" } else { "s" });
        ensure!(words.len() == count, "{self} takes {count} argument{plural}, not {}", words.len());
        let values = types.iter().zip(words).zip(1..).map(|((ty, word), number)| {
            parse(ty, word).with_context(|| format!("argument {number} of {self}"))
        });
        values.chain(rest.map(Ok)).collect()
    }

    /// Reads a value for the method to return, in the form of an argument.
    pub fn parse_result(&self, word: &str) -> Result<Value> {
        parse(self.types().1, word)
    }
}

fn parse(ty: &str, word: &str) -> Result<Value> {
    notation::parse_value(ty, word).map(Value::from_core).map_err(Error::msg)
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(&self.0).fmt(f)
    }
}
