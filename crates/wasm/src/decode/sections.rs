//! Reads the sections of a module that is known to be valid.

use super::convert::{Converter, memory_type};
use super::{
    Bytes, ConstOp, DataSegment, DecodeError, ElementItems, ElementSegment, Entity, Export, Function, Global,
    Import, Imported, Module, Offset, SegmentMode, Table,
};
use crate::types::{CompositeType, HeapType, Hierarchy, RefType, ValType, register_types};
use rustc_hash::FxHashMap;
use std::ops::Range;
use wasmparser::{
    BinaryReader, Chunk, CompositeInnerType, Data, DataKind, ElementKind, ExternalKind, Parser, Payload,
    Result, TableInit, TypeRef, WasmFeatures,
};

impl Module {
    /// Decodes a module that [`super::validate`] has accepted with the same features.
    pub fn decode(source: Bytes, features: WasmFeatures) -> Result<Self, DecodeError> {
        let mut module = Self::empty(source.clone(), features);
        let mut parser = Parser::new(0);
        parser.set_features(features);
        let mut rest = (*source).as_ref();
        while let Chunk::Parsed { consumed, payload } = parser.parse(rest, true)? {
            rest = &rest[consumed..];
            match payload {
                Payload::CodeSectionStart { unchecked_range, size, .. } => {
                    module.code = narrow(unchecked_range);
                    parser.skip_section();
                    rest = &rest[size as usize..];
                }
                Payload::End(_) => break,
                payload => module.read(payload)?,
            }
        }
        module.base_is_heap = module.admits_objects();
        Ok(module)
    }

    fn empty(source: Bytes, features: WasmFeatures) -> Self {
        Self {
            source,
            features,
            types: Vec::new(),
            defined_types: Vec::new(),
            canonical_types: Vec::new(),
            imports: Vec::new(),
            imported: Imported::default(),
            functions: Vec::new(),
            escaping: Vec::new(),
            tables: Vec::new(),
            memories: Vec::new(),
            globals: Vec::new(),
            tags: Vec::new(),
            exports: Vec::new(),
            start: None,
            elements: Vec::new(),
            data: Vec::new(),
            custom_sections: Vec::new(),
            code: 0..0,
            base_is_heap: false,
            lazy: Default::default(),
        }
    }

