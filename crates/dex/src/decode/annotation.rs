//! Annotations. Those of the system, in `dalvik.annotation`, hold generic signatures, inner classes, thrown
//! exceptions and default values.

use seaglass_bytecode::Reader;

use super::{Class, FieldId, File, MethodId, Result, StringId, TypeId, Value};

#[derive(Clone, PartialEq, Debug)]
pub struct Annotation {
    pub ty: TypeId,
    pub elements: Vec<(StringId, Value)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Visibility {
    Build,
    Runtime,
    System,
}

pub type Annotations = Vec<(Visibility, Annotation)>;

/// Where the annotations of one class and its members are.
#[derive(Clone, Copy)]
pub struct Directory<'a> {
    file: &'a File,
    class: u32,
    fields: &'a [[u8; 8]],
    methods: &'a [[u8; 8]],
    parameters: &'a [[u8; 8]],
}

impl File {
    pub fn annotations(&self, class: &Class<'_>) -> Result<Directory<'_>> {
        if class.annotations == 0 {
            return Ok(Directory { file: self, class: 0, fields: &[], methods: &[], parameters: &[] });
        }
        let mut reader = self.reader(class.annotations);
        let [class, fields, methods, parameters] =
            [reader.u32()?, reader.u32()?, reader.u32()?, reader.u32()?];
        let mut rows = |count: u32| reader.bytes(8 * count as usize).map(|bytes| bytes.as_chunks().0);
        Ok(Directory {
            file: self,
            class,
            fields: rows(fields)?,
            methods: rows(methods)?,
            parameters: rows(parameters)?,
        })
    }

    pub(super) fn read_annotation(&self, reader: &mut Reader<'_>, depth: u32) -> Result<Annotation> {
        let ty = TypeId::checked(reader.unsigned()?, self, reader.offset())?;
        let mut elements = Vec::new();
        for _ in 0..reader.unsigned()? {
            let name = StringId::checked(reader.unsigned()?, self, reader.offset())?;
            elements.push((name, self.read_value(reader, depth)?));
        }
        Ok(Annotation { ty, elements })
    }
}

impl Directory<'_> {
    pub fn of_class(&self) -> Result<Annotations> {
        self.set(self.class, &mut self.budget())
    }

    pub fn of_field(&self, id: FieldId) -> Result<Annotations> {
        self.set(find(self.fields, id.0), &mut self.budget())
    }

    pub fn of_method(&self, id: MethodId) -> Result<Annotations> {
        self.set(find(self.methods, id.0), &mut self.budget())
    }

    /// There may be fewer of these than parameters.
    pub fn of_parameters(&self, id: MethodId) -> Result<Vec<Annotations>> {
        let budget = &mut self.budget();
        self.offsets(find(self.parameters, id.0))?.map(|offset| self.set(offset, budget)).collect()
    }

    /// How many bytes one request may decode. Sets share their items, so the file's size alone is no bound.
    fn budget(&self) -> usize {
        4 * self.file.bytes().len()
    }

    fn offsets(&self, list: u32) -> Result<impl Iterator<Item = u32>> {
        let mut reader = self.file.reader(list);
        let count = if list == 0 { 0 } else { reader.u32()? };
        Ok(reader.bytes(4 * count as usize)?.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)))
    }

    fn set(&self, offset: u32, budget: &mut usize) -> Result<Annotations> {
        let item = |offset: u32| {
            let mut reader = self.file.reader(offset);
            let visibility = match reader.u8()? {
                0 => Visibility::Build,
                1 => Visibility::Runtime,
                2 => Visibility::System,
                other => return Err(reader.error(format_args!("{other} is not an annotation's visibility"))),
            };
            let annotation = self.file.read_annotation(&mut reader, 0)?;
            let left = budget.checked_sub(reader.offset() - offset as usize);
            *budget = left.ok_or_else(|| reader.error("annotations repeat too often"))?;
            Ok((visibility, annotation))
        };
        self.offsets(offset)?.map(item).collect()
    }
}

/// The offset beside `id`, or zero.
fn find(rows: &[[u8; 8]], id: u32) -> u32 {
    let index = rows.binary_search_by_key(&id, |&row| u64::from_le_bytes(row) as u32);
    index.map_or(0, |index| (u64::from_le_bytes(rows[index]) >> 32) as u32)
}
