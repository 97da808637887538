//! What an ES module imports and exports.

use seaglass_bytecode::Reader;

use super::{File, Mutf8, RecordId, RecordKind, Result};

/// Each `request` in it is an index into `requests`.
#[derive(Clone, Default, Debug)]
pub struct Module<'a> {
    pub requests: Vec<Request<'a>>,
    /// `ldexternalmodulevar` indexes these.
    pub imports: Vec<Import<'a>>,
    pub namespace_imports: Vec<NamespaceImport<'a>>,
    pub local_exports: Vec<LocalExport<'a>>,
    pub indirect_exports: Vec<IndirectExport<'a>>,
    /// The requests of each `export * from`.
    pub star_exports: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub specifier: Mutf8<'a>,
    /// Whether the module is evaluated only when one of its names is first read.
    pub is_lazy: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    pub local_name: Mutf8<'a>,
    pub import_name: Mutf8<'a>,
    pub request: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct NamespaceImport<'a> {
    pub local_name: Mutf8<'a>,
    pub request: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct LocalExport<'a> {
    pub local_name: Mutf8<'a>,
    pub export_name: Mutf8<'a>,
    /// The index by which `ldlocalmodulevar` and `stmodulevar` name it. Exports of one variable share it.
    pub variable: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct IndirectExport<'a> {
    pub export_name: Mutf8<'a>,
    pub import_name: Mutf8<'a>,
    pub request: usize,
}

impl File {
    /// It is empty for a record that is not an ES module.
    pub fn module(&self, id: RecordId) -> Result<Module<'_>> {
        let record = self.record(id);
        let mut module = Module::default();
        if record.kind != RecordKind::Module {
            return Ok(module);
        }
        let mut phases = self.reader(record.phases);
        let phase_count = if record.phases == 0 { 0 } else { phases.u32()? };
        let phases = phases.bytes(phase_count as usize)?;

        let reader = &mut self.reader(record.content);
        let string = |reader: &mut Reader<'_>| self.string(reader.u32()?);
        let (_literal_count, request_count) = (reader.u32()?, reader.u32()? as usize);
        let request = |reader: &mut Reader<'_>| match usize::from(reader.u16()?) {
            request if request < request_count => Ok(request),
            request => Err(reader.error(format_args!("{} has no module request {request}", record.name))),
        };
        for index in 0..request_count {
            let is_lazy = phases.get(index).is_some_and(|&phase| phase != 0);
            module.requests.push(Request { specifier: string(reader)?, is_lazy });
        }
        for _ in 0..reader.u32()? {
            let (local_name, import_name) = (string(reader)?, string(reader)?);
            module.imports.push(Import { local_name, import_name, request: request(reader)? });
        }
        for _ in 0..reader.u32()? {
            let local_name = string(reader)?;
            module.namespace_imports.push(NamespaceImport { local_name, request: request(reader)? });
        }
        for _ in 0..reader.u32()? {
            let (local_name, export_name) = (string(reader)?, string(reader)?);
            let last = module.local_exports.last();
            let variable = last.map_or(0, |last| last.variable + u32::from(last.local_name != local_name));
            module.local_exports.push(LocalExport { local_name, export_name, variable });
        }
        for _ in 0..reader.u32()? {
            let (export_name, import_name) = (string(reader)?, string(reader)?);
            module.indirect_exports.push(IndirectExport {
                export_name,
                import_name,
                request: request(reader)?,
            });
        }
        for _ in 0..reader.u32()? {
            module.star_exports.push(request(reader)?);
        }
        Ok(module)
    }
}
