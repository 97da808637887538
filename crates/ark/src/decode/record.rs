//! Records, which the format stores as classes: one for each script or module, with its methods.

use seaglass_bytecode::Reader;

use super::file::read_string;
use super::{File, Mutf8, Result};

const MAIN: &[u8] = b"func_main_0";
const GLOBAL: &str = "_GLOBAL";
const END_OF_TAGS: u8 = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct RecordId(pub u32);

/// A method's number, from zero, in the order of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct MethodId(pub u32);

#[derive(Debug)]
pub struct Record {
    /// Without the `L` and the `;`.
    pub name: Box<str>,
    pub kind: RecordKind,
    /// `func_main_0`. Every record has it, but those of JSON.
    pub main: Option<MethodId>,
    pub has_top_level_await: bool,
    pub(super) source_file: u32,
    /// The offset of the module record, or of the JSON text.
    pub(super) content: u32,
    /// The offset of the flags that say which requests are lazy.
    pub(super) phases: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RecordKind {
    Script,
    /// See [`File::module`].
    Module,
    CommonJs,
    /// See [`File::json`].
    Json,
}

#[derive(Debug)]
pub struct Method {
    pub record: RecordId,
    pub kind: FunctionKind,
    /// The region whose table the method's ids index.
    pub region: u32,
    pub(super) offset: u32,
    pub(super) name: u32,
    pub(super) code: u32,
    pub(super) debug_info: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FunctionKind {
    /// A method or an accessor of an object or a class, or a class's constructor.
    Method,
    Function,
    Arrow,
    Generator,
    Async,
    AsyncGenerator,
    AsyncArrow,
    /// A function marked `"use concurrent"`.
    Concurrent,
}

impl Record {
    fn new(name: Box<str>) -> Self {
        let kind = RecordKind::Script;
        Self { name, kind, main: None, has_top_level_await: false, source_file: 0, content: 0, phases: 0 }
    }

    fn set(&mut self, field: &[u8], value: u32) {
        match field {
            _ if value == 0 => {}
            b"moduleRecordIdx" => (self.kind, self.content) = (RecordKind::Module, value),
            b"jsonFileContent" => (self.kind, self.content) = (RecordKind::Json, value),
            b"isCommonjs" => self.kind = RecordKind::CommonJs,
            b"hasTopLevelAwait" => self.has_top_level_await = true,
            b"moduleRequestPhaseIdx" => self.phases = value,
            _ => {}
        }
    }
}

/// A file that is not merged keeps each fact about its one record in a class of its own.
fn fact_of_class(name: &str) -> Option<&'static [u8]> {
    match name {
        "_ESModuleRecord" => Some(b"moduleRecordIdx"),
        "_CommonJsRecord" => Some(b"isCommonjs"),
        "_HasTopLevelAwait" => Some(b"hasTopLevelAwait"),
        "_ModuleRequestPhaseRecord" => Some(b"moduleRequestPhaseIdx"),
        _ => None,
    }
}

impl File {
    /// The records that can be run or imported.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn record(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }

    pub fn find_record(&self, name: &str) -> Option<RecordId> {
        self.records_by_name.get(name).copied()
    }

    /// The text of a record of the kind [`RecordKind::Json`].
    pub fn json(&self, id: RecordId) -> Result<Mutf8<'_>> {
        self.string(self.record(id).content)
    }

    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    #[inline]
    pub fn method(&self, id: MethodId) -> &Method {
        &self.methods[id.0 as usize]
    }

    pub(super) fn method_at(&self, offset: u32) -> Result<MethodId> {
        self.methods_by_offset
            .get(&offset)
            .copied()
            .ok_or_else(|| self.error(offset, "there is no method here"))
    }

