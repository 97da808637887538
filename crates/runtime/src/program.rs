//! The code of one program, whether it was compiled ahead of time or is compiled as it runs.

use crate::code::{Located, Unit};
use crate::tier::Tiered;
use crate::{Artifact, CacheEntry, Effort, Error, FrontEnd, Options, Strategy, Unfit};
use seaglass_ir::FunctionId;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Code that any number of threads may run, each under contexts of its own.
pub struct Program(Form);

enum Form {
    Whole(Arc<Artifact>),
    Tiered(Arc<Tiered>),
}

impl Program {
    /// Makes a program runnable by the strategy in `options`, with what `cache` holds of it.
    pub fn new(
        front_end: Arc<dyn FrontEnd>,
        options: &Options,
        cache: Option<CacheEntry>,
    ) -> Result<Arc<Self>, Error> {
        options.target.check_runs_here().map_err(Error::Unsupported)?;
        if front_end.is_lazy() || front_end.speculates() {
            let mut options = options.clone();
            if front_end.speculates() && options.strategy == Strategy::Ahead(Effort::Hot) {
                options.strategy = Strategy::TieredAtOnce;
            }
            let tiered = Tiered::new(&front_end, &options, cache)?.ok_or(Error::TooLarge)?;
            return Ok(Arc::new(Self(Form::Tiered(tiered))));
        }
        if let Strategy::Ahead(_) = options.strategy {
            return Self::ahead(&*front_end, options, cache);
        }
        match Tiered::new(&front_end, options, cache)? {
            Some(tiered) => Ok(Arc::new(Self(Form::Tiered(tiered)))),
            None => Self::ahead(&*front_end, options, None),
        }
    }

    /// A program of given code, which needs no back end.
    #[cfg(test)]
    pub(crate) fn of_units(front_end: Arc<dyn FrontEnd>, units: &[&Unit]) -> Arc<Self> {
        let tiered = Tiered::new(&front_end, &Options::default(), None).unwrap().unwrap();
        tiered.finalize(units).unwrap();
        Arc::new(Self(Form::Tiered(tiered)))
    }

    fn ahead(
        front_end: &dyn FrontEnd,
        options: &Options,
        cache: Option<CacheEntry>,
    ) -> Result<Arc<Self>, Error> {
        // SAFETY: an entry is whole, and was written for this user by this build of the compiler.
        let cached = cache.as_ref().and_then(|entry| unsafe { Artifact::from_bytes(&entry.read()?).ok() });
        let artifact = match cached {
            Some(artifact) => artifact,
            None => crate::compile(front_end, options).inspect(|artifact| {
                if let Some(entry) = &cache {
                    artifact.with_parts(&[], |parts| entry.write(parts));
                }
            })?,
        };
        Self::from_artifact(Arc::new(artifact), front_end, options)
    }

    /// A program of code that was compiled from `front_end`, which is asked only for numbers and names.
    pub fn from_artifact(
        mut artifact: Arc<Artifact>,
        front_end: &dyn FrontEnd,
        options: &Options,
    ) -> Result<Arc<Self>, Error> {
        artifact.target().check_runs_here().map_err(Unfit::Processor)?;
        if artifact.functions() != front_end.functions() {
            return Err(Unfit::OtherModule.into());
        }
        if let Some(profiler) = options.profiler {
            // `perf` looks up no names for code that is mapped from a file.
            // SAFETY: it is a copy of an artifact.
            artifact = Arc::new(unsafe { Artifact::from_bytes(&artifact.to_bytes(artifact.payload())) }?);
            let functions = artifact.functions().map(FunctionId);
            profiler.announce(
                functions.map(|function| (artifact.function(function).code(), front_end.name(function))),
            )?;
        }
        Ok(Arc::new(Self(Form::Whole(artifact))))
    }

    /// The code for the [`crate::Record`] of a function that [`FrontEnd::has_record`].
    #[inline]
    pub fn entry(&self, function: FunctionId) -> *const u8 {
        let address = match &self.0 {
            Form::Whole(artifact) => artifact.function(function).start,
            Form::Tiered(tiered) => tiered.checked_entry(function),
        };
        address as *const u8
    }

    fn lazy(&self) -> &Tiered {
        self.tiered().expect("the program of a lazy front end is tiered")
    }

    /// For a lazy front end: an address that serves generated code as the record of a function, and calls its
    /// best code under the current context. The slots of a program are [`crate::SLOT_SIZE`] apart.
    #[inline]
    pub fn slot(&self, function: FunctionId) -> *const u8 {
        self.lazy().space().slot(function)
    }

    /// Drops a function's hot code, if that is of the [`crate::Request::generation`] given. Calls that are
    /// in it go on there.
    pub fn invalidate(&self, function: FunctionId, generation: u32) {
        self.lazy().invalidate(function, generation);
    }

    /// Gives a lazy program, before it runs, the code from [`crate::compile_units`].
    ///
    /// # Safety
    /// The code is for this processor, and for this front end in the state that it is in.
    pub unsafe fn preload(&self, units: &[u8]) -> Result<(), Error> {
        let fits = self.lazy().preload(&Unit::read_all(units).collect::<Vec<_>>())?;
        if fits { Ok(()) } else { Err(Error::TooLarge) }
    }

    /// The functions and bytecode offsets that the instruction at `address` stands for, innermost first.
    pub fn places_at(&self, address: usize) -> Vec<(FunctionId, u32)> {
        let function = self.function_at(address);
        function.map(|function| function.metadata.places_at(function.offset_of(address))).unwrap_or_default()
    }

    /// The code, if all of it was compiled ahead of time.
    pub fn artifact(&self) -> Option<&Arc<Artifact>> {
        match &self.0 {
            Form::Whole(artifact) => Some(artifact),
            Form::Tiered(_) => None,
        }
    }

    /// Stores the hot code of a tiered program in its cache entry. Dropping the program does the same.
    pub fn save(&self) {
        if let Some(tiered) = self.tiered() {
            tiered.save();
        }
    }

    pub(crate) fn tiered(&self) -> Option<&Arc<Tiered>> {
        match &self.0 {
            Form::Whole(_) => None,
            Form::Tiered(tiered) => Some(tiered),
        }
    }

    /// A range that holds all the code and slots, and overlaps no other program's.
    pub(crate) fn addresses(&self) -> Range<usize> {
        match &self.0 {
            Form::Whole(artifact) => artifact.extent(),
            Form::Tiered(tiered) => tiered.space().addresses(),
        }
    }

    /// The function that has an instruction at `address`. Signal handlers may ask.
    pub(crate) fn function_at(&self, address: usize) -> Option<Located<'_>> {
        let before = match &self.0 {
            Form::Whole(artifact) => artifact.function_before(address),
            Form::Tiered(tiered) => tiered.space().function_before(address),
        };
        before.filter(|function| function.instructions().contains(&address))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.save();
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program({:x?})", self.addresses())
    }
}
