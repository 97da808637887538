//! Kernels on one lane and on vectors of each width, against a model that interprets each work-item.

mod model;
mod random;

use crate::native::Compiled;
use seaglass_codegen::Compiler;
use seaglass_ir::testing::{Rng, seeds};
use seaglass_ir::{FunctionId, Graph, Trap, Type};
use seaglass_opt::Optimizer;
use seaglass_opt::kernel::{self, Launch, Vectors};
use seaglass_runtime::{Artifact, Cause, Context, Effort, OwnedThread, Program, Record, Reservation, Target};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

/// The most work-items in a grid, and the planes of output with eight bytes for each.
const ITEMS: u32 = 256;
const PLANES: u32 = 16;
const PRIVATE_BYTES: u32 = 128;
const INPUT_BYTES: u32 = 4096;

/// Places in the arena. The kernel's own memory ends at `GROUP`, and all memory at `END`.
const ARGUMENTS: u32 = 1 << 16;
const INPUT: u32 = ARGUMENTS + 64;
const COUNTERS: u32 = INPUT + INPUT_BYTES;
const OUTPUT: u32 = COUNTERS + 64;
const GROUP: u32 = OUTPUT + PLANES * 8 * ITEMS;
const PRIVATE: u32 = GROUP + 4 * ITEMS;
const END: u32 = 3 << 16;

#[derive(Clone, Copy, Debug)]
struct Grid {
    size: [u32; 3],
    group: [u32; 3],
}

impl Grid {
    fn points(size: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
        (0..size.iter().product())
            .map(move |at: u32| [at % size[0], at / size[0] % size[1], at / size[0] / size[1]])
    }

    fn group_count(self) -> [u32; 3] {
        std::array::from_fn(|at| self.size[at].div_ceil(self.group[at]))
    }

    fn extent(self, group: [u32; 3]) -> [u32; 3] {
        std::array::from_fn(|at| self.group[at].min(self.size[at] - group[at] * self.group[at]))
    }
}

fn configurations() -> Vec<(Target, Vectors)> {
    let wide = Target::host().has_wide_vectors().then_some((Target::host(), Vectors::Wide));
    [(Target::host(), Vectors::None), (Target::baseline(), Vectors::Narrow)].into_iter().chain(wide).collect()
}

/// Runs a grid over the start of an arena, and gives the number of lanes.
fn run(
    graphs: &[Graph],
    grid: Grid,
    (target, vectors): (Target, Vectors),
    memory: &mut [u8],
) -> Result<u32, Trap> {
    let is_whole = grid.size.iter().zip(grid.group).all(|(size, group)| size.is_multiple_of(group));
    let options = kernel::Options {
        vectors,
        has_fused_multiply_add: target.has_fused_multiply_add(),
        group_size: is_whole.then_some(grid.group),
        private_bytes: PRIVATE_BYTES,
    };
    let lowered = kernel::lower(graphs, FunctionId(0), &options).unwrap();
    let (mut optimizer, mut compiler) = (Optimizer::default(), Compiler::default());
    let compile = |graph: &Graph| {
        let (mut graph, mut options) = (graph.clone(), seaglass_codegen::Options::new(true));
        (graph.has_record, optimizer.verify, options.checks_allocation) = (true, true, true);
        optimizer.optimize(&mut graph, Effort::Hot, &mut (), None);
        compiler.compile(&graph, target, options, &mut |_| {})
    };
    let code: Vec<_> = lowered.graphs.iter().map(compile).collect();
    let artifact = Arc::new(Artifact::from_code(target, Effort::Hot, &code).unwrap());
    let program =
        Program::from_artifact(artifact, &Compiled(code.len() as u32), &Default::default()).unwrap();

    let (thread, arena) = (OwnedThread::new(1 << 20), Reservation::new(8 << 30).unwrap());
    thread.add_program(&program);
    arena.grow_to(END as usize).unwrap();
    let mut scratch = vec![0xa5u8; lowered.scratch_bytes(grid.group)];
    let launch = Launch {
        scratch: scratch.as_mut_ptr() as u64,
        grid_size: grid.size,
        group_size: grid.group,
        group_count: grid.group_count(),
        arguments: ARGUMENTS,
        group: GROUP,
        private: PRIVATE,
        ..Launch::default()
    };
    let context = Context::new(&thread, arena.base());
    let record = Record::guest(program.entry(FunctionId(0)), &raw const context as *mut Context);
    // SAFETY: the arena is mapped up to `END`, which is past `memory`.
    unsafe { arena.base().copy_from(memory.as_ptr(), memory.len()) };
    let [columns, rows, layers] = grid.group_count();
    for [_, y, z] in Grid::points([1, rows, layers]) {
        let mut values = thread.values();
        [&raw const launch as u64, 0, columns.into(), y.into(), z.into()]
            .into_iter()
            .for_each(|arg| values.put_integer(arg));
        // SAFETY: the record is this thread's, and the arguments are those of a function of work-groups.
        match unsafe { thread.call(&record) }.map_err(|stop| stop.cause) {
            Ok(()) => {}
            Err(Cause::Trap(trap)) => return Err(trap),
            Err(_) => unreachable!("a kernel only traps"),
        }
    }
    // SAFETY: as above, and no code runs in the arena now.
    unsafe { arena.base().copy_to(memory.as_mut_ptr(), memory.len()) };
    Ok(lowered.lanes())
}

