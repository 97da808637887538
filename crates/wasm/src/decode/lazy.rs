//! The parts of a module that are indexed on first use: bodies, names, branch hints and export names.
//!
//! A damaged custom section is no error. What could be read of it counts.

use super::sections::narrow;
use super::{Entity, Module};
use crate::symbol::{Escaped, demangle};
use std::ops::Range;
use std::sync::OnceLock;
use wasmparser::{
    BinaryReader, BranchHintSectionReader, CodeSectionReader, FunctionBody, Name, NameSectionReader,
};

#[derive(Default)]
pub(super) struct Indexes {
    bodies: OnceLock<Box<[Range<u32>]>>,
    names: OnceLock<Names>,
    hints: OnceLock<Box<[BranchHint]>>,
    /// Indices of exports, in the order of their names.
    exports: OnceLock<Box<[u32]>>,
}

/// Names by index, in the order of their indices.
#[derive(Default)]
struct Names {
    module: Option<Box<str>>,
    functions: Vec<(u32, Box<str>)>,
    tags: Vec<(u32, Box<str>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct BranchHint {
    /// The offset of an `if` or a `br_if` from the start of the module.
    pub offset: u32,
    /// Whether its condition is likely to hold.
    pub taken: bool,
}

impl Module {
    fn reader(&self, range: &Range<u32>) -> BinaryReader<'_> {
        BinaryReader::new_features(self.slice(range), range.start.into(), self.features)
    }

    /// Where the locals and instructions of a defined function are.
    pub fn body_range(&self, function: u32) -> Range<u32> {
        let bodies = self.lazy.bodies.get_or_init(|| {
            let section = CodeSectionReader::new(self.reader(&self.code)).into_iter().flatten();
            section.flatten().map(|body| narrow(body.range())).collect()
        });
        bodies[(function - self.imported.functions) as usize].clone()
    }

    /// The body of a defined function. Its offsets count from the start of the module.
    pub fn body(&self, function: u32) -> FunctionBody<'_> {
        FunctionBody::new(self.reader(&self.body_range(function)))
    }

    /// The hints for a defined function, in the order of their offsets.
    pub fn branch_hints(&self, function: u32) -> &[BranchHint] {
        let hints = self.lazy.hints.get_or_init(|| self.read_hints().unwrap_or_default());
        let body = self.body_range(function);
        let position = |offset| hints.partition_point(|hint| hint.offset < offset);
        &hints[position(body.start)..position(body.end)]
    }

    fn read_hints(&self) -> Option<Box<[BranchHint]>> {
        let section = self.reader(&self.custom_section("metadata.code.branch_hint")?);
        let mut hints = Vec::new();
        for function in BranchHintSectionReader::new(section).ok()?.into_iter().map_while(Result::ok) {
            if self.defined_functions().contains(&function.func) {
                let body = self.body_range(function.func);
                let inside = function.hints.into_iter().map_while(Result::ok);
                hints.extend(
                    inside
                        .filter(|hint| hint.func_offset < body.end - body.start)
                        .map(|hint| BranchHint { offset: body.start + hint.func_offset, taken: hint.taken }),
                );
            }
        }
        hints.sort_by_key(|hint| hint.offset);
        Some(hints.into())
    }

    pub fn export(&self, name: &str) -> Option<Entity> {
        let name_of = |&index: &u32| &*self.exports[index as usize].name;
        let order = self.lazy.exports.get_or_init(|| {
            let mut order: Box<[u32]> = (0..self.exports.len() as u32).collect();
            order.sort_unstable_by_key(name_of);
            order
        });
        let position = order.binary_search_by_key(&name, name_of).ok()?;
        Some(self.exports[order[position] as usize].entity)
    }

    pub fn name(&self) -> Option<&str> {
        self.names().module.as_deref()
    }

    /// The name of a function in the name section, or else the first name that it is exported by.
    pub fn function_name(&self, function: u32) -> Option<&str> {
        find_name(&self.names().functions, function)
    }

    /// What to call a function in a message: its name, demangled and escaped, or else its index.
    pub fn function_label(&self, function: u32) -> String {
        match self.function_name(function) {
            Some(name) => Escaped(&demangle(name)).to_string(),
            None => format!("<wasm function {function}>"),
        }
    }

    pub fn tag_name(&self, tag: u32) -> Option<&str> {
        find_name(&self.names().tags, tag)
    }

    fn names(&self) -> &Names {
        self.lazy.names.get_or_init(|| {
            let mut names = Names::default();
            let list = |map: wasmparser::NameMap| {
                map.into_iter()
                    .map_while(Result::ok)
                    .map(|naming| (naming.index, naming.name.into()))
                    .collect()
            };
            let section = self.custom_section("name").unwrap_or_default();
            for subsection in NameSectionReader::new(self.reader(&section)).map_while(Result::ok) {
                match subsection {
                    Name::Module { name, .. } => names.module = Some(name.into()),
                    Name::Function(map) => names.functions = list(map),
                    Name::Tag(map) => names.tags = list(map),
                    _ => {}
                }
            }
            for export in &self.exports {
                match export.entity {
                    Entity::Function(index) => names.functions.push((index, export.name.clone())),
                    Entity::Tag(index) => names.tags.push((index, export.name.clone())),
                    _ => {}
                }
            }
            for list in [&mut names.functions, &mut names.tags] {
                list.sort_by_key(|&(index, _)| index);
                list.dedup_by_key(|&mut (index, _)| index);
            }
            names
        })
    }
}

fn find_name(names: &[(u32, Box<str>)], index: u32) -> Option<&str> {
    names.binary_search_by_key(&index, |&(index, _)| index).ok().map(|position| &*names[position].1)
}
