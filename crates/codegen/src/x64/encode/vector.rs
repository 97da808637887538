//! Encodings of scalar float and vector instructions. One table gives their SSE and VEX forms.

use super::{Encoder, Immediate, Opcode, Place, Register, number};

/// The operands of an instruction. `first` is the source that the SSE form shares with the destination.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Form {
    /// `register = first op place`
    Binary,
    Commutative,
    /// Binary, and the place is memory.
    Merge,
    /// Binary, and the place is a general register or memory.
    Insert,
    /// `register = op place`, or a comparison of the two.
    Unary,
    /// Unary, and there is only a VEX form.
    Broadcast,
    /// Unary, and the place is memory.
    Load,
    FromGeneral,
    ToGeneral,
    /// `place = register`, and the place is memory.
    Store,
    /// `place = op register`, and the place is a general register or memory.
    Extract,
}

/// Each value is an [`Opcode`] in hexadecimal. A leading `01` sets the W bit.
macro_rules! instructions {
    ($($form:ident { $($name:ident = $code:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Sse { $($($name,)*)* }

        #[allow(clippy::mistyped_literal_suffixes, reason = "the last group of digits is a byte")]
        const TABLE: &[(u32, Form)] = &[$($(($code, Form::$form),)*)*];

        #[cfg(test)]
        pub(super) const ALL: &[Sse] = &[$($(Sse::$name,)*)*];
    };
}

instructions! {
    // Moves.
    Unary {
        Movaps = 0x00_0F_28, Movups = 0x00_0F_10, Movddup = 0xF2_0F_12, Movshdup = 0xF3_0F_16,
        Movq = 0xF3_0F_7E,
    }
    Load { Movss = 0xF3_0F_10, Movsd = 0xF2_0F_10 }
    Merge { Movlps = 0x00_0F_12, Movhps = 0x00_0F_16 }
    Store {
        MovupsStore = 0x00_0F_11, MovssStore = 0xF3_0F_11, MovsdStore = 0xF2_0F_11, MovhpsStore = 0x00_0F_17,
    }
    // Between general and vector registers.
    FromGeneral { MovdIn = 0x66_0F_6E, MovqIn = 0x01_66_0F_6E }
    Extract {
        MovdOut = 0x66_0F_7E, MovqOut = 0x01_66_0F_7E, Pextrb = 0x66_3A_14, Pextrw = 0x66_3A_15,
        Pextrd = 0x66_3A_16, Pextrq = 0x01_66_3A_16,
    }
    Insert {
        Pinsrb = 0x66_3A_20, Pinsrw = 0x66_0F_C4, Pinsrd = 0x66_3A_22, Pinsrq = 0x01_66_3A_22,
        Cvtsi2ss = 0xF3_0F_2A, Cvtsi2sd = 0xF2_0F_2A, Cvtsi2ssWide = 0x01_F3_0F_2A,
        Cvtsi2sdWide = 0x01_F2_0F_2A,
    }
    ToGeneral {
        Cvttss2si = 0xF3_0F_2C, Cvttsd2si = 0xF2_0F_2C, Cvttss2siWide = 0x01_F3_0F_2C,
        Cvttsd2siWide = 0x01_F2_0F_2C, Movmskps = 0x00_0F_50, Movmskpd = 0x66_0F_50, Pmovmskb = 0x66_0F_D7,
    }
    // Floats. A scalar operation keeps the upper lanes of its first source.
    Commutative {
        Addps = 0x00_0F_58, Addpd = 0x66_0F_58, Addss = 0xF3_0F_58, Addsd = 0xF2_0F_58, Mulps = 0x00_0F_59,
        Mulpd = 0x66_0F_59, Mulss = 0xF3_0F_59, Mulsd = 0xF2_0F_59,
    }
    Binary {
        Subps = 0x00_0F_5C, Subpd = 0x66_0F_5C, Subss = 0xF3_0F_5C, Subsd = 0xF2_0F_5C, Divps = 0x00_0F_5E,
        Divpd = 0x66_0F_5E, Divss = 0xF3_0F_5E, Divsd = 0xF2_0F_5E, Minps = 0x00_0F_5D, Minpd = 0x66_0F_5D,
        Minss = 0xF3_0F_5D, Minsd = 0xF2_0F_5D, Maxps = 0x00_0F_5F, Maxpd = 0x66_0F_5F, Maxss = 0xF3_0F_5F,
        Maxsd = 0xF2_0F_5F, Sqrtss = 0xF3_0F_51, Sqrtsd = 0xF2_0F_51, Cmpps = 0x00_0F_C2, Cmppd = 0x66_0F_C2,
        Cmpss = 0xF3_0F_C2, Cmpsd = 0xF2_0F_C2, Roundss = 0x66_3A_0A, Roundsd = 0x66_3A_0B,
        Cvtss2sd = 0xF3_0F_5A, Cvtsd2ss = 0xF2_0F_5A,
    }
    Unary {
        Sqrtps = 0x00_0F_51, Sqrtpd = 0x66_0F_51, Roundps = 0x66_3A_08, Roundpd = 0x66_3A_09,
        Ucomiss = 0x00_0F_2E, Ucomisd = 0x66_0F_2E, Cvtps2pd = 0x00_0F_5A, Cvtpd2ps = 0x66_0F_5A,
        Cvtdq2ps = 0x00_0F_5B, Cvttps2dq = 0xF3_0F_5B, Cvtdq2pd = 0xF3_0F_E6, Cvttpd2dq = 0x66_0F_E6,
    }
    // Bits.
    Commutative {
        Andps = 0x00_0F_54, Orps = 0x00_0F_56, Xorps = 0x00_0F_57, Pand = 0x66_0F_DB, Por = 0x66_0F_EB,
        Pxor = 0x66_0F_EF,
    }
    Binary { Andnps = 0x00_0F_55, Pandn = 0x66_0F_DF }
    Unary { Ptest = 0x66_38_17 }
    // Integers.
    Commutative {
        Paddb = 0x66_0F_FC, Paddw = 0x66_0F_FD, Paddd = 0x66_0F_FE, Paddq = 0x66_0F_D4, Paddsb = 0x66_0F_EC,
        Paddsw = 0x66_0F_ED, Paddusb = 0x66_0F_DC, Paddusw = 0x66_0F_DD, Pavgb = 0x66_0F_E0,
        Pavgw = 0x66_0F_E3, Pmullw = 0x66_0F_D5, Pmulhw = 0x66_0F_E5, Pmulhuw = 0x66_0F_E4,
        Pmulld = 0x66_38_40, Pmuludq = 0x66_0F_F4, Pmuldq = 0x66_38_28, Pmaddwd = 0x66_0F_F5,
        Pmulhrsw = 0x66_38_0B, Pminsb = 0x66_38_38, Pminsw = 0x66_0F_EA, Pminsd = 0x66_38_39,
        Pminub = 0x66_0F_DA, Pminuw = 0x66_38_3A, Pminud = 0x66_38_3B, Pmaxsb = 0x66_38_3C,
        Pmaxsw = 0x66_0F_EE, Pmaxsd = 0x66_38_3D, Pmaxub = 0x66_0F_DE, Pmaxuw = 0x66_38_3E,
        Pmaxud = 0x66_38_3F, Pcmpeqb = 0x66_0F_74, Pcmpeqw = 0x66_0F_75, Pcmpeqd = 0x66_0F_76,
        Pcmpeqq = 0x66_38_29,
    }
    Binary {
        Psubb = 0x66_0F_F8, Psubw = 0x66_0F_F9, Psubd = 0x66_0F_FA, Psubq = 0x66_0F_FB, Psubsb = 0x66_0F_E8,
        Psubsw = 0x66_0F_E9, Psubusb = 0x66_0F_D8, Psubusw = 0x66_0F_D9, Pmaddubsw = 0x66_38_04,
        Pcmpgtb = 0x66_0F_64, Pcmpgtw = 0x66_0F_65, Pcmpgtd = 0x66_0F_66, Pcmpgtq = 0x66_38_37,
        Psllw = 0x66_0F_F1, Pslld = 0x66_0F_F2, Psllq = 0x66_0F_F3, Psrlw = 0x66_0F_D1, Psrld = 0x66_0F_D2,
        Psrlq = 0x66_0F_D3, Psraw = 0x66_0F_E1, Psrad = 0x66_0F_E2, Packsswb = 0x66_0F_63,
        Packuswb = 0x66_0F_67, Packssdw = 0x66_0F_6B, Packusdw = 0x66_38_2B,
    }
    Unary {
        Pabsb = 0x66_38_1C, Pabsw = 0x66_38_1D, Pabsd = 0x66_38_1E, Pmovsxbw = 0x66_38_20,
        Pmovsxwd = 0x66_38_23, Pmovsxdq = 0x66_38_25, Pmovzxbw = 0x66_38_30, Pmovzxwd = 0x66_38_33,
        Pmovzxdq = 0x66_38_35,
    }
    // Shuffles.
    Binary {
        Punpcklbw = 0x66_0F_60, Punpcklwd = 0x66_0F_61, Punpckldq = 0x66_0F_62, Punpcklqdq = 0x66_0F_6C,
        Punpckhbw = 0x66_0F_68, Punpckhwd = 0x66_0F_69, Punpckhdq = 0x66_0F_6A, Punpckhqdq = 0x66_0F_6D,
        Unpcklps = 0x00_0F_14, Pshufb = 0x66_38_00, Palignr = 0x66_3A_0F, Shufps = 0x00_0F_C6,
        Blendps = 0x66_3A_0C, Pblendw = 0x66_3A_0E, Insertps = 0x66_3A_21,
    }
    Unary { Pshufd = 0x66_0F_70, Pshuflw = 0xF2_0F_70, Pshufhw = 0xF3_0F_70 }
    // Only with AVX, and the integer ones only with AVX2.
    Broadcast {
        Vbroadcastss = 0x66_38_18, Vpbroadcastb = 0x66_38_78, Vpbroadcastw = 0x66_38_79,
    }
}

impl Sse {
    pub(super) fn form(self) -> Form {
        TABLE[self as usize].1
    }

    pub fn is_commutative(self) -> bool {
        self.form() == Form::Commutative
    }

    /// Whether the instruction has a source besides its place.
    pub fn is_binary(self) -> bool {
        matches!(self.form(), Form::Binary | Form::Commutative | Form::Merge | Form::Insert)
    }

    pub fn takes_integer(self) -> bool {
        self.form() == Form::FromGeneral
    }

    pub fn gives_integer(self) -> bool {
        matches!(self.form(), Form::ToGeneral | Form::Extract)
    }

    fn opcode(self) -> Opcode {
        let code = TABLE[self as usize].0;
        Opcode::new(code).wide(code >> 24 != 0)
    }
}

/// Shifts by a constant: the opcode, then its extension. The last two move whole bytes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u16)]
pub enum LaneShift {
    Psrlw = 0x71_02,
    Psraw = 0x71_04,
    Psllw = 0x71_06,
    Psrld = 0x72_02,
    Psrad = 0x72_04,
    Pslld = 0x72_06,
    Psrlq = 0x73_02,
    Psllq = 0x73_06,
    Psrldq = 0x73_03,
    Pslldq = 0x73_07,
}

/// Selections by the sign of each lane of a mask. They have only a VEX form here, as the other needs `xmm0`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
pub enum Blend {
    Vblendvps = 0x66_3A_4A,
    Vblendvpd = 0x66_3A_4B,
    Vpblendvb = 0x66_3A_4C,
}

/// `register += left * right` and `register -= left * right`, rounded once.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
pub enum Fused {
    Vfmadd231ps = 0x00_66_38_B8,
    Vfmadd231pd = 0x01_66_38_B8,
    Vfnmadd231ps = 0x00_66_38_BC,
    Vfnmadd231pd = 0x01_66_38_BC,
}

/// Instructions that are used only on 256 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
#[allow(clippy::mistyped_literal_suffixes, reason = "the last group of digits is a byte")]
pub enum Ymm {
    Vbroadcastss = 0x66_38_18,
    Vbroadcastsd = 0x66_38_19,
    Vinsertf128 = 0x66_3A_18,
    Vextractf128 = 0x66_3A_19,
    Vpmovsxbd = 0x66_38_21,
    Vpmovsxwd = 0x66_38_23,
    Vpmovzxbd = 0x66_38_31,
    Vpmovzxwd = 0x66_38_33,
    Vpsrlvd = 0x66_38_45,
    Vpsravd = 0x66_38_46,
    Vpsllvd = 0x66_38_47,
    Vmaskmovps = 0x66_38_2C,
    VmaskmovpsStore = 0x66_38_2E,
    Vmovntps = 0x00_0F_2B,
    Vgatherdps = 0x66_38_92,
}

impl Encoder<'_> {
    pub fn ymm(
        &mut self,
        op: Ymm,
        register: Register,
        extra: Option<Register>,
        place: Place,
        immediate: Option<u8>,
    ) {
        debug_assert!(self.length != 0);
        let immediate = immediate.map_or(Immediate::None, Immediate::Byte);
        self.vex(Opcode::new(op as u32), number(register), extra.map_or(0, number), place, immediate);
    }

    /// Code without VEX prefixes is slow while the upper halves of the registers are in use.
    pub fn vzeroupper(&mut self) {
        self.bytes.extend_from_slice(&[0xC5, 0xF8, 0x77]);
    }

    /// Any instruction of the table. `first` counts only if it is binary, and without VEX must be `register`.
    pub fn sse(&mut self, op: Sse, register: Register, first: Register, place: Place, immediate: Option<u8>) {
        let immediate = immediate.map_or(Immediate::None, Immediate::Byte);
        if !self.vex {
            debug_assert!(op.form() != Form::Broadcast && (!op.is_binary() || register == first));
            return self.legacy(op.opcode(), number(register), place, immediate);
        }
        // The two-byte prefix reaches the upper registers everywhere but in the place.
        match place {
            Place::Register(second) if number(second) >= 8 && op == Sse::Movaps => {
                self.vex(Opcode::new(0x0F_29), number(second), 0, register.into(), immediate);
            }
            _ => {
                let extra = if op.is_binary() { number(first) } else { 0 };
                self.vex(op.opcode(), number(register), extra, place, immediate);
            }
        }
    }

    /// Without VEX, `from` must be `to`.
    pub fn shift_lanes(&mut self, op: LaneShift, to: Register, from: Register, count: u8) {
        let [extension, code] = (op as u16).to_le_bytes();
        let opcode = Opcode::new(0x66_0F_00 | u32::from(code));
        if self.vex {
            self.vex(opcode, extension, number(to), from.into(), Immediate::Byte(count));
        } else {
            debug_assert!(to == from);
            self.legacy(opcode, extension, to.into(), Immediate::Byte(count));
        }
    }

    pub fn blend(&mut self, op: Blend, to: Register, if_clear: Register, if_set: Place, mask: Register) {
        let mask = Immediate::Byte(number(mask) << 4);
        self.vex(Opcode::new(op as u32), number(to), number(if_clear), if_set, mask);
    }

    pub fn fused(&mut self, op: Fused, register: Register, left: Register, right: Place) {
        let opcode = Opcode::new(op as u32).wide(op as u32 >> 24 != 0);
        self.vex(opcode, number(register), number(left), right, Immediate::None);
    }
}
