use super::*;

fn listing(code: &[u8]) -> Vec<String> {
    let name = |kind, id| format!("{kind:?}#{id}");
    instructions(code).map(|instruction| instruction.unwrap().text(2, &name)).collect()
}

fn fault(code: &[u8]) -> (u32, Fault) {
    let CodeError { offset, fault } = decode_checked(code, 4, 2, []).unwrap_err();
    (offset, fault)
}

#[test]
fn every_encoding_has_a_code_of_its_own() {
    for (number, encoding) in ENCODINGS.iter().enumerate() {
        assert_eq!(usize::from(INDEX[place(encoding.code)]), number + 1, "{}", encoding.mnemonic);
    }
}

#[test]
fn operands_of_every_width_are_listed() {
    let code = [
        &[0x44, 0x31][..],
        &[0x62, 0xfe, 0xff, 0xff, 0xff],
        &[0x91, 9, 1, 7, 0, 1],
        &[0x3c, 0x52],
        &[0xfd, 0x0c, 1, 0, 0, 1],
        &[0x63, 0, 0, 0, 0, 0, 0, 0xf8, 0x3f],
        &[0x4d, 0xf7],
    ];
    let expected = [
        "mov v1, a1",
        "ldai -2",
        "stobjbyname String#7, v1",
        "ldlexvar 2, 5",
        "wide.ldlexvar 1, 256",
        "fldai 1.5",
        "jmp 0x15",
    ];
    assert_eq!(listing(&code.concat()), expected);
}

#[test]
fn bad_code_is_refused_with_its_place() {
    assert_eq!(fault(&[0x00, 0x62, 1]), (1, Fault::Truncated));
    assert_eq!(fault(&[0xf0]), (0, Fault::Unknown(0xf0)));
    assert_eq!(fault(&[0xfc, 0x07, 0]), (0, Fault::Deprecated("neg")));
    assert_eq!(fault(&[0xfd, 0x12, 0, 0]), (0, Fault::HotPatch("wide.ldpatchvar")));
    assert_eq!(fault(&[0x31, 0, 2, 2, 0x64]), (0, Fault::BadRegister(4)));
    assert_eq!(fault(&[0x3e, 2, 0, 0x64]), (0, Fault::BadId(2)));
    assert_eq!(fault(&[0x4d, 1]), (0, Fault::BadTarget(1)));
    assert_eq!(fault(&[0x08, 0, 0, 0, 0x64]), (0, Fault::NoConstructor));
    assert_eq!(fault(&[0x00]), (0, Fault::PastEnd));
}
