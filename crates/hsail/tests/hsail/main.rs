//! Tests of the HSAIL front end, on the modules in `tests/kernels`.

mod branches;
mod devices;
mod exact;
mod instructions;
mod mutation;
mod programs;
mod ptx;
mod reader;

use seaglass_hsail::decode::{Module, decode};
use seaglass_ir::FunctionId;
use std::path::PathBuf;

fn directory() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/kernels")
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(directory().join(name)).unwrap()
}

fn module(name: &str) -> Module {
    decode(&file(&format!("{name}.brig"))).unwrap()
}

/// The names of all modules.
fn names() -> Vec<String> {
    let files = std::fs::read_dir(directory()).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".brig")?.to_string())).collect();
    names.sort();
    names
}

fn kernel(module: &Module, name: &str) -> FunctionId {
    module.kernels().find(|(_, kernel)| kernel.name[1..] == *name).unwrap().0
}
