//! Saving and loading compiled programs.

use crate::front_end::{Closures, Instance, QUICK, options};
use seaglass_runtime::{Artifact, Effort, Error, Program, Unfit, compile};
use std::fs;
use std::sync::Arc;

const HEADER_SIZE: usize = 112;

fn refusal(bytes: &[u8]) -> Unfit {
    // SAFETY: nothing is run.
    match unsafe { Artifact::from_bytes(bytes) } {
        Err(Error::Artifact(unfit)) => unfit,
        other => panic!("{other:?}"),
    }
}

fn sample() -> Vec<u8> {
    compile(&Closures::chain(3), &options(QUICK)).unwrap().to_bytes(b"payload")
}

#[test]
fn a_saved_artifact_runs_without_compiling_even_after_its_file_is_replaced() {
    let (folder, front_end) = (tempfile::tempdir().unwrap(), Closures::chain(3));
    let path = folder.path().join("program");
    compile(&front_end, &options(QUICK)).unwrap().save(&path, b"own bytes").unwrap();
    front_end.take_requests();
    // SAFETY: it was just written.
    let artifact = Arc::new(unsafe { Artifact::open(&path) }.unwrap());
    compile(&Closures::chain(1), &options(QUICK)).unwrap().save(&path, b"").unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!((artifact.payload(), artifact.effort()), (&b"own bytes"[..], Effort::Quick));

    let program = Program::from_artifact(artifact.clone(), &front_end, &options(QUICK)).unwrap();
    assert_eq!(Instance::of(&program, &front_end).call(2, 10), 23);
    assert_eq!(front_end.take_requests(), []);
    let other = Program::from_artifact(artifact, &Closures::chain(4), &options(QUICK));
    assert!(matches!(other, Err(Error::Artifact(Unfit::OtherModule))));
}

#[test]
fn an_artifact_of_any_other_length_is_refused() {
    let mut bytes = sample();
    for len in 8..bytes.len() {
        assert!(matches!(refusal(&bytes[..len]), Unfit::Truncated { found, .. } if found == len as u64));
    }
    bytes.push(0);
    assert_eq!(refusal(&bytes), Unfit::Overlong(1));
    assert_eq!(refusal(&[]), Unfit::Foreign);
}

#[test]
fn a_change_to_any_byte_of_the_header_is_refused() {
    let mut bytes = sample();
    for index in 0..HEADER_SIZE {
        bytes[index] ^= 4;
        match (index, refusal(&bytes)) {
            (0..8, Unfit::Foreign) | (8..12, Unfit::Format(_)) | (12.., Unfit::Damaged) => {}
            other => panic!("{other:?}"),
        }
        bytes[index] ^= 4;
    }
}

#[test]
fn another_compiler_is_named() {
    let mut bytes = sample();
    bytes[16..48].fill(0);
    bytes[16..][..13].copy_from_slice(b"seaglass 9.9\x1b");
    let checksum = crc32fast::hash(&bytes[..HEADER_SIZE - 8]);
    bytes[HEADER_SIZE - 8..][..4].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(refusal(&bytes), Unfit::Compiler(r"seaglass 9.9\x1b".into()));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let artifact = compile(&Closures::chain(1), &options(QUICK)).unwrap();
    for path in [folder.path().join("missing/program"), folder.path().join("x".repeat(300))] {
        let error = artifact.save(&path, &[]).unwrap_err().to_string();
        assert!(error.starts_with("cannot write the precompiled module: "), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
