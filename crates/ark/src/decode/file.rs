//! An `.abc` file's header, and the regions whose tables give meaning to the ids in instructions.

use std::fmt;

use rustc_hash::FxHashMap;
use seaglass_bytecode::Reader;

use super::{Bytes, Error, Literal, LiteralsId, Method, MethodId, Mutf8, Record, RecordId, Result};

const MAGIC: &[u8; 8] = b"PANDA\0\0\0";
const REGION_HEADER_BYTES: usize = 40;

pub struct File {
    name: String,
    bytes: Bytes,
    version: Version,
    /// In the order of their places in the file, as are the records and the methods.
    pub(super) regions: Vec<Region>,
    pub(super) records: Vec<Record>,
    pub(super) methods: Vec<Method>,
    pub(super) records_by_name: FxHashMap<Box<str>, RecordId>,
    pub(super) methods_by_offset: FxHashMap<u32, MethodId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Version(pub [u8; 4]);

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, feature, build] = self.0;
        write!(formatter, "{major}.{minor}.{feature}.{build}")
    }
}

/// A stretch of the file, and the table of offsets that the ids of its methods index.
pub(super) struct Region {
    start: u32,
    end: u32,
    id_count: u32,
    ids: u32,
}

impl File {
    pub fn is_ark(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// `name` names the file in errors.
    pub fn open(name: &str, bytes: Bytes) -> Result<Self> {
        if !Self::is_ark(&bytes) {
            return Err(Error::new(name, "this is not Ark bytecode"));
        }
        let mut header = Reader::new(name, &bytes, 12);
        let version = Version(header.array()?);
        if !(9..=24).contains(&version.0[0]) {
            return Err(Error::new(name, format_args!("Ark file version {version} is not one of 9 to 24")));
        }
        let size = header.u32()? as usize;
        if size > bytes.len() {
            let cause = format_args!("the file is cut short: it has {} of its {size} bytes", bytes.len());
            return Err(Error::new(name, cause));
        }
        let mut file = Self {
            name: name.to_owned(),
            bytes: bytes.slice(..size),
            version,
            regions: Vec::new(),
            records: Vec::new(),
            methods: Vec::new(),
            records_by_name: FxHashMap::default(),
            methods_by_offset: FxHashMap::default(),
        };
        file.regions = file.read_regions()?;
        (file.records, file.methods) = file.read_records()?;
        let names = file.records.iter().zip(0..).map(|(record, id)| (record.name.clone(), RecordId(id)));
        file.records_by_name = names.collect();
        file.methods_by_offset =
            file.methods.iter().zip(0..).map(|(method, id)| (method.offset, MethodId(id))).collect();
        Ok(file)
    }

    fn read_regions(&self) -> Result<Vec<Region>> {
        let mut header = self.reader(52);
        let (count, mut reader) = (header.u32()?, self.reader(header.u32()?));
        let mut regions: Vec<Region> = Vec::new();
        for _ in 0..reader.count(count, REGION_HEADER_BYTES, "regions")? {
            let (start, end, _classes) = (reader.u32()?, reader.u32()?, reader.u64()?);
            let (id_count, ids, _fields_and_prototypes) = (reader.u32()?, reader.u32()?, reader.bytes(16)?);
            self.reader(ids).count(id_count, 4, "ids")?;
            if start > end || regions.last().is_some_and(|previous| previous.end > start) {
                return Err(reader.error("the regions are out of order"));
            }
            regions.push(Region { start, end, id_count, ids });
        }
        Ok(regions)
    }

    pub(super) fn region_at(&self, offset: u32) -> Result<u32> {
        let index = self.regions.partition_point(|region| region.end <= offset);
        match self.regions.get(index) {
            Some(region) if region.start <= offset => Ok(index as u32),
            _ => Err(self.error(offset, "a method lies in no region")),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// How many ids the methods of a region may use.
    pub fn id_count(&self, region: u32) -> u32 {
        self.regions[region as usize].id_count
    }

    /// The offset that an id in one of `method`'s instructions stands for. It tells equal constants apart from
    /// others throughout the file.
    pub fn resolve(&self, method: MethodId, id: u16) -> Result<u32> {
        let method = self.method(method);
        let region = &self.regions[method.region as usize];
        if u32::from(id) >= region.id_count {
            return Err(self.error(method.offset, format_args!("the method's region has no id {id}")));
        }
        self.reader(region.ids + 4 * u32::from(id)).u32()
    }

    /// The string that an instruction of `method` names.
    pub fn string_operand(&self, method: MethodId, id: u16) -> Result<Mutf8<'_>> {
        self.string(self.resolve(method, id)?)
    }

    /// The method that an instruction of `method` names.
    pub fn method_operand(&self, method: MethodId, id: u16) -> Result<MethodId> {
        self.method_at(self.resolve(method, id)?)
    }

    /// The literal array that an instruction of `method` names.
    pub fn literals_operand(&self, method: MethodId, id: u16) -> Result<Vec<Literal<'_>>> {
        self.literals(LiteralsId(self.resolve(method, id)?))
    }

    pub fn string(&self, offset: u32) -> Result<Mutf8<'_>> {
        read_string(&mut self.reader(offset))
    }

    pub fn error(&self, offset: u32, cause: impl fmt::Display) -> Error {
        Error::at(&self.name, offset as usize, cause)
    }

    #[inline]
    pub(super) fn reader(&self, offset: u32) -> Reader<'_> {
        Reader::new(&self.name, &self.bytes, offset as usize)
    }
}

/// The length and the flag for ASCII that precede a string are not trusted: its bytes say both.
pub(super) fn read_string<'a>(reader: &mut Reader<'a>) -> Result<Mutf8<'a>> {
    reader.unsigned()?;
    reader.text()
}