    fn read(&mut self, payload: Payload) -> Result<()> {
        match payload {
            Payload::TypeSection(section) => self.read_types(section)?,
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    self.read_import(import?);
                }
            }
            Payload::FunctionSection(section) => {
                self.functions.reserve_exact(section.count() as usize);
                for ty in section {
                    self.functions.push(Function { ty: ty?, record: None });
                }
            }
            Payload::TableSection(section) => {
                for table in section {
                    let table = table?;
                    let initializer = match &table.init {
                        TableInit::RefNull => None,
                        TableInit::Expr(expression) => Some(self.const_expr(expression)?),
                    };
                    self.tables.push(Table { ty: self.table_type(table.ty), initializer });
                }
            }
            Payload::MemorySection(section) => {
                for ty in section {
                    self.memories.push(memory_type(ty?));
                }
            }
            Payload::TagSection(section) => {
                for tag in section {
                    self.tags.push(tag?.func_type_idx);
                }
            }
            Payload::GlobalSection(section) => {
                for global in section {
                    let global = global?;
                    let initializer = Some(self.const_expr(&global.init_expr)?);
                    self.globals.push(Global { ty: self.global_type(global.ty), initializer });
                }
            }
            Payload::ExportSection(section) => {
                for export in section {
                    self.read_export(export?);
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(self.escape(func)),
            Payload::ElementSection(section) => {
                for segment in section {
                    self.read_elements(segment?)?;
                }
            }
            Payload::DataSection(section) => self.read_data(narrow(section.range()))?,
            Payload::CustomSection(section) => {
                let start = section.data_offset() as u32;
                self.custom_sections
                    .push((section.name().into(), start..start + section.data().len() as u32));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_types(&mut self, section: wasmparser::TypeSectionReader) -> Result<()> {
        let mut groups = Vec::new();
        let mut heap_types = Vec::new();
        for group in section {
            let group = group?;
            let start = self.types.len() as u32;
            heap_types.extend(group.types().zip(start..).map(|(ty, index)| match ty.composite_type.inner {
                CompositeInnerType::Struct(_) => HeapType::ConcreteStruct(index),
                CompositeInnerType::Array(_) => HeapType::ConcreteArray(index),
                _ => HeapType::ConcreteFunc(index),
            }));
            let converter = Converter(|index| heap_types[index as usize]);
            self.types.extend(group.types().map(|ty| converter.definition(ty)));
            groups.push(start..self.types.len() as u32);
        }
        self.defined_types = register_types(&self.types, &groups);
        let mut first = FxHashMap::default();
        let types = self.defined_types.iter().zip(0..);
        self.canonical_types = types.map(|(ty, index)| *first.entry(ty.id()).or_insert(index)).collect();
        Ok(())
    }

    fn read_import(&mut self, import: wasmparser::Import) {
        let next = |count: &mut u32| std::mem::replace(count, *count + 1);
        let entity = match import.ty {
            TypeRef::Func(ty) | TypeRef::FuncExact(ty) => {
                self.functions.push(Function { ty, record: None });
                Entity::Function(next(&mut self.imported.functions))
            }
            TypeRef::Table(ty) => {
                self.tables.push(Table { ty: self.table_type(ty), initializer: None });
                Entity::Table(next(&mut self.imported.tables))
            }
            TypeRef::Memory(ty) => {
                self.memories.push(memory_type(ty));
                Entity::Memory(next(&mut self.imported.memories))
            }
            TypeRef::Global(ty) => {
                self.globals.push(Global { ty: self.global_type(ty), initializer: None });
                Entity::Global(next(&mut self.imported.globals))
            }
            TypeRef::Tag(ty) => {
                self.tags.push(ty.func_type_idx);
                Entity::Tag(next(&mut self.imported.tags))
            }
        };
        self.imports.push(Import { module: import.module.into(), name: import.name.into(), entity });
    }

    fn read_export(&mut self, export: wasmparser::Export) {
        let entity = match export.kind {
            ExternalKind::Func | ExternalKind::FuncExact => Entity::Function(self.escape(export.index)),
            ExternalKind::Table => Entity::Table(export.index),
            ExternalKind::Memory => Entity::Memory(export.index),
            ExternalKind::Global => Entity::Global(export.index),
            ExternalKind::Tag => Entity::Tag(export.index),
        };
        self.exports.push(Export { name: export.name.into(), entity });
    }

    fn read_elements(&mut self, segment: wasmparser::Element) -> Result<()> {
        let mode = match segment.kind {
            ElementKind::Passive => SegmentMode::Passive,
            ElementKind::Declared => SegmentMode::Declared,
            ElementKind::Active { table_index, offset_expr } => {
                SegmentMode::Active { target: table_index.unwrap_or(0), offset: self.offset(&offset_expr)? }
            }
        };
        let (ty, items) = match segment.items {
            wasmparser::ElementItems::Functions(functions) => {
                let functions = functions.into_iter().map(|function| Ok(self.escape(function?)));
                let ty = RefType { nullable: false, heap: HeapType::Func };
                (ty, ElementItems::Functions(functions.collect::<Result<_>>()?))
            }
            wasmparser::ElementItems::Expressions(ty, expressions) => {
                let ty = self.ref_type(ty);
                let expressions = expressions.into_iter().map(|expression| self.const_expr(&expression?));
                (ty, ElementItems::Expressions(expressions.collect::<Result<_>>()?))
            }
        };
        self.elements.push(ElementSegment { ty, mode, items });
        Ok(())
    }

    fn read_data(&mut self, section: Range<u32>) -> Result<()> {
        let source = self.source.clone();
        let bytes = &(*source).as_ref()[section.start as usize..section.end as usize];
        let mut reader = BinaryReader::new_features(bytes, section.start.into(), self.features);
        let count = reader.read_var_u32()?;
        self.data.reserve_exact(count as usize);
        for _ in 0..count {
            let (mode, contents) = match read_plain_data(&mut reader) {
                Some((offset, contents)) => (SegmentMode::Active { target: 0, offset }, contents),
                None => match reader.read()? {
                    Data { kind: DataKind::Passive, data, .. } => (SegmentMode::Passive, data),
                    Data { kind: DataKind::Active { memory_index, offset_expr }, data, .. } => (
                        SegmentMode::Active { target: memory_index, offset: self.offset(&offset_expr)? },
                        data,
                    ),
                },
            };
            let end = reader.original_position() as u32;
            self.data.push(DataSegment { mode, bytes: end - contents.len() as u32..end });
        }
        Ok(())
    }

    fn offset(&mut self, expression: &wasmparser::ConstExpr) -> Result<Offset> {
        let expression = self.const_expr(expression)?;
        Ok(match expression[..] {
            [ConstOp::I32(offset)] => Offset::Constant((offset as u32).into()),
            [ConstOp::I64(offset)] => Offset::Constant(offset as u64),
            _ => Offset::Computed(Box::new(expression)),
        })
    }

    /// Gives `function` a record. Code may take a reference only to a function that is mentioned outside
    /// the code section, so these are all the records that an instance needs.
    pub(super) fn escape(&mut self, function: u32) -> u32 {
        let record = &mut self.functions[function as usize].record;
        if function >= self.imported.functions && record.is_none() {
            *record = Some(self.escaping.len() as u32);
            self.escaping.push(function);
        }
        function
    }

    /// Whether any declaration lets code make or receive a struct, an array or a host object.
    fn admits_objects(&self) -> bool {
        let reference = |ty: &RefType| matches!(ty.heap.hierarchy(), Hierarchy::Any | Hierarchy::Extern);
        let value = |ty: &ValType| matches!(ty, ValType::Ref(ty) if reference(ty));
        self.types.iter().any(|ty| match &ty.composite {
            CompositeType::Func(function) => function.params.iter().chain(&function.results).any(value),
            CompositeType::Struct(_) | CompositeType::Array(_) => true,
        }) || self.globals.iter().any(|global| value(&global.ty.content))
            || self.tables.iter().any(|table| reference(&table.ty.element))
    }
}

/// Reads a segment of the form `(data (i32.const offset) contents)`, if that comes next. The general
/// reader allocates for every expression.
fn read_plain_data<'a>(reader: &mut BinaryReader<'a>) -> Option<(Offset, &'a [u8])> {
    const ACTIVE_WITH_I32_CONST: [u8; 2] = [0x00, 0x41];
    const END: u8 = 0x0b;
    let mut ahead = reader.clone();
    ahead.read_bytes(2).ok().filter(|&start| start == ACTIVE_WITH_I32_CONST)?;
    let offset = ahead.read_var_i32().ok()? as u32;
    ahead.read_u8().ok().filter(|&opcode| opcode == END)?;
    let size = ahead.read_var_u32().ok()?;
    let contents = ahead.read_bytes(size as usize).ok()?;
    *reader = ahead;
    Some((Offset::Constant(offset.into()), contents))
}

/// A module is smaller than 4 GiB.
pub(super) fn narrow(range: Range<u64>) -> Range<u32> {
    range.start as u32..range.end as u32
}
