//! Text IR in, disassembly out. A case is compiled with LSE, or with `; cpu: v8.0` without.
//!
//! The runtime's differential test also runs every case, against the interpreter.

use seaglass_codegen::aarch64::Features;
use seaglass_codegen::{Code, Compiler, Options};
use seaglass_ir::testing::filetest;
use seaglass_ir::{Graph, Type, parse};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::InstDecoder;

fn compile(graph: &Graph, features: Features) -> Code {
    let mut options = Options::new(false);
    options.checks_allocation = true;
    Compiler::default().compile(graph, features.into(), options, &mut |_| {})
}

/// The instruction at an offset, with what the runtime is told of it.
fn line(code: &Code, offset: u32) -> String {
    let decoded = InstDecoder::default().decode(&mut U8Reader::new(&code.bytes[offset as usize..]));
    let text = decoded.expect("the code has only instructions").to_string();
    if let Some(call) = code.relocations.iter().find(|call| call.offset == offset) {
        return text.replace("$+0x0", &format!("f{}", call.callee.0));
    }
    match code.trap_sites.iter().find(|site| site.offset == offset) {
        Some(site) => format!("{text}  ; {}", site.trap),
        None => text,
    }
}

fn lines(code: &Code) -> impl Iterator<Item = String> {
    (0..code.instructions_end).step_by(4).map(|offset| line(code, offset))
}

#[test]
fn files() {
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/aarch64"), |case| {
        let lse = match case.directive("cpu") {
            None => true,
            Some("v8.0") => false,
            Some(other) => return Err(format!("`{other}` is no processor level")),
        };
        Ok(lines(&compile(&case.graphs()?[0], Features { lse }))
            .map(|line| format!("    {line}\n"))
            .collect())
    });
}

#[test]
fn a_large_frame_touches_its_pages_in_order() {
    let mut graph = parse("function f0() {\n    call f0()\n    return\n}\n").unwrap().remove(0);
    graph.frame_variables = vec![Type::V128; 2100];
    let code = compile(&graph, Features::V8_0);
    let expected = [
        "stp x16, x30, [sp, #-0x10]!",
        "sub sp, sp, #0x4, lsl #12",
        "str xzr, [sp]",
        "sub sp, sp, #0x4, lsl #12",
        "str xzr, [sp]",
        "sub sp, sp, #0x340",
        "bl f0",
        "add sp, sp, #0x8, lsl #12",
        "add sp, sp, #0x340",
        "ldp x16, x30, [sp], #0x10",
        "ret",
    ];
    assert_eq!(lines(&code).collect::<Vec<_>>(), expected);
    let depths: Vec<_> =
        code.depths.iter().map(|depth| (depth.offset / 4, depth.bytes, depth.returns_by_link)).collect();
    let before_call =
        [(0, 0, true), (1, 0x10, true), (2, 0x4010, true), (4, 0x8010, true), (6, 0x8350, false)];
    assert_eq!(depths, [&before_call[..], &[(8, 0x350, false), (9, 0x10, false), (10, 0, true)]].concat());
}
