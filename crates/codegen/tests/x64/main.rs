//! Text IR in, disassembly out. A case is compiled for x86-64-v3, or with `; cpu: v2` for that level.
//!
//! The runtime's differential test also runs every case in this folder, against the interpreter.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySizeOptions};
use seaglass_codegen::x64::Features;
use seaglass_codegen::{Code, Compiler, Options};
use seaglass_ir::testing::filetest;
use seaglass_ir::{Type, parse};
use std::fmt::Write;

/// One line for each instruction, with the offsets of those that are jumped to, and what the runtime is told.
fn listing(code: &Code) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_signed_immediate_operands(true);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);
    options.set_memory_size_options(MemorySizeOptions::Minimal);
    let end = code.instructions_end as usize;
    let instructions: Vec<_> =
        Decoder::new(64, &code.bytes[..end], DecoderOptions::NONE).into_iter().collect();
    let relocation = |offset| code.relocations.iter().find(|call| u64::from(call.offset) == offset);
    let jumps =
        instructions.iter().filter(|other| other.is_jcc_short_or_near() || other.is_jmp_short_or_near());
    let targets: Vec<_> =
        jumps.filter(|jump| relocation(jump.ip()).is_none()).map(|jump| jump.near_branch_target()).collect();
    let mut text = String::new();
    for instruction in &instructions {
        let (offset, callee) = (instruction.ip() as u32, relocation(instruction.ip()));
        if targets.contains(&instruction.ip()) {
            writeln!(text, "{offset:#x}:").unwrap();
        }
        text += "    ";
        match callee {
            Some(relocation) => {
                formatter.format_mnemonic(instruction, &mut text);
                write!(text, " f{}", relocation.callee.0).unwrap();
            }
            None => formatter.format(instruction, &mut text),
        }
        if let Some(site) = code.trap_sites.iter().find(|site| site.offset == offset) {
            write!(text, "  ; {}", site.trap).unwrap();
        }
        text += "\n";
    }
    text
}

#[test]
fn selection() {
    run_files(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/x64"));
}

/// The shared allocator, layout and frames, as this target shows them.
#[test]
fn allocation() {
    run_files(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/allocation"));
}

fn run_files(folder: &str) {
    let (mut compiler, mut options) = (Compiler::default(), Options::new(false));
    options.checks_allocation = true;
    filetest::run(folder, |case| {
        let features = match case.directive("cpu") {
            None | Some("v3") => Features::V3,
            Some("v2") => Features::V2,
            Some(other) => return Err(format!("`{other}` is no processor level")),
        };
        let graphs = case.graphs()?;
        Ok(listing(&compiler.compile(&graphs[0], features.into(), options, &mut |_| {})))
    });
}

#[test]
fn a_large_frame_touches_its_pages_in_order() {
    let mut graph = parse("function f0() {\n    call f0()\n    return\n}\n").unwrap().remove(0);
    graph.frame_variables = vec![Type::V128; 2100];
    let code = Compiler::default().compile(&graph, Features::V2.into(), Options::new(false), &mut |_| {});
    let listing = listing(&code);
    let expected =
        ["sub rsp, 0x4000", "test [rsp], eax", "sub rsp, 0x4000", "test [rsp], eax", "sub rsp, 0x340"];
    assert_eq!(listing.lines().take(5).map(str::trim).collect::<Vec<_>>(), expected);
    let depths: Vec<_> = code.depths.iter().map(|depth| depth.bytes).collect();
    assert_eq!(depths, [8, 0x4008, 0x8008, 0x8348, 8]);
}
