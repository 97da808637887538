//! Reads an instruction's modifiers, and checks them and its operands against the table of opcodes.

use super::container::Entry;
use super::opcode::Format;
use super::operands::Operands;
use super::types::set;
use super::{
    Address, Atomic, Class, Comparison, DataType, Error, FunctionKind, Module, Opcode, Operand, Order,
    Packing, RegisterKind, Scope, Segment, VariableId,
};
use seaglass_ir::Rounding;

/// The kinds of entries that are instructions.
pub(super) const KINDS: std::ops::RangeInclusive<u16> = 0x2000..=0x2011;
const FIRST_VENDOR_OPCODE: u16 = 0x8000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Round {
    /// As the module says, if anything is rounded.
    Default,
    Float(Rounding),
    Integer {
        rounding: Rounding,
        is_saturating: bool,
        is_signaling: bool,
    },
}

impl Round {
    pub(super) fn read(entry: Entry, at: usize) -> Result<Self, Error> {
        let direction = |index: u8| {
            [Rounding::Nearest, Rounding::TowardZero, Rounding::Up, Rounding::Down][usize::from(index % 4)]
        };
        match entry.u8(at) {
            0 | 1 => Ok(Self::Default),
            code @ 2..=5 => Ok(Self::Float(direction(code - 2))),
            code @ 6..=21 => Ok(Self::Integer {
                rounding: direction(code - 6),
                is_saturating: (code - 6) & 4 != 0,
                is_signaling: (code - 6) & 8 != 0,
            }),
            code => Err(entry.error(format!("{code} is no rounding mode"))),
        }
    }
}

/// An instruction. A modifier that its opcode lacks has its neutral value.
#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub ty: DataType,
    pub source: DataType,
    pub segment: Segment,
    pub round: Round,
    /// Subnormal operands and results count as zeros.
    pub flushes: bool,
    pub packing: Packing,
    pub comparison: Option<Comparison>,
    pub atomic: Option<Atomic>,
    pub order: Order,
    pub scope: Scope,
    pub align: u32,
    /// The address is known not to be null.
    pub no_null: bool,
    /// The memory does not change during a dispatch.
    pub is_const: bool,
    pub operands: Vec<Operand>,
}

pub(super) fn read(entry: Entry, operands: &Operands, module: &Module) -> Result<Instruction, Error> {
    let code = entry.with_size(12)?.u16(4);
    let Some(&opcode) = Opcode::ALL.get(usize::from(code)) else {
        let what =
            if code >= FIRST_VENDOR_OPCODE { "is a vendor's extension" } else { "is not in HSAIL 1.0" };
        return Err(entry.error(format!("opcode {code} {what}")));
    };
    let (ty, operands) = (DataType::read(entry, 6)?, operands.list(entry, 8)?);
    let mut instruction = Instruction { ty, operands, ..Instruction::plain(opcode) };
    instruction.read_modifiers(entry)?;
    let checked = instruction.check_types(module).and_then(|()| instruction.check_operands(module));
    checked.map_err(|problem| entry.error(format!("`{}` {problem}", instruction.mnemonic())))?;
    Ok(instruction)
}

fn require(condition: bool, problem: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(problem.into()) }
}

impl Instruction {
    /// An instruction without types, modifiers or operands.
    pub const fn plain(opcode: Opcode) -> Self {
        Self {
            opcode,
            ty: DataType::NONE,
            source: DataType::NONE,
            segment: Segment::None,
            round: Round::Default,
            flushes: false,
            packing: Packing::None,
            comparison: None,
            atomic: None,
            order: Order::None,
            scope: Scope::None,
            align: 1,
            no_null: false,
            is_const: false,
            operands: Vec::new(),
        }
    }

    pub fn is_call(&self) -> bool {
        matches!(self.opcode, Opcode::Call | Opcode::SCall | Opcode::ICall)
    }

