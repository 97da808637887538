//! From the text of an import to a module.

use super::{Module, ModuleId};
use crate::decode::{File, RecordId};
use crate::prelude::*;

const EXTENSIONS: [&str; 6] = [".js", ".ts", ".ets", ".mjs", ".cjs", ".json"];

/// The name that source code has for a system module, which builds spell in other ways.
pub(super) fn system_name(specifier: &str) -> String {
    if let Some(name) = specifier.strip_prefix("@ohos:") {
        format!("@ohos.{name}")
    } else if let Some(name) = specifier.strip_prefix("@native:") {
        format!("@{name}")
    } else if let Some(parts) = specifier.strip_prefix("@normalized:") {
        parts.split('&').nth(3).unwrap_or(specifier).into()
    } else {
        specifier.into()
    }
}

fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// The path that `specifier` has from the folder of `importer`.
fn join(importer: &str, specifier: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn find_record(file: &File, importer: &str, specifier: &str) -> Option<RecordId> {
    if let Some(parts) = specifier.strip_prefix("@normalized:") {
        // The first two say whether it is native, and name the package's module.
        return file.find_record(parts.splitn(3, '&').nth(2)?);
    }
    // In an application, a record's name is `BUNDLE&PATH&VERSION`.
    let (start, importer, end) = match (importer.find('&'), importer.rfind('&')) {
        (Some(first), Some(last)) if first < last => {
            (&importer[..=first], &importer[first + 1..last], &importer[last..])
        }
        _ => ("", importer, ""),
    };
    let bare = ["@bundle:", "@package:"]
        .iter()
        .find_map(|prefix| specifier.strip_prefix(prefix))
        .unwrap_or(specifier);
    let path = if is_relative(specifier) { join(importer, specifier) } else { bare.into() };
    let stem = EXTENSIONS.iter().find_map(|extension| path.strip_suffix(extension)).unwrap_or(&path);
    let index = if stem.is_empty() { "index".into() } else { format!("{stem}/index") };
    [&path, stem, &index].iter().find_map(|path| file.find_record(&[start, path, end].concat()))
}

impl Machine {
    /// Nothing if a relative path leads nowhere. Any other name that the file lacks is a system module's.
    pub(super) fn try_resolve(&self, importer: &Module, specifier: &str) -> Option<ModuleId> {
        match find_record(&self.file, &importer.name, specifier) {
            Some(record) => Some(ModuleId(record.0)),
            None => (!is_relative(specifier)).then(|| self.foreign_module(system_name(specifier))),
        }
    }

    pub(super) fn resolve(&self, importer: &Module, specifier: &str) -> Result<std::rc::Rc<Module>> {
        let missing =
            || self.error(format_args!("Cannot find module '{specifier}' imported from '{}'", importer.name));
        self.module(self.try_resolve(importer, specifier).ok_or_else(missing)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_the_importer() {
        assert_eq!(join("main", "./lib/a"), "lib/a");
        assert_eq!(join("lib/deep/a", "../b"), "lib/b");
        assert_eq!(join("main", "../../outside"), "../../outside");
    }

    #[test]
    fn system_modules_have_the_names_of_source_code() {
        assert_eq!(system_name("@ohos:app.ability.UIAbility"), "@ohos.app.ability.UIAbility");
        assert_eq!(system_name("@native:system.router"), "@system.router");
        assert_eq!(system_name("@normalized:Y&&&libentry.so&"), "libentry.so");
    }
}
