//! Holds the crates to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Uses = BTreeMap<String, BTreeSet<String>>;

fn quoted(cell: &str) -> BTreeSet<String> {
    cell.split('`').skip(1).step_by(2).map(String::from).collect()
}

fn documented(root: &Path) -> Uses {
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Crate |")).skip(2);
    let rows = rows.take_while(|line| line.starts_with('|')).map(|line| line.split('|').collect::<Vec<_>>());
    rows.map(|cells| (quoted(cells[1]).pop_first().unwrap(), quoted(cells[3]))).collect()
}

/// Those of a manifest's `[dependencies]` that are ours. Tests may use more.
fn dependencies(manifest: &str) -> BTreeSet<String> {
    let lines = manifest.lines().skip_while(|&line| line != "[dependencies]").skip(1);
    let names =
        lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split(['.', ' ']).next());
    let ours = names.filter(|name| name.starts_with("seaglass"));
    ours.map(|name| name.strip_prefix("seaglass-").unwrap_or(name).into()).collect()
}

#[test]
fn each_crate_uses_just_what_the_table_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let actual = fs::read_dir(root.join("crates")).unwrap().map(|entry| {
        let entry = entry.unwrap();
        let manifest = fs::read_to_string(entry.path().join("Cargo.toml")).unwrap();
        (entry.file_name().into_string().unwrap(), dependencies(&manifest))
    });
    assert_eq!(actual.collect::<Uses>(), documented(&root));
}