    fn read_modifiers(&mut self, entry: Entry) -> Result<(), Error> {
        let is = |format: Format| entry.kind() == KINDS.start() + format as u16;
        let format = match self.opcode.info().format {
            Format::Modified if is(Format::Basic) => Format::Basic,
            format if is(format) => format,
            _ => {
                let (name, kind) = (self.opcode.name(), entry.kind());
                return Err(entry.error(format!("`{name}` cannot be in an entry of kind {kind:#x}")));
            }
        };
        entry.with_size(match format {
            Format::Basic => 12,
            Format::Atomic | Format::Compare | Format::Image | Format::Memory => 20,
            _ => 16,
        })?;
        if matches!(
            format,
            Format::Compare | Format::Convert | Format::Lane | Format::SegmentConvert | Format::Source
        ) {
            self.source = DataType::read(entry, 12)?;
        }
        if matches!(
            format,
            Format::Address | Format::Atomic | Format::Memory | Format::Queue | Format::Segment
        ) {
            self.segment = Segment::read(entry, 12)?;
        }
        let flag = |at| entry.u8(at) & 1 != 0;
        match format {
            Format::Atomic => {
                (self.order, self.scope) = (Order::read(entry, 13)?, Scope::read(entry, 14)?);
                self.atomic = Some(Atomic::read(entry, 15)?);
            }
            Format::Compare => {
                (self.flushes, self.packing) = (flag(14), Packing::read(entry, 16)?);
                self.comparison = Some(Comparison::read(entry, 15)?);
            }
            Format::Convert => (self.flushes, self.round) = (flag(14), Round::read(entry, 15)?),
            Format::Memory => (self.align, self.is_const) = (entry.alignment(13)?, flag(16)),
            Format::Fence => {
                self.order = Order::read(entry, 12)?;
                self.scope = Scope::read(entry, 13)?.max(Scope::read(entry, 14)?);
            }
            Format::Modified => {
                (self.flushes, self.round) = (flag(12), Round::read(entry, 13)?);
                self.packing = Packing::read(entry, 14)?;
            }
            Format::SegmentConvert => (self.segment, self.no_null) = (Segment::read(entry, 14)?, flag(15)),
            _ => {}
        }
        Ok(())
    }

    fn check_types(&self, module: &Module) -> Result<(), String> {
        let (info, ty, source) = (self.opcode.info(), self.ty, self.source);
        let is_address = |ty: DataType, segment| ty.bits() == module.address_bits(segment);
        let is_element = |packed: DataType, scalar: DataType| {
            packed.class() == scalar.class()
                && scalar.bits() == packed.element().bits().max(if scalar.is_float() { 0 } else { 32 })
        };
        let types_agree = || match self.opcode {
            Opcode::Cmp => ty.lanes() == source.lanes() && (!ty.is_packed() || ty.bits() == source.bits()),
            Opcode::Cvt => ty != source,
            Opcode::Pack => is_element(ty, source),
            Opcode::Unpack => is_element(source, ty),
            Opcode::Lda | Opcode::NullPtr => is_address(ty, self.segment),
            Opcode::KernargBasePtr | Opcode::ICall => is_address(ty, Segment::Flat),
            Opcode::SegmentP => is_address(source, Segment::Flat),
            Opcode::FlatToSegment => is_address(source, Segment::Flat) && is_address(ty, self.segment),
            Opcode::SegmentToFlat => is_address(ty, Segment::Flat) && is_address(source, self.segment),
            _ => true,
        };
        let has_types = set::contains(info.types, ty) && set::contains(info.source_types, source);
        require(has_types && types_agree(), "has a type that it cannot have")?;

        let takes_packing = matches!(info.format, Format::Modified | Format::Compare) && ty.is_packed();
        let sources = if takes_packing { info.operands.len() - 1 } else { 0 };
        let may_saturate = matches!(self.opcode, Opcode::Add | Opcode::Sub | Opcode::Mul) && !ty.is_float();
        let packs = self.packing.sources() == sources && (may_saturate || !self.packing.is_saturating());
        require(packs, "has a packing control that does not suit its type")?;

        let makes_integer =
            self.opcode == Opcode::Cvt && source.is_float() && set::contains(set::NUMBER & !set::FLOAT, ty);
        let rounds = matches!(self.round, Round::Integer { .. }) == makes_integer;
        require(rounds, "has a rounding mode that does not suit its types")?;

        let last_comparison = match source.class() {
            Class::Float => Comparison::Sgtu,
            Class::Bits => Comparison::Ne,
            _ => Comparison::Ge,
        };
        require(self.comparison <= Some(last_comparison), "has a comparison that does not suit its type")?;
        require(self.has_valid_segment(), "cannot work on this segment")
    }

    fn has_valid_segment(&self) -> bool {
        use Segment::*;
        match self.opcode {
            Opcode::Ld => self.segment != None,
            Opcode::St => !matches!(self.segment, None | Readonly | Kernarg),
            Opcode::Lda | Opcode::NullPtr => !matches!(self.segment, None | Spill | Arg),
            Opcode::Atomic | Opcode::AtomicNoRet => matches!(self.segment, Flat | Global | Group),
            Opcode::SegmentP => matches!(self.segment, Global | Group | Private),
            Opcode::FlatToSegment | Opcode::SegmentToFlat => matches!(self.segment, Group | Private),
            _ => true,
        }
    }

