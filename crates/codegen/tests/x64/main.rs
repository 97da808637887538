//! Text IR in, disassembly out. A case is compiled for x86-64-v3, or with `; cpu: v2` for that level.
//!
//! The runtime's differential test also runs every case, against the interpreter.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySizeOptions};
use seaglass_codegen::x64::Features;
use seaglass_codegen::{Code, Compiler, Options};
use seaglass_ir::testing::filetest;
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
    let mut text = String::new();
    for instruction in &instructions {
        let offset = instruction.ip() as u32;
        let callee = code.relocations.iter().find(|relocation| relocation.offset == offset);
        let is_direct = |other: &iced_x86::Instruction| {
            code.relocations.iter().any(|r| u64::from(r.offset) == other.ip())
        };
        if instructions.iter().any(|other| {
            other.is_jcc_short_or_near() | other.is_jmp_short_or_near()
                && !is_direct(other)
                && other.near_branch_target() == instruction.ip()
        }) {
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
fn files() {
    let (mut compiler, mut options) = (Compiler::default(), Options::new(false));
    options.checks_allocation = true;
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/x64"), |case| {
        let features = match case.directive("cpu") {
            None | Some("v3") => Features::V3,
            Some("v2") => Features::V2,
            Some(other) => return Err(format!("`{other}` is no processor level")),
        };
        let graphs = case.graphs()?;
        Ok(listing(&compiler.compile(&graphs[0], features.into(), options, &mut |_| {})))
    });
}
