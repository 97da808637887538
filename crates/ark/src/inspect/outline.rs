//! What `inspect` says of a file.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use seaglass_explain::{Fact, record};

use super::full_name;
use crate::decode::{File, MethodId, RecordId, RecordKind, Result};

const LARGEST_FUNCTIONS: usize = 10;

/// It checks every method, and so finds the faults that running would find only if it got there.
pub fn outline(file: &File, entry: Option<RecordId>) -> Result<Fact> {
    let mut counts = vec![0usize; file.records().len()];
    let (mut sizes, mut refused) = (Vec::new(), Vec::new());
    for (method, id) in file.methods().iter().zip((0..).map(MethodId)) {
        counts[method.record.0 as usize] += 1;
        sizes.push((file.code_length(id), id));
        if let Err(error) = file.code(id).and_then(|code| file.instructions(&code)) {
            refused.push(record! { cause: error.to_string() });
        }
    }
    let (mut records, mut requests) = (Vec::new(), BTreeSet::new());
    for ((record, functions), id) in file.records().iter().zip(counts).zip((0..).map(RecordId)) {
        let module = file.module(id)?;
        requests.extend(module.requests.iter().map(|request| request.specifier.to_string()));
        let local = module.local_exports.iter().map(|export| export.export_name);
        let exports = local.chain(module.indirect_exports.iter().map(|export| export.export_name));
        let kind = match record.kind {
            RecordKind::Script => "script",
            RecordKind::Module => "module",
            RecordKind::CommonJs => "CommonJS",
            RecordKind::Json => "JSON",
        };
        let exports = Fact::list(exports.map(|name| name.to_string()));
        records.push(record! { kind: kind, functions: functions, name: &*record.name, exports: exports });
    }
    let is_system = |request: &String| {
        ["@ohos", "@system", "@kit", "@native", "@app", "@hms", "@normalized:Y"]
            .iter()
            .any(|prefix| request.starts_with(prefix))
    };
    sizes.sort_by_key(|&(bytes, _)| Reverse(bytes));
    let largest = sizes.iter().take(LARGEST_FUNCTIONS).map(|&(bytes, id)| {
        record! { bytes: bytes, index: id.0, name: full_name(file, id) }
    });
    Ok(record! {
        format: "Ark",
        version: file.version().to_string(),
        bytes: file.bytes().len(),
        functions: sizes.len(),
        code_bytes: sizes.iter().map(|&(bytes, _)| u64::from(bytes)).sum::<u64>(),
        regions: file.region_count(),
        entry: entry.map(|entry| &*file.record(entry).name),
        system_modules: Fact::list(requests.into_iter().filter(is_system)),
        records: Fact::list(records),
        largest_functions: Fact::list(largest),
        refusals: Fact::list(refused),
    })
}
