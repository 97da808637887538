//! Damaged modules give an error or valid graphs that compile, and never a panic.

use crate::{file, names};
use seaglass_hsail::decode::{Module, Opcode, decode};
use seaglass_hsail::launch::{Argument, Device, Dispatch, Error, Grid, Kernel};
use seaglass_hsail::translate::translate;
use seaglass_ir::FunctionId;
use seaglass_ir::testing::{Rng, seeds};
use seaglass_runtime::Options;
use std::sync::Arc;
use std::time::Duration;

const MUTANTS: u64 = 2000;

/// Most changes keep the shape of a field, so that the damage gets past the first checks.
fn mutate(bytes: &mut [u8], rng: &mut Rng) {
    let mut word = || 4 * rng.below(bytes.len() / 4);
    let (at, other) = (word(), word());
    let follows_entry = |at: usize, kinds| at >= 4 && bytes[at - 1] == kinds;
    let next = |from: usize, kinds| (from..bytes.len() - 12).step_by(4).find(|&at| follows_entry(at, kinds));
    match (rng.below(8), next(at, 0x20), next(other, 0x20), next(at, 0x30), next(other, 0x30)) {
        (0, Some(instruction), ..) => bytes[instruction] = rng.below(Opcode::ALL.len()) as u8,
        (1, Some(instruction), ..) => bytes[instruction + rng.pick(&[2, 8, 9, 10, 11])] = rng.below(24) as u8,
        (2, Some(instruction), Some(model), ..) => bytes.copy_within(model + 4..model + 8, instruction + 4),
        (3, .., Some(operand), Some(model)) => bytes.copy_within(model..model + 4, operand),
        (4, ..) => bytes.copy_within(other..other + 4, at),
        (5, ..) => bytes[at..at + 4].copy_from_slice(&rng.pick(&[0, 1, 4, 1 << 31, u32::MAX]).to_le_bytes()),
        (6, ..) => bytes[at] = bytes[at].wrapping_add(4 * rng.below(16) as u8),
        _ => bytes[at + rng.below(4)] ^= 1 << rng.below(8),
    }
}

/// Whether a kernel could be translated.
fn exercise(bytes: &[u8], rng: &mut Rng) -> bool {
    let Ok(module) = decode(bytes) else { return false };
    let kernels: Vec<FunctionId> = module.kernels().map(|(id, _)| id).collect();
    if kernels.is_empty() {
        return false;
    }
    let kernel = rng.pick(&kernels);
    assert_eq!(module.listing(kernel).len(), module.function(kernel).body.len());
    let Ok(program) = translate(&module, kernel) else { return false };
    program.graphs.iter().for_each(|graph| seaglass_ir::verify(graph).unwrap());
    if rng.one_in(8) {
        launch(module, kernel);
    }
    true
}

/// The kernel may do anything but harm the host, so its outcome does not matter.
fn launch(module: Module, kernel: FunctionId) {
    let module = Arc::new(module);
    let Ok(kernel) = Kernel::new(&module, Some(&module.function(kernel).name)).map(Arc::new) else { return };
    let argument = |bits| if bits == 64 { Argument::Input(&[1; 4096]) } else { Argument::Integer(3) };
    let mut arguments: Vec<_> =
        kernel.parameters().map(|each| (&each.name[..], argument(each.ty.bits()))).collect();
    let timeout = Some(Duration::from_millis(20));
    let dispatch = Dispatch { grid: Grid::new(&[16], &[16]).unwrap(), extra_group_bytes: 0, timeout };
    let outcome = Device::cpu(Options::default(), 1 << 20).unwrap().launch(&kernel, dispatch, &mut arguments);
    assert!(!matches!(outcome, Err(Error::Compile(_))), "{outcome:?}");
}

#[test]
fn mutants_never_panic() {
    // The many long expansions of `rounding` would take most of the time.
    let names = names().into_iter().filter(|name| name != "rounding").map(|name| name + ".brig");
    let originals: Vec<_> =
        names.chain(["saxpy.elf32".into(), "saxpy.elf64".into()]).map(|name| file(&name)).collect();
    let count = seeds(MUTANTS).count();
    let mut translated = 0;
    for seed in seeds(MUTANTS) {
        let mut rng = Rng::new(seed);
        let mut bytes = originals[seed as usize % originals.len()].clone();
        (0..=rng.below(3)).for_each(|_| mutate(&mut bytes, &mut rng));
        let outcome = std::panic::catch_unwind(move || exercise(&bytes, &mut rng));
        translated += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")));
    }
    assert!((count / 20..count / 2).contains(&translated), "{translated} of {count} were translated");
}