const GRIDS: [Grid; 8] = [
    Grid { size: [64, 1, 1], group: [32, 1, 1] },
    Grid { size: [16, 4, 1], group: [16, 2, 1] },
    Grid { size: [45, 1, 1], group: [32, 1, 1] },
    Grid { size: [26, 1, 1], group: [13, 1, 1] },
    Grid { size: [4, 8, 2], group: [2, 8, 2] },
    Grid { size: [16, 1, 2], group: [8, 1, 2] },
    Grid { size: [11, 3, 2], group: [10, 2, 2] },
    Grid { size: [32, 1, 1], group: [32, 1, 1] },
];

#[test]
fn random_kernels_agree_with_the_model() {
    let (mut failures, mut runs, mut vectorized) = (Vec::new(), 0, 0);
    let seeds = seeds(24);
    for seed in seeds.clone() {
        let (graphs, grid, rng) =
            (random::generate(seed), GRIDS[seed as usize % GRIDS.len()], &mut Rng::new(seed));
        if seeds.clone().count() == 1 {
            println!("{}", graphs[0]);
        }
        let mut initial = vec![0; GROUP as usize];
        for cell in initial[ARGUMENTS as usize..OUTPUT as usize].chunks_mut(16) {
            cell.copy_from_slice(&rng.value(Type::V128).to_le_bytes());
        }
        let mut expected = initial.clone();
        model::run(&graphs, grid, &mut expected);
        for configuration in configurations() {
            let mut actual = initial.clone();
            let outcome =
                panic::catch_unwind(AssertUnwindSafe(|| run(&graphs, grid, configuration, &mut actual)));
            match (outcome.ok(), actual.iter().zip(&expected).position(|(got, wanted)| got != wanted)) {
                (Some(Ok(lanes)), None) => {
                    runs += u32::from(configuration.1 != Vectors::None);
                    vectorized += u32::from(lanes > 1);
                }
                (outcome, at) => {
                    let at = at.map(|at| at as i64 - i64::from(OUTPUT));
                    failures
                        .push(format!("seed {seed}, {:?}: {outcome:?}, differs at {at:?}", configuration.1));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(4 * vectorized >= 3 * runs, "only {vectorized} of {runs} kernels ran on vectors");
}

/// Runs a kernel whose `id` is its index in a group of 32, and gives the first 32 words of output.
fn outputs(body: &str, configuration: (Target, Vectors)) -> Result<(u32, Vec<u32>), Trap> {
    let text = format!(
        "function f0() {{\nid = query.local_id.0\nown = shl id, 2\nout = add own, {OUTPUT}\n{body}\n}}"
    );
    let mut memory = vec![0; GROUP as usize];
    let lanes = run(&seaglass_ir::parse(&text).unwrap(), GRIDS[7], configuration, &mut memory)?;
    let words = memory[OUTPUT as usize..].as_chunks().0[..32].iter().map(|&word| u32::from_le_bytes(word));
    Ok((lanes, words.collect()))
}

/// The first `count` work-items copy through the last three elements of the arena's memory. The atomic keeps
/// the load from taking its value from the store.
fn at_the_end(count: u32, format: &str, bytes: u32, spacing: u32) -> String {
    format!(
        "inside = cmp.ult id, {count}
        branch inside, touch, skip
        touch:
        offset = mul id, {}
        at = add offset, {}
        value = add id, 7
        segment_store.global.{format}.0 at, value
        old = segment_atomic.group.add.group own, 1
        back: i32 = segment_load.global.{format}.0 at
        segment_store.global.whole.2 out, back
        return
        skip:
        return",
        bytes * spacing,
        END - bytes * (2 * spacing + 1),
    )
}

#[test]
fn idle_lanes_never_fault_and_active_ones_do() {
    for configuration in configurations() {
        for (format, bytes, spacing) in [("whole", 4, 1), ("whole", 4, 3), ("u8", 1, 1), ("u16", 2, 1)] {
            let (_, words) = outputs(&at_the_end(3, format, bytes, spacing), configuration).unwrap();
            assert_eq!(words[..5], [7, 8, 9, 0, 0]);
            let past = outputs(&at_the_end(4, format, bytes, spacing), configuration);
            assert_eq!(past, Err(Trap::MemoryOutOfBounds));
        }
    }
}

#[test]
fn wild_gathers_and_divisions_only_trap() {
    let gather = "square = mul id, id\nat = mul square, 0x7654321\nx: i32 = segment_load.global.whole.0 at
        segment_store.global.whole.2 out, x\nreturn";
    let division = "branch id, divide, skip\ndivide:\nx = div.s 60, id\nsegment_store.global.whole.2 out, x\nreturn\nskip:\nreturn";
    for configuration in configurations() {
        assert_eq!(outputs(gather, configuration), Err(Trap::MemoryOutOfBounds));
        assert_eq!(outputs(division, configuration).unwrap().1[..5], [0, 60, 30, 20, 15]);
    }
}

/// Only the first groups store, so that a grid that is large enough to stream needs little memory.
#[test]
fn large_launches_store_at_any_alignment() {
    let grid = Grid { size: [1 << 23, 1, 1], group: [32, 1, 1] };
    for start in [OUTPUT, OUTPUT + 4] {
        let text = format!(
            "function f0() {{
            group = query.group_id.0
            branch group, skip, first
            first:
            id = query.local_id.0
            own = shl id, 2
            out = add own, {start}
            segment_store.global.whole.2 out, id
            return
            skip:
            return
            }}"
        );
        let (graphs, mut memory) = (seaglass_ir::parse(&text).unwrap(), vec![0; GROUP as usize]);
        run(&graphs, grid, configurations().pop().unwrap(), &mut memory).unwrap();
        assert!(memory[start as usize..].iter().step_by(4).copied().take(32).eq(0..32));
    }
}

/// Each work-item waits for its turn, from the last to the first, and notes how many came before it.
#[test]
fn yielding_lets_later_work_items_run() {
    let body = "segment_store.group.whole.2 own, 0
        barrier
        turn = sub 31, id
        jump wait
        wait:
        count = segment_atomic.group.load.group 0, 0
        is_due = cmp.eq count, turn
        branch is_due, go, spin
        spin:
        yield
        jump wait
        go:
        before = segment_atomic.group.add.group 0, 1
        segment_store.global.whole.2 out, before
        return";
    for configuration in configurations() {
        assert!(outputs(body, configuration).unwrap().1.into_iter().eq((0..32).rev()));
    }
}

#[test]
fn an_irreducible_kernel_runs_on_one_lane() {
    let body = "odd = and id, 1
        branch odd, first, second
        first:
        jump add(id)
        second:
        jump double(id)
        add(x: i32):
        more = add x, 3
        barrier
        jump double(more)
        double(y: i32):
        twice = shl y, 1
        is_small = cmp.ult twice, 50
        branch is_small, again, done
        again:
        jump add(twice)
        done:
        segment_store.global.whole.2 out, twice
        return";
    for configuration in configurations() {
        let (lanes, words) = outputs(body, configuration).unwrap();
        assert_eq!((lanes, &words[..4]), (1, &[90, 50, 74, 66][..]));
    }
}
