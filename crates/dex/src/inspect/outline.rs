//! What `inspect` says of a class path.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seaglass_explain::{Fact, record};

use crate::Machine;
use crate::decode::instruction::{Dispatch, Operation};
use crate::decode::{ClassPath, File, Flags, MethodId, Result, TypeId};
use crate::link::{LIBRARY, STRING, java_name};
use crate::notation::main_classes;

/// How many rows a ranking shows.
const ROWS: usize = 10;

#[derive(Default)]
struct Survey<'a> {
    methods: usize,
    native_methods: usize,
    /// The bytes of each method's code.
    sizes: Vec<(usize, &'a File, MethodId)>,
    /// How often each of the class path's own static methods from some arguments to a string is called.
    string_calls: BTreeMap<String, usize>,
}

/// It links every class and verifies every method of `machine`, whose class path this is, and so finds the faults
/// that running would find only if it got there.
pub fn outline(class_path: &ClassPath, machine: &Machine) -> Result<Fact> {
    let (mut survey, mut files) = (Survey::default(), Vec::new());
    for file in &class_path.files {
        let before = survey.methods;
        survey.add(class_path, file)?;
        files.push(record! {
            version: format!("{:03}", file.version()),
            bytes: file.bytes().len(),
            classes: file.counts().classes,
            methods: survey.methods - before,
            strings: file.counts().strings,
            name: file.name().rsplit(['/', '!']).next(),
        });
    }
    survey.sizes.sort_by_key(|&(bytes, ..)| Reverse(bytes));
    let largest = survey
        .sizes
        .iter()
        .take(ROWS)
        .map(|&(bytes, file, id)| record! { bytes: bytes, name: file.method_text(id) });
    let string_methods =
        ranked(survey.string_calls).map(|(name, calls)| record! { calls: calls, name: name });
    let missing = missing_packages(class_path, machine.linker().file(LIBRARY));
    Ok(record! {
        format: "DEX",
        classes: class_path.files.iter().map(|file| file.counts().classes).sum::<u32>(),
        methods: survey.methods,
        native_methods: survey.native_methods,
        code_bytes: survey.sizes.iter().map(|&(bytes, ..)| bytes).sum::<usize>(),
        main_classes: Fact::list(main_classes(&class_path.files)),
        missing_classes: missing.values().sum::<usize>(),
        files: Fact::list(files),
        missing_packages: Fact::list(ranked(missing).map(|(name, classes)| record! { classes: classes, name: name })),
        string_methods: Fact::list(string_methods),
        largest_functions: Fact::list(largest),
        refusals: Fact::list(machine.faults().into_iter().map(|cause| record! { cause: cause })),
    })
}

fn ranked(counts: BTreeMap<String, usize>) -> impl Iterator<Item = (String, usize)> {
    let mut rows: Vec<_> = counts.into_iter().collect();
    rows.sort_by_key(|&(_, count)| Reverse(count));
    rows.into_iter().take(ROWS)
}

impl<'a> Survey<'a> {
    fn add(&mut self, class_path: &ClassPath, file: &'a File) -> Result<()> {
        let mut calls = vec![0; file.counts().methods as usize];
        for class in file.class_ids() {
            for method in file.members(&file.class(class))?.methods() {
                self.methods += 1;
                self.native_methods += usize::from(method.flags.has(Flags::NATIVE));
                let Some(code) = method.code.map(|offset| file.code(offset)).transpose()? else { continue };
                self.sizes.push((2 * code.units.len(), file, method.id));
                // What follows a fault may be junk that nothing reaches, which is the verifier's to judge.
                for instruction in file.instructions(&code).flatten() {
                    if let Operation::Invoke { dispatch: Dispatch::Static, method, .. } =
                        instruction.operation
                    {
                        calls[method.0 as usize] += 1;
                    }
                }
            }
        }
        for (id, count) in (0..).map(MethodId).zip(calls).filter(|&(_, count)| count > 0) {
            let (class, proto) = (file.method(id).class, file.proto(file.method(id).proto));
            let makes_string = file.descriptor(proto.result) == STRING && !proto.parameters.is_empty();
            if makes_string && class_path.find_class(file.descriptor(class)).is_some() {
                *self.string_calls.entry(file.method_text(id)).or_default() += count;
            }
        }
        Ok(())
    }
}

/// For each package, how many of its classes are named but not defined. The format's own annotations are not.
fn missing_packages(class_path: &ClassPath, library: &File) -> BTreeMap<String, usize> {
    let named = class_path
        .files
        .iter()
        .flat_map(|file| (0..file.counts().types).map(|ty| file.descriptor(TypeId(ty))));
    let mut missing: Vec<_> =
        named.filter(|name| name.starts_with('L') && !name.starts_with("Ldalvik/annotation/")).collect();
    missing.sort_unstable();
    missing.dedup();
    missing.retain(|name| class_path.find_class(name).is_none() && library.find_class(name).is_none());
    let mut packages = BTreeMap::new();
    for name in missing.into_iter().map(java_name) {
        *packages.entry(name.rsplit_once('.').map_or("", |(package, _)| package).to_owned()).or_default() +=
            1;
    }
    packages
}