    fn check_operands(&self, module: &Module) -> Result<(), String> {
        let roles = match (self.opcode, self.atomic) {
            (Opcode::Atomic, Some(Atomic::Load)) => "dm",
            (Opcode::Atomic, Some(Atomic::CompareExchange)) => "dmaa",
            (Opcode::Atomic, Some(Atomic::Store))
            | (Opcode::AtomicNoRet, Some(Atomic::Load | Atomic::CompareExchange)) => {
                return Err("is no instruction".into());
            }
            (Opcode::Atomic, _) => "dma",
            _ => self.opcode.info().operands,
        };
        if roles == "*" {
            return Ok(());
        }
        if roles.len() != self.operands.len() {
            return Err(format!("takes {} operands, not {}", roles.len(), self.operands.len()));
        }
        for (index, (role, operand)) in roles.bytes().zip(&self.operands).enumerate() {
            self.check_operand(role, operand, module)
                .map_err(|need| format!("needs {need} as operand {index}"))?;
        }
        let length = |index: usize| self.operands[index].elements().len() as u32;
        let has_length = match self.opcode {
            Opcode::Combine => length(1) * self.source.bits() == self.ty.bits(),
            Opcode::Expand => length(0) * self.ty.bits() == self.source.bits(),
            Opcode::ActiveLaneMask => length(0) == 4,
            _ => true,
        };
        require(has_length, "has a vector of the wrong length")
    }

    /// Says what is needed, if the operand does not suit its role.
    fn check_operand(&self, role: u8, operand: &Operand, module: &Module) -> Result<(), String> {
        let elements = match (role, operand) {
            (b'D' | b'A' | b'S', Operand::Vector(elements))
            | (b'L' | b'F' | b'v', Operand::List(elements)) => elements,
            (b'L' | b'F' | b'v', _) => return Err("a list".into()),
            _ => std::slice::from_ref(operand),
        };
        require(role == b'v' || !elements.is_empty(), "a list with members")?;
        let is_barrier = |id: VariableId| module.variable(id).is_barrier();
        elements.iter().try_for_each(|element| match (role.to_ascii_lowercase(), element) {
            (b'd', Operand::Register(_)) | (b'a', _) => check_value(element, self.ty),
            (b'd', _) => Err("a register".into()),
            (b's', _) => check_value(element, self.source),
            (b'k', _) if self.ty.is_packed() => check_value(element, self.ty),
            (b'k' | b'c', _) => check_value(element, DataType::B1),
            (b'u', _) | (b'b', Operand::Register(_)) => check_value(element, DataType::U32),
            (b'b', _) => require(matches!(element, &Operand::Variable(id) if is_barrier(id)), "an fbarrier"),
            (b'i', _) => require(element.constant().is_some(), "a constant"),
            (b'x', _) => require(element.constant().is_some_and(|dimension| dimension < 3), "0, 1 or 2"),
            (b'm', Operand::Address(address)) => self.check_address(address, module),
            (b'm', _) => Err("an address".into()),
            (b'l', _) => require(matches!(element, Operand::Label(_)), "a label"),
            (b'f', &Operand::Function(id)) => match (self.opcode, module.function(id).kind) {
                (Opcode::ICall, kind) => require(kind == FunctionKind::Signature, "a signature"),
                (_, kind) => {
                    require(matches!(kind, FunctionKind::Function | FunctionKind::Indirect), "a function")
                }
            },
            (b'f', _) => Err("a function".into()),
            (_, &Operand::Variable(id)) => {
                require(module.variable(id).segment == Segment::Arg, "arg variables")
            }
            _ => Err("arg variables".into()),
        })
    }

    fn check_address(&self, address: &Address, module: &Module) -> Result<(), String> {
        let bits = module.address_bits(self.segment);
        if address.register.is_some_and(|register| register.kind != RegisterKind::holding(bits)) {
            return Err(format!("an address of {bits} bits"));
        }
        match address.symbol.map(|id| module.variable(id)) {
            Some(variable) => require(
                variable.segment == self.segment && !variable.is_barrier(),
                "a variable of its own segment",
            ),
            None => {
                require(!matches!(self.segment, Segment::Spill | Segment::Arg), "an address with a variable")
            }
        }
    }
}

fn check_value(operand: &Operand, ty: DataType) -> Result<(), String> {
    let suits = match operand {
        Operand::Register(register) => register.kind == RegisterKind::holding(ty.bits()),
        Operand::Constant(given, _) => given.bytes() == ty.bytes(),
        Operand::WaveSize => !ty.is_float() && !ty.is_packed(),
        _ => false,
    };
    if suits { Ok(()) } else { Err(format!("a value of type {ty}")) }
}
