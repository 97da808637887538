//! Compiling a class path ahead of time, and starting a machine with that code.
//!
//! The *image* holds the library's signature, the linker's record, and the code of the class path's methods.
//! The library's own methods, where they were not inlined, are compiled as they run.

use super::{Config, Error, Machine};
use crate::decode::ClassPath;
use crate::link::{Implementation, LIBRARY};
use crate::verify::{Trust, verify};
use seaglass_ir::FunctionId;
use seaglass_runtime::{Artifact, Unfit};
use std::sync::Arc;

impl Machine {
    /// The functions of the class path's methods that have code, but for those of classes that cannot be linked.
    pub fn functions(&self) -> Vec<FunctionId> {
        let linker = self.linker();
        let mut functions = Vec::new();
        for number in LIBRARY + 1..linker.file_count() {
            let file = linker.file(number);
            for id in file.class_ids() {
                let class = linker.class_of_type(number, file.class(id).ty).ok();
                let class = class.filter(|class| (class.file, class.definition) == (number, Some(id)));
                let methods = class.iter().flat_map(|class| class.methods.iter());
                functions
                    .extend(methods.filter(|method| !method.is_abstract()).map(|method| method.function));
            }
        }
        functions
    }

    /// Why each class of the class path cannot be linked, and each method is refused by the verifier. What is only
    /// missing is no fault.
    pub fn faults(&self) -> Vec<String> {
        let linker = self.linker();
        let classes = (LIBRARY + 1..linker.file_count()).flat_map(|number| {
            let file = linker.file(number);
            file.class_ids().filter_map(move |id| linker.class_of_type(number, file.class(id).ty).err())
        });
        let methods = self.functions().into_iter().filter_map(|function| {
            let method = linker.method(function)?;
            let Implementation::Code(offset) = method.implementation else { return None };
            verify(linker, method, offset, Trust::None).err()
        });
        classes.chain(methods).map(|failure| failure.message).collect()
    }

    /// An artifact whose header says what the code needs, and the image to put in its payload.
    pub fn compile(class_path: Arc<ClassPath>, config: Config) -> Result<(Artifact, Vec<u8>), Error> {
        let machine = Self::new(class_path, Config { stubs: Vec::new(), ..config })?;
        let (linker, options) = (machine.linker(), &machine.0.config.options);
        let units = seaglass_runtime::compile_units(&**linker, options, &machine.functions())?;
        let record = linker.record();
        let image =
            [linker.file(LIBRARY).signature(), &(record.len() as u64).to_le_bytes()[..], &record, &units]
                .concat();
        Ok((seaglass_runtime::compile_nothing(options)?, image))
    }

    /// A machine that starts with compiled code. With stubs or fuel, which that code would ignore, it has none.
    ///
    /// # Safety
    /// The artifact and the image are what [`Self::compile`] gave for this class path.
    pub unsafe fn from_artifact(
        class_path: Arc<ClassPath>,
        config: Config,
        artifact: &Artifact,
        image: &[u8],
    ) -> Result<Self, Error> {
        let unfit = |reason| Error::Compile(seaglass_runtime::Error::Artifact(reason));
        artifact.target().check_runs_here().map_err(|reason| unfit(Unfit::Processor(reason)))?;
        let machine = Self::new(class_path, config)?;
        if !machine.0.config.stubs.is_empty() || machine.0.config.options.fuel.is_some() {
            return Ok(machine);
        }
        let linker = machine.linker();
        let units = image.strip_prefix(linker.file(LIBRARY).signature()).and_then(|rest| {
            let (length, rest) = rest.split_first_chunk()?;
            let (record, units) =
                rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
            linker.replay(record).map(|()| units)
        });
        let units = units.ok_or_else(|| unfit(Unfit::OtherModule))?;
        // SAFETY: the processor fits, and the linker is as it was when the code was compiled.
        unsafe { machine.0.start_program()?.preload(units) }?;
        Ok(machine)
    }
}
