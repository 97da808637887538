//! How compile time grows with a function: each shape at 4,000 and at 40,000, at both efforts. It fails if
//! ten times the function costs more than 15 times as much. Each compile is a run of the command, so that
//! both sizes pay for their memory, and the time of an empty function is taken off.
//!
//!     cargo bench --bench growth [-- SHAPE]

use seaglass::Result;
use std::process::{Command, ExitCode};
use std::time::Instant;

const SIZES: [usize; 2] = [4_000, 40_000];
const MOST_GROWTH: f64 = 15.0;
const ROUNDS: usize = 5;

/// A function of `$x`, as pieces of text that each repeat; `#` counts the repetitions. A piece that starts
/// with `=` comes once.
struct Shape(&'static str, &'static [&'static str]);

const STEP: &str = "local.get $x i32.load i32.const # i32.add local.set $x";

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    Shape("blocks", &["local.get $x i32.const # i32.and if STEP else local.get $x local.get $x i32.store end"]),
    Shape("early exits", &["=block $out", "STEP local.get $x br_if $out", "=end"]),
    Shape("nested blocks", &["block STEP local.get $x br_if 0", "end STEP"]),
    Shape("nested ifs", &["STEP local.get $x if", "else STEP end"]),
    Shape("nested trys", &["block try_table (catch_all 0) local.get $x call $other local.set $x", "end end"]),
    Shape("loops", &["loop STEP local.get $x br_if 0 end"]),
    Shape("nested loops", &["loop STEP", "local.get $x br_if 0 end"]),
    Shape("br_table arms", &["=block $out", "block", "=local.get $x br_table", "#", "end STEP br $out", "=end"]),
    Shape("br_table fall-through", &["block", "=local.get $x br_table", "#", "end STEP"]),
    Shape("interpreter", &["=loop $top", "block", "=local.get $x br_table", "#", "=$top", "end STEP local.get $x br_if $top", "=end"]),
    Shape("live operands", &["local.get $x i32.load offset=#", "local.get $x i32.mul local.set $x"]),
    Shape("live across calls", &["i32.const # call $other", "local.get $x i32.mul local.set $x"]),
    Shape("live references", &["i32.const # call $make", "struct.get $box 0 local.get $x i32.mul local.set $x"]),
    Shape("live across blocks", &["i32.const # call $other local.get $x if STEP end", "local.get $x i32.mul local.set $x"]),
    Shape("locals in a loop", &["(local $l# i32)", "=loop", "local.get $l# i32.load local.set $l#", "=local.get $x br_if 0 end", "local.get $l# local.get $x i32.mul local.set $x"]),
    Shape("locals across blocks", &["(local $l# i32)", "local.get $x i32.load offset=# if i32.const # call $other local.set $l# end", "local.get $l# local.get $x i32.mul local.set $x"]),
];

fn module(Shape(_, pieces): &Shape, size: usize) -> Result<Vec<u8>> {
    let mut body = String::new();
    for piece in pieces.iter().map(|piece| piece.replace("STEP", STEP) + "\n") {
        match piece.strip_prefix('=') {
            Some(once) => body += once,
            None => body.extend((0..size).map(|count| piece.replace('#', &count.to_string()))),
        }
    }
    Ok(wat::parse_str(format!(
        r#"(module
            (type $box (struct (field (mut i32))))
            (import "host" "other" (func $other (param i32) (result i32)))
            (import "host" "make" (func $make (param i32) (result (ref $box))))
            (memory 1)
            (func (export "shape") (param $x i32) (result i32) {body} local.get $x))"#
    ))?)
}

/// The best time, in milliseconds, to compile each module. They take turns.
fn best_times<const N: usize>(modules: &[Vec<u8>; N], effort: &str) -> Result<[f64; N]> {
    let folder = tempfile::tempdir()?;
    let mut best = [f64::INFINITY; N];
    for (index, module) in modules.iter().enumerate().cycle().take(N * ROUNDS) {
        std::fs::write(folder.path().join("in.wasm"), module)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_seaglass"));
        command
            .current_dir(&folder)
            .args(["compile", "--jobs", "1", "--effort", effort, "in.wasm", "-o", "out"]);
        let start = Instant::now();
        anyhow::ensure!(command.status()?.success(), "the compile failed");
        best[index] = best[index].min(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(best)
}

fn main() -> Result<ExitCode> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut worst = 0.0_f64;
    for shape in SHAPES.iter().filter(|shape| shape.0.contains(&filter)) {
        let modules = [module(&Shape("", &[]), 0)?, module(shape, SIZES[0])?, module(shape, SIZES[1])?];
        print!("{:<24}", shape.0);
        for effort in ["quick", "hot"] {
            let [empty, small, large] = best_times(&modules, effort)?;
            let (small, large) = (small - empty, large - empty);
            print!("{effort:>10} {small:7.1} ms {large:7.1} ms {:5.1}x", large / small);
            worst = worst.max(large / small);
        }
        println!();
    }
    Ok(if worst <= MOST_GROWTH { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