    /// The name in the file, such as `#*^b*#f^1`. It is empty if it lies outside the file.
    pub fn mangled_name(&self, id: MethodId) -> Mutf8<'_> {
        self.string(self.method(id).name).unwrap_or(Mutf8(b""))
    }

    /// The function's `name` in JavaScript.
    pub fn function_name(&self, id: MethodId) -> Mutf8<'_> {
        Mutf8(demangle(self.mangled_name(id).0))
    }

    pub(super) fn read_records(&self) -> Result<(Vec<Record>, Vec<Method>)> {
        let mut header = self.reader(20);
        let (foreign, foreign_size) = (header.u32()?, header.u32()?);
        let (count, mut index) = (header.u32()?, self.reader(header.u32()?));
        let mut offsets = (0..count).map(|_| index.u32()).collect::<Result<Vec<_>>>()?;
        offsets.retain(|offset| offset.wrapping_sub(foreign) >= foreign_size);
        offsets.sort_unstable();

        let (mut records, mut methods, mut facts) = (Vec::new(), Vec::new(), Vec::new());
        let mut end = 0;
        for offset in offsets {
            if (offset as usize) < end {
                return Err(self.error(offset, "two records overlap"));
            }
            let (reader, first) = (&mut self.reader(offset), methods.len());
            let record =
                self.read_record(reader, RecordId(records.len() as u32), &mut methods, &mut facts)?;
            end = reader.offset();
            match record.main.is_some() || record.kind == RecordKind::Json {
                true => records.push(record),
                false => methods.truncate(first),
            }
        }
        if let Some(global) = records.iter_mut().find(|record| &*record.name == GLOBAL) {
            facts.into_iter().for_each(|(field, value)| global.set(field, value));
        }
        Ok((records, methods))
    }

    fn read_record(
        &self,
        reader: &mut Reader<'_>,
        id: RecordId,
        methods: &mut Vec<Method>,
        facts: &mut Vec<(&[u8], u32)>,
    ) -> Result<Record> {
        let [b'L', name @ .., b';'] = read_string(reader)?.0 else {
            return Err(reader.error("a record's name is not of the form `LNAME;`"));
        };
        let mut record = Record::new(Mutf8(name).to_str().into());
        let (_superclass, _flags) = (reader.u32()?, reader.unsigned()?);
        let (field_count, method_count) = (reader.unsigned()?, reader.unsigned()?);
        loop {
            match reader.u8()? {
                END_OF_TAGS => break,
                1 => {
                    let interfaces = reader.unsigned()?;
                    reader.bytes(2 * interfaces as usize)?;
                }
                2 => _ = reader.u8()?,
                3..=6 => _ = reader.u32()?,
                7 => record.source_file = reader.u32()?,
                tag => return Err(reader.error(format_args!("{tag} is not a tag of a record"))),
            }
        }
        for _ in 0..field_count {
            let (name, value) = read_field(reader)?;
            match fact_of_class(&record.name) {
                Some(fact) => facts.push((fact, value)),
                None => record.set(self.short_string(name), value),
            }
        }
        methods.reserve(reader.count(method_count, 10, "methods")?);
        for _ in 0..method_count {
            let method = self.read_method(reader, id)?;
            if record.main.is_none() && self.short_string(method.name) == MAIN {
                record.main = Some(MethodId(methods.len() as u32));
            }
            methods.push(method);
        }
        Ok(record)
    }

    /// The string at `offset` if it is short, as the names with a meaning are, and otherwise nothing.
    fn short_string(&self, offset: u32) -> &[u8] {
        let [prefix @ ..0x80, rest @ ..] = self.reader(offset).rest() else { return b"" };
        rest.get(..usize::from(prefix >> 1)).unwrap_or_default()
    }

    fn read_method(&self, reader: &mut Reader<'_>, record: RecordId) -> Result<Method> {
        use FunctionKind as Kind;
        let offset = reader.offset() as u32;
        let (_class_and_prototype, name, flags) = (reader.u32()?, reader.u32()?, reader.unsigned()?);
        let kind = match flags >> 8 & 7 {
            0 => Kind::Method,
            1 => Kind::Function,
            2 => Kind::Arrow,
            3 => Kind::Generator,
            4 => Kind::Async,
            5 => Kind::AsyncGenerator,
            6 => Kind::AsyncArrow,
            _ => Kind::Concurrent,
        };
        let region = self.region_at(offset)?;
        let mut method = Method { record, kind, region, offset, name, code: 0, debug_info: 0 };
        loop {
            match reader.u8()? {
                END_OF_TAGS => return Ok(method),
                1 => method.code = reader.u32()?,
                2 => _ = reader.u8()?,
                5 => method.debug_info = reader.u32()?,
                3..=9 => _ = reader.u32()?,
                tag => return Err(reader.error(format_args!("{tag} is not a tag of a method"))),
            }
        }
    }
}

/// The offset of the field's name, and its value.
fn read_field(reader: &mut Reader<'_>) -> Result<(u32, u32)> {
    let (_class_and_type, name, _flags) = (reader.u32()?, reader.u32()?, reader.unsigned()?);
    let mut value = 0;
    loop {
        match reader.u8()? {
            END_OF_TAGS => return Ok((name, value)),
            1 => value = reader.signed()? as u32,
            2 => value = reader.u32()?,
            3..=6 => _ = reader.u32()?,
            tag => return Err(reader.error(format_args!("{tag} is not a tag of a field"))),
        }
    }
}

/// A mangled name is `#`, a hash or a list of scopes, `#`, the name, and perhaps `^` and a number.
fn demangle(mangled: &[u8]) -> &[u8] {
    let [b'#', rest @ ..] = mangled else { return mangled };
    let Some(end) = rest.iter().rposition(|&byte| byte == b'#') else { return mangled };
    let name = &rest[end + 1..];
    let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit);
    match name.iter().rposition(|&byte| byte == b'^') {
        Some(caret) if is_number(&name[caret + 1..]) => &name[..caret],
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_lose_their_scopes_and_numbers() {
        let cases = [
            ("f", "f"),
            ("#1248#f", "f"),
            ("#1248#", ""),
            ("#*^b*#f^1a", "f"),
            ("#*#^2", ""),
            ("#*#a^z", "a^z"),
        ];
        for (mangled, name) in cases {
            assert_eq!(super::demangle(mangled.as_bytes()), name.as_bytes());
        }
    }
}
