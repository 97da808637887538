//! The back end against the reference interpreter, at both processor levels.
//!
//! `SEAGLASS_SEEDS=1000..50000` runs other random programs, and `SEAGLASS_SEEDS=7..8` prints one.

mod distances;
mod kernels;
mod native;

use native::Native;
use seaglass_codegen::Compiler;
use seaglass_ir::testing::random::{Options, Program};
use seaglass_ir::testing::sandbox::{self, MEMORY_BYTES};
use seaglass_ir::testing::{Rng, Stop, rebuild, seeds};
use seaglass_ir::{Block, Graph, Type};
use seaglass_runtime::{Effort, Target};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

const PROGRAMS: u64 = 150;

fn targets() -> [Target; 2] {
    [Target::host(), Target::baseline()]
}

/// Even seeds go through the builder, and so have the shapes that folding leaves.
fn check_random(options: Options) {
    let (mut compiler, mut failures) = (Compiler::default(), Vec::new());
    for seed in seeds(PROGRAMS) {
        let mut program = Program::generate(seed, &options);
        if seed.is_multiple_of(2) {
            program.graphs = program.graphs.iter().map(rebuild).collect();
        }
        if seeds(PROGRAMS).count() == 1 {
            println!("{program}");
        }
        let (expected, effort) = (program.run(), if seed % 4 < 2 { Effort::Quick } else { Effort::Hot });
        for target in targets() {
            let run = || {
                Native::compile(&mut compiler, &program.graphs, target, effort)
                    .run(&program.arguments, &program.memory)
            };
            let difference = match panic::catch_unwind(AssertUnwindSafe(run)) {
                Ok(actual) => expected.difference(&actual),
                Err(_) => {
                    compiler = Compiler::default();
                    Some("the back end panicked".into())
                }
            };
            failures.extend(difference.map(|difference| format!("seed {seed} on {target}: {difference}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Little is overwritten in these, so nearly every operation shows in the outcome.
#[test]
fn small_programs() {
    check_random(Options { functions: 1, statements: 6, variables: 3, ..Options::default() });
}

#[test]
fn scalar_programs() {
    check_random(Options {
        functions: 2,
        statements: 20,
        variables: 20,
        vectors: false,
        ..Options::default()
    });
}

#[test]
fn large_programs() {
    check_random(Options::default());
}

/// Arithmetic on a NaN may give any quiet one.
fn settle_nans(graph: &Graph, results: &mut [u128]) {
    for (ty, bits) in graph.result_types.iter().zip(results) {
        match ty {
            Type::F32 if f32::from_bits(*bits as u32).is_nan() => *bits &= 0x7FC0_0000,
            Type::F64 if f64::from_bits(*bits as u64).is_nan() => *bits &= 0x7FF8 << 48,
            _ => {}
        }
    }
}

/// The file tests show the patterns that selection knows, many of which chance seldom makes.
#[test]
fn patterns_of_the_file_tests() {
    let (mut compiler, rng) = (Compiler::default(), &mut Rng::new(1));
    let memory: Vec<u8> = (0..MEMORY_BYTES / 16).flat_map(|_| rng.value(Type::V128).to_le_bytes()).collect();
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../codegen/tests");
    let entries = ["x64", "aarch64"].into_iter().flat_map(|folder| tests.join(folder).read_dir().unwrap());
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "ir"));
    files.sort();
    assert!(!files.is_empty());
    for text in files.iter().map(|path| std::fs::read_to_string(path).unwrap()) {
        for input in text.split("====\n").filter_map(|case| case.split("----\n").next()) {
            let graphs = seaglass_ir::parse(input).unwrap();
            let natives =
                targets().map(|target| Native::compile(&mut compiler, &graphs, target, Effort::Hot));
            let (graph, mut defined) = (&graphs[0], 0);
            for round in 0..64 {
                // Small integers are valid addresses, and often equal.
                let argument = |&param| match (graph.ty(param), round % 4) {
                    (Type::I32 | Type::I64 | Type::Ref, 0) => rng.below(MEMORY_BYTES) as u128,
                    (Type::I32 | Type::I64 | Type::Ref, 1) => rng.below(8) as u128,
                    (ty, _) => rng.value(ty),
                };
                let arguments: Vec<_> = graph[Block::ENTRY].params.iter().map(argument).collect();
                let mut expected = sandbox::run(&graphs, &arguments, &memory);
                if matches!(expected.result, Err(Stop::Undefined(_))) {
                    continue;
                }
                defined += 1;
                for (native, target) in natives.iter().zip(targets()) {
                    let mut actual = native.run(&arguments, &memory);
                    for results in [&mut expected.result, &mut actual.result].into_iter().flatten() {
                        settle_nans(graph, results);
                    }
                    assert_eq!(expected.difference(&actual), None, "{input}with {arguments:x?} on {target}");
                }
            }
            assert!(defined > 0, "no arguments give this a meaning:\n{input}");
        }
    }
}
