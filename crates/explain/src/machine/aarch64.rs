//! Decoding AArch64.

use super::{Instruction, REFERENT};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Operand};

pub(super) fn decode(bytes: &[u8]) -> Vec<Instruction> {
    let instruction = |(word, offset): (&[u8; 4], u32)| {
        let Ok(decoded) = InstDecoder::default().decode(&mut U8Reader::new(word)) else {
            return Instruction {
                offset,
                text: format!(".word {:#010x}", u32::from_le_bytes(*word)),
                referent: None,
            };
        };
        let (mut text, mut referent) = (decoded.to_string(), None);
        for operand in decoded.operands {
            if let Operand::PCOffset(distance) = operand {
                text = text.replace(&operand.to_string(), REFERENT);
                referent = Some(i64::from(offset) + distance);
            }
        }
        Instruction { offset, text, referent }
    };
    bytes.as_chunks().0.iter().zip((0..).step_by(4)).map(instruction).collect()
}
