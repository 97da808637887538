//! NVIDIA's assembler must accept all PTX without a word. If `ptxas` is not in the `PATH` these tests are
//! skipped, unless `SEAGLASS_REQUIRE_TOOLS` is set.

use seaglass_codegen::ptx;
use seaglass_hsail::launch::{Grid, Kernel};
use seaglass_ir::{Atomic, FunctionId, Query, Segment};
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

fn assemble(name: &str, text: &str) {
    let is_required = env::var_os("SEAGLASS_REQUIRE_TOOLS").is_some();
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.ptx"));
    fs::write(&source, text).unwrap();
    let mut command = Command::new("ptxas");
    command.args(["--gpu-name=sm_90", "--opt-level=1", "--suppress-stack-size-warning", "-o"]);
    match command.arg(source.with_extension("cubin")).arg(&source).output() {
        Err(error) if error.kind() == ErrorKind::NotFound && !is_required => {
            eprintln!("skipped: no ptxas")
        }
        output => {
            let output = output.expect("ptxas runs");
            assert!(
                output.status.success() && output.stderr.is_empty(),
                "{}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }
}

#[test]
fn every_kernel_assembles() {
    let mut count = 0;
    for file in crate::names().into_iter().filter(|name| name != "refused") {
        let module = Arc::new(crate::module(&file));
        for (id, function) in module.kernels() {
            let kernel = Kernel::new(&module, Some(&function.name)).unwrap();
            // Whole groups and no timeout take turns with partial groups and one.
            let grid = Grid::new(&[256 + id.0 % 2], &[64]).unwrap();
            let name = format!("{file}-{}", &function.name[1..]);
            assemble(&name, &kernel.ptx(&grid, id.0 % 2 == 1).unwrap());
            count += 1;
        }
    }
    assert!(count > 7);
}

/// A kernel with every operation that a work-item may have, on registers and on constants of both widths.
#[test]
fn every_operation_assembles() {
    let mut lines = vec!["i32 = query.local_id.0".to_string(), "i64 = extend.u i32".into()];
    lines.extend(["f32", "f64"].map(|ty| format!("{ty}: {ty} = int_to_float.s i32")));
    let mut keep = |ty: &str, operation: String| {
        let name = format!("v{}", lines.len());
        lines.push(format!("{name}: {ty} = {operation}"));
        lines.push(format!("segment_store.global.whole.0 i32, {name}"));
    };
    for query in Query::ALL {
        keep("i32", format!("query.{query}.0"));
    }
    for (int, float, other) in [("i32", "f32", "f64"), ("i64", "f64", "f32")] {
        let constants = [format!("-5:{int}"), format!("1.5:{float}")];
        for [x, y] in [[int, float], [&constants[0], &constants[1]]] {
            let each = |names: &'static str| names.split(' ');
            for name in each("add sub mul mulhigh.s div.s rem.u and or xor shl shr.s shr.u rotl rotr") {
                keep(int, format!("{name} {x}, {x}"));
            }
            each("clz ctz popcnt bswap extend_low.8").for_each(|name| keep(int, format!("{name} {x}")));
            for name in each("fadd fsub fmul fdiv fmin fmax fmin_number fmax_number fcopysign") {
                keep(float, format!("{name} {y}, {y}"));
            }
            each("fneg fabs fsqrt fround.down").for_each(|name| keep(float, format!("{name} {y}")));
            each("bitcast float_to_int.u float_to_int_sat.s")
                .for_each(|name| keep(int, format!("{name} {y}")));
            each("bitcast int_to_float.u").for_each(|name| keep(float, format!("{name} {x}")));
            keep(float, format!("fmuladd {y}, {y}, {y}"));
            keep(float, format!("select {y}, {y}, 1"));
            keep(other, format!("float_to_float {y}"));
            keep("i32", format!("cmp.ult {x}, {x}"));
            keep("i32", format!("fcmp.ne {y}, {y}"));
            for segment in Segment::ALL {
                keep(float, format!("segment_load.{segment}.whole.0 {x}"));
                keep(int, format!("segment_load.{segment}.s16.0 {x}"));
            }
            for segment in [Segment::Global, Segment::Group, Segment::Flat] {
                keep(int, format!("segment_cmpxchg.{segment}.group {x}, {x}, {x}"));
                for atomic in Atomic::ALL {
                    keep(int, format!("segment_atomic.{segment}.{atomic}.device {x}, {x}"));
                }
            }
        }
    }
    for (ty, operation) in [
        ("i64", "segment_base.private"),
        ("i32", "in_segment.group i64"),
        ("i64", "ballot 1"),
        ("i32", "read_lane 1, i32"),
        ("i64", "extend.s -1"),
        ("i32", "wrap -1:i64"),
    ] {
        keep(ty, operation.into());
    }
    for segment in ["group", "private", "flat"] {
        for value in ["whole.0 i32, 1.5:f64", "whole.0 i64, 1.5:f32", "u16.0 i32, -1:i64", "u8.0 7, i64"] {
            lines.push(format!("segment_store.{segment}.{value}"));
        }
    }
    lines.extend(["scoped_fence.system", "barrier", "yield", "return"].map(String::from));
    let graphs = seaglass_ir::parse(&format!("function f0() {{\n{}\n}}", lines.join("\n"))).unwrap();
    let options = ptx::Options { group_size: None, private_bytes: 64, argument_bytes: 16, has_timeout: true };
    assemble("operations", &ptx::print(&graphs, FunctionId(0), options).unwrap());
}
