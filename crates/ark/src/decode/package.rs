//! What a user runs: an `.abc` file, or a `.hap` archive, whose manifest says which record is the entry.

use seaglass_bytecode::Archive;
use serde_json::Value;

use super::{Bytes, Error, File, RecordId, Result};

const MANIFEST: &str = "module.json";
const MODULES: &str = "ets/modules.abc";

pub struct Package {
    pub file: File,
    /// The record that the manifest names, or the only one with code.
    pub entry: Option<RecordId>,
}

impl Package {
    /// `name` names the package in errors.
    pub fn open(name: &str, bytes: Bytes) -> Result<Self> {
        let (file, source) = match !File::is_ark(&bytes) && Archive::is_archive(&bytes) {
            true => open_hap(&Archive::open(name, bytes)?)?,
            false => (File::open(name, bytes)?, None),
        };
        let entry = source.and_then(|source| record_of_source(&file, &source)).or_else(|| {
            let mut runnable = file.records().iter().zip(0..).filter(|(record, _)| record.main.is_some());
            runnable.next().filter(|_| runnable.next().is_none()).map(|(_, id)| RecordId(id))
        });
        Ok(Self { file, entry })
    }
}

/// The bytecode, and the entry's source.
fn open_hap(archive: &Archive) -> Result<(File, Option<Source>)> {
    let source = match archive.read(MANIFEST)? {
        Some(text) => {
            let manifest = serde_json::from_slice(text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text));
            entry_source(
                &manifest.map_err(|cause| Error::new(&format!("{}!{MANIFEST}", archive.name()), cause))?,
            )
        }
        None => None,
    };
    // Older builds have a file for each ability in place of a merged one.
    for path in
        [MODULES.to_owned()].into_iter().chain(source.iter().map(|source| format!("{}.abc", source.path)))
    {
        if let Some(bytes) = archive.read(&path)? {
            return Ok((File::open(&format!("{}!{path}", archive.name()), bytes)?, source));
        }
    }
    Err(Error::new(archive.name(), format_args!("the archive has no {MODULES}")))
}

struct Source {
    module: String,
    /// Such as `ets/entryability/EntryAbility`.
    path: String,
}

/// The source of the main element, or else of the first ability, or else of the module's own stage.
fn entry_source(manifest: &Value) -> Option<Source> {
    let module = &manifest["module"];
    let abilities =
        || ["abilities", "extensionAbilities"].into_iter().filter_map(|key| module[key].as_array()).flatten();
    let main = abilities().find(|ability| ability["name"] == module["mainElement"]);
    let mut elements = main.into_iter().chain(abilities()).chain([module]);
    let path =
        elements.find_map(|element| element["srcEntry"].as_str().or(element["srcEntrance"].as_str()))?;
    let path = path.trim_start_matches("./");
    let path =
        [".ets", ".ts", ".js"].iter().find_map(|extension| path.strip_suffix(extension)).unwrap_or(path);
    Some(Source { module: module["name"].as_str().unwrap_or_default().to_owned(), path: path.to_owned() })
}

/// A record is called `BUNDLE&PACKAGE/src/main/PATH&VERSION`, or in older builds `BUNDLE/MODULE/PATH`. Libraries
/// in the same file may have the same path, so the module's own name is preferred.
fn record_of_source(file: &File, source: &Source) -> Option<RecordId> {
    let Source { module, path } = source;
    [format!("/{module}/src/main/{path}"), format!("/{module}/{path}"), format!("/{path}")].iter().find_map(
        |suffix| {
            let matches =
                |name: &str| format!("/{}", name.split('&').nth(1).unwrap_or(name)).ends_with(suffix);
            file.records().iter().position(|record| matches(&record.name)).map(|index| RecordId(index as u32))
        },
    )
}
