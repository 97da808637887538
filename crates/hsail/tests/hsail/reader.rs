//! What the reader makes of good modules, and what it says about bad ones.

use crate::{file, kernel, module, names};
use seaglass_hsail::decode::{Control, Place, decode, is_brig, is_text};
use seaglass_hsail::translate::{STACK_BYTES, translate};

#[test]
fn kernels_have_arguments_and_segment_sizes() {
    let sgemm = module("sgemm");
    let (id, function) = sgemm.kernels().next().unwrap();
    let offsets: Vec<u64> = function.inputs.iter().map(|&input| sgemm.variable(input).offset).collect();
    assert_eq!((offsets, function.kernarg_bytes, function.group_bytes), (vec![0, 4, 8, 16, 24], 32, 2048));
    assert!(sgemm.signature(id).starts_with("kernel &sgemm(kernarg_u32 %n, kernarg_u32 %k, kernarg_u64 %a,"));

    let refused = module("refused");
    let controls = &refused.function(kernel(&refused, "exceptions")).controls;
    assert_eq!(controls[1], (Control::RequiredWorkGroupSize, vec![8, 4, 1]));
}

#[test]
fn a_kernel_has_only_the_memory_that_it_needs() {
    let groups = module("groups");
    let group_bytes = |name| groups.function(kernel(&groups, name)).group_bytes;
    assert_eq!(["queries", "reverse", "handover"].map(group_bytes), [0, 256, 144]);

    let private_bytes = |file, name| {
        let module = module(file);
        translate(&module, kernel(&module, name)).unwrap().private_bytes
    };
    assert_eq!(private_bytes("calls", "calls"), 32);
    assert_eq!(private_bytes("control", "dispatched"), 0);
    assert_eq!(private_bytes("control", "recursion"), STACK_BYTES);
}

#[test]
fn an_elf_file_holds_the_same_module() {
    for name in ["saxpy.elf32", "saxpy.elf64"] {
        assert!(is_brig(&file(name)));
        assert_eq!(format!("{:?}", decode(&file(name)).unwrap()), format!("{:?}", module("saxpy")));
    }
    let other = std::fs::read("/bin/sh").unwrap();
    assert!(!is_brig(&other));
    assert_eq!(decode(&other).unwrap_err().to_string(), "this ELF file holds no BRIG module");
}

#[test]
fn text_is_answered_with_how_to_assemble_it() {
    assert!(decode(&file("saxpy.hsail")).unwrap_err().message.contains("HSAILasm"));
    assert!(is_text(b"/* a */ // b\nmodule &m:1:0:$full:$large:$default;"));
    assert!(!is_text(b"(module)") && !is_text(b"/* module &m") && !is_text(b"module.exports = 1"));
}

/// Constants have many spellings, so lines that have any are compared up to their first operand.
#[test]
fn the_listing_is_the_source() {
    for name in
        ["calls", "control", "groups", "histogram", "integers", "packed", "small", "floats", "conversions"]
    {
        let source = String::from_utf8(file(&format!("{name}.hsail"))).unwrap();
        let (module, mut rest) = (module(name), &source[..]);
        let mut lines: Vec<_> = (0..module.functions.len() as u32)
            .flat_map(|id| module.listing(seaglass_ir::FunctionId(id)))
            .collect();
        lines.sort();
        for (_, line) in lines {
            // The assembler fills in how a conversion rounds.
            let line = line.trim().replace("cvt_zeroi_", "");
            let end = line.find(", ").filter(|&comma| line[comma..].split([' ', '(']).any(is_number));
            let text = line[..end.unwrap_or(line.len())].split(" (").next().unwrap();
            let at = rest.find(text).unwrap_or_else(|| panic!("{name}.hsail has no `{line}`"));
            rest = &rest[at + text.len()..];
        }
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

#[test]
fn an_error_has_its_section_and_offset() {
    let bytes = file("saxpy.brig");
    let word = |at: usize| u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize;
    let [data, code, operands] = [0, 1, 2].map(|index| word(word(96) + 8 * index));
    let saxpy = module("saxpy");
    let (shift, _) = saxpy.kernels().next().unwrap().1.instructions().nth(2).unwrap();
    let instruction = code + shift as usize;
    let list = word(instruction + 8);
    let register = word(data + list + 4);
    let place = |section, offset: usize| Place { section, offset: offset as u64 };
    let cases: [(usize, &[u8], Place, &str); 10] = [
        (8, &[2], place("header", 8), "BRIG 2.0 is not supported, only 1.0"),
        (code + 2, &[1], place("hsa_code", 0), "bytes are needed"),
        (instruction, &[0], Place::code(shift), "an entry cannot have 0 bytes"),
        (instruction + 4, &[0, 0x80], Place::code(shift), "opcode 32768 is a vendor's extension"),
        (instruction + 6, &[31], Place::code(shift), "0x1f is no type"),
        (instruction + 6, &[11], Place::code(shift), "`shl_f64` has a type that it cannot have"),
        (instruction + 6, &[3], Place::code(shift), "`shl_u32` needs a value of type u32 as operand 0"),
        (instruction + 8, &[2, 0], Place::code(shift), "0x2 is not the offset of an entry in hsa_data"),
        (data + list, &[8], Place::code(shift), "`shl_u64` takes 3 operands, not 2"),
        (operands + register + 4, &[9], place("hsa_operand", register), "this is no register"),
    ];
    for (at, patch, place, message) in cases {
        let mut bytes = bytes.clone();
        bytes[at..][..patch.len()].copy_from_slice(patch);
        let error = decode(&bytes).unwrap_err();
        assert!(error.place == Some(place) && error.message.contains(message), "{error}");
    }
    assert!((0..bytes.len()).all(|length| decode(&bytes[..length]).is_err()));
}

#[test]
fn what_is_missing_is_refused_by_name() {
    let refused = module("refused");
    let messages: Vec<_> =
        refused.kernels().map(|(id, _)| translate(&refused, id).unwrap_err().message).collect();
    let expected = [
        "`queryimage` is not supported: seaglass has no images",
        "`signalnoret` is not supported: seaglass has no signals",
        "`ldqueuereadindex` is not supported: seaglass has no queues",
        "`enabledetectexceptions` is not supported: seaglass has no hardware exceptions",
        "`clock` is not supported: seaglass has no clock for kernels",
        "&elsewhere is declared, but this module does not define it",
        "&outside is declared, but this module does not define it",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn every_other_kernel_becomes_valid_graphs() {
    for module in names().iter().filter(|&name| name != "refused").map(|name| module(name)) {
        for (id, kernel) in module.kernels() {
            for graph in translate(&module, id).unwrap().graphs {
                seaglass_ir::verify(&graph)
                    .unwrap_or_else(|error| panic!("{}: {error}\n{graph}", kernel.name));
            }
        }
    }
}
