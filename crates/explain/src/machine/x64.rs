//! Decoding x86-64, into Intel's syntax.

use super::{Instruction, REFERENT};
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, OpKind, SymbolResolver, SymbolResult};

pub(super) fn decode(bytes: &[u8]) -> Vec<Instruction> {
    let mut formatter = IntelFormatter::with_options(Some(Box::new(Referents)), None);
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_space_after_operand_separator(true);
    options.set_show_branch_size(false);
    options.set_signed_immediate_operands(true);
    let decoded = Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().map(|instruction| {
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        let referent = referent(&instruction).map(|address| address as i64);
        Instruction { offset: instruction.ip() as u32, text, referent }
    });
    decoded.collect()
}

fn referent(instruction: &iced_x86::Instruction) -> Option<u64> {
    if instruction.is_ip_rel_memory_operand() {
        Some(instruction.ip_rel_memory_address())
    } else {
        (instruction.op0_kind() == OpKind::NearBranch64).then(|| instruction.near_branch64())
    }
}

struct Referents;

impl SymbolResolver for Referents {
    fn symbol(
        &mut self,
        instruction: &iced_x86::Instruction,
        _: u32,
        operand: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        let is_address = matches!(instruction.op_kind(operand?), OpKind::Memory | OpKind::NearBranch64);
        (is_address && referent(instruction).is_some()).then(|| SymbolResult::with_str(address, REFERENT))
    }
}
