//! Loads, stores and atomics.
//!
//! A global address stays in the arena or its guard, since a GPU may be able to reach the host's memory. A
//! private one is clamped to its segment, which lies among the thread's return addresses. The hardware checks
//! the others.

use super::printer::{Operand, Printer, emit, plain};
use super::{APERTURE_BYTES, APERTURES, GUARD_BYTES, Launch};
use seaglass_ir::{Atomic, Format, Op, Scope, Segment, Type, Value};
use std::mem::offset_of;

/// The most bytes that one instruction moves.
const WIDEST: u32 = 16;

/// The flat address of the group or the private segment.
pub(super) fn aperture(segment: Segment) -> u32 {
    APERTURES + if segment == Segment::Group { 0 } else { 2 * APERTURE_BYTES }
}

pub(super) fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::Group => "cta",
        Scope::Device => "gpu",
        Scope::System => "sys",
    }
}

/// A load or a store, taken apart.
#[derive(Clone, Copy, PartialEq)]
struct Transfer {
    is_store: bool,
    segment: Segment,
    format: Format,
    ty: Type,
    address: Address,
}

/// A value, if the address is not constant, and a constant to add to it.
#[derive(Clone, Copy, PartialEq)]
struct Address {
    root: Option<Value>,
    offset: u32,
}

/// What an instruction needs to name some memory.
struct Place {
    space: &'static str,
    register: Operand,
    offset: u32,
}

impl Printer<'_> {
    /// The size of the private segment's array, which has room for any one access.
    pub fn private_bytes(&self) -> u32 {
        self.options.private_bytes.max(1).next_multiple_of(WIDEST)
    }

    /// Divides the impure nodes of a block into steps, each with the node at which to print it. Neighbouring
    /// loads or stores become one vector, and a group's fence next to a barrier is left out.
    pub fn steps<'n>(&self, effects: &'n [Value]) -> Vec<(Value, &'n [Value])> {
        let is_barrier =
            |index: usize| effects.get(index).is_some_and(|&node| self.graph.op(node) == Op::Barrier);
        let (mut steps, mut index) = (Vec::new(), 0);
        while let Some(&first) = effects.get(index) {
            let step = &effects[index..][..self.vector_length(&effects[index..])];
            match self.graph.op(first) {
                Op::ScopedFence(Scope::Group)
                    if is_barrier(index.wrapping_sub(1)) || is_barrier(index + 1) => {}
                Op::SegmentStore(..) => steps.push((step[step.len() - 1], step)),
                _ => steps.push((first, step)),
            }
            index += step.len();
        }
        steps
    }

    /// How many of the first nodes one instruction can do.
    fn vector_length(&self, nodes: &[Value]) -> usize {
        let Some((first, alignment)) = self.parts(nodes[0]) else { return 1 };
        let size = first.ty.bytes();
        let follows = |index: u32| {
            let address =
                Address { offset: first.address.offset.wrapping_add(index * size), ..first.address };
            let parts = nodes.get(index as usize).and_then(|&node| self.parts(node));
            parts.is_some_and(|(other, _)| other == Transfer { address, ..first })
        };
        let fits = |&length: &u32| first.format == Format::Whole && length * size <= alignment;
        [4, 2].into_iter().filter(fits).find(|&length| (1..length).all(follows)).unwrap_or(1) as usize
    }

    /// The parts of a load or store, and the alignment that is known of its address.
    fn parts(&self, node: Value) -> Option<(Transfer, u32)> {
        let [address, value, _] = self.graph[node].args;
        let (is_store, segment, format, promised) = match self.graph.op(node) {
            Op::SegmentLoad(segment, format, alignment) => (false, segment, format, alignment),
            Op::SegmentStore(segment, format, alignment) => (true, segment, format, alignment),
            _ => return None,
        };
        let (ty, address) = (self.graph.ty(if is_store { value } else { node }), self.split(address));
        let zeros = if address.root.is_some() { promised.into() } else { address.offset.trailing_zeros() };
        Some((Transfer { is_store, segment, format, ty, address }, 1 << zeros.min(WIDEST.ilog2())))
    }

    fn split(&self, address: Value) -> Address {
        let [left, right, _] = self.graph[address].args;
        match self.graph.op(address) {
            Op::Const(bits) => Address { root: None, offset: bits.0 as u32 },
            Op::Add if self.graph.constant(right).is_some() => {
                Address { root: Some(left), offset: self.graph.constant(right).unwrap_or(0) as u32 }
            }
            _ => Address { root: Some(address), offset: 0 },
        }
    }

    /// Computes where an access of `bytes` goes, and leaves it in `%t0` or `%u0`.
    fn place(&mut self, segment: Segment, address: Address, bytes: u32) -> Place {
        let (narrow, wide) = (Operand::scratch(Type::I32, 0), Operand::scratch(Type::I64, 0));
        let is_global = matches!(segment, Segment::Global | Segment::ReadOnly)
            || segment == Segment::Flat && !self.has_apertures;
        // If adding this would have wrapped, the access would have faulted at the arena's start.
        let offset = if is_global && address.offset < GUARD_BYTES - WIDEST { address.offset } else { 0 };
        let root = address.root.map_or(Operand::Constant(Type::I32, 0), |root| self.low_half(root));
        emit!(self, "add.s32 %t0, {root}, {}", (address.offset - offset) as i32);
        let last_private = self.private_bytes() - bytes;
        let (space, register) = match segment {
            Segment::Private => {
                emit!(self, "min.u32 %t0, %t0, {last_private}");
                emit!(self, "add.s32 %t0, %t0, %private");
                (".local", narrow)
            }
            Segment::Group | Segment::Argument => {
                let (space, name) =
                    if segment == Segment::Group { (".shared", "group") } else { (".const", "arguments") };
                emit!(self, "mov.u32 %t1, {name}");
                emit!(self, "add.s32 %t0, %t0, %t1");
                (space, narrow)
            }
            Segment::Global | Segment::ReadOnly | Segment::Flat => {
                emit!(self, "ld.const.b64 %u1, [launch+{}]", offset_of!(Launch, arena));
                emit!(self, "cvt.u64.u32 %u0, %t0");
                emit!(self, "add.s64 %u0, %u0, %u1");
                if !is_global {
                    self.redirect_apertures(last_private);
                }
                (if is_global { ".global" } else { "" }, wide)
            }
        };
        Place { space, register, offset }
    }

    /// Turns the global address in `%u0` into the generic one of the flat address in `%t0`.
    fn redirect_apertures(&mut self, last_private: u32) {
        emit!(self, "cvta.global.u64 %u0, %u0");
        for (segment, space) in [(Segment::Group, "shared"), (Segment::Private, "local")] {
            emit!(self, "sub.s32 %t1, %t0, {:#x}", aperture(segment));
            emit!(self, "setp.lt.u32 %q0, %t1, {APERTURE_BYTES:#x}");
            if segment == Segment::Group {
                emit!(self, "mov.u32 %t2, group");
                emit!(self, "add.s32 %t1, %t1, %t2");
            } else {
                emit!(self, "min.u32 %t1, %t1, {last_private}");
                emit!(self, "add.s32 %t1, %t1, %private");
            }
            emit!(self, "cvt.u64.u32 %u1, %t1");
            emit!(self, "@%q0 cvta.{space}.u64 %u0, %u1");
        }
    }

    /// Prints loads or stores that [`Self::steps`] put together.
    pub fn transfer(&mut self, nodes: &[Value]) {
        let first = nodes[0];
        let (transfer, alignment) = self.parts(first).expect("it is a load or a store");
        let Transfer { is_store, segment, format, ty, address } = transfer;
        let bytes = format.bytes(ty);
        let place = self.place(segment, address, bytes * nodes.len() as u32);
        let value = |&node: &Value| self.operand(if is_store { self.graph[node].args[1] } else { node });
        let values: Vec<_> = nodes.iter().map(value).collect();
        let suffix = match (nodes.len(), format) {
            (1, Format::Whole) => plain(ty).into(),
            (1, _) => format.to_string(),
            (length, _) => format!("v{length}.{}", plain(ty)),
        };
        let list = values.iter().map(Operand::to_string).collect::<Vec<_>>().join(", ");
        let list = if nodes.len() > 1 { format!("{{{list}}}") } else { list };

        // A GPU faults on a misaligned access, which is legal unless the kernel promised otherwise.
        if alignment < bytes {
            // Every segment is aligned, so `%t0` has the address's low bits.
            emit!(self, "add.s32 %t1, %t0, {}", place.offset);
            emit!(self, "and.b32 %t1, %t1, {}", bytes - 1);
            emit!(self, "setp.eq.u32 %q0, %t1, 0");
            emit!(self, "@%q0 bra aligned{}", first.0);
            self.transfer_bytes(transfer, &place, values[0]);
            emit!(self, "bra moved{}", first.0);
            self.line(format_args!("aligned{}:", first.0));
        }
        let Place { space, register, offset } = place;
        if is_store {
            emit!(self, "st{space}.{suffix} [{register}+{offset}], {list}");
        } else {
            let cache = if segment == Segment::ReadOnly { ".nc" } else { "" };
            emit!(self, "ld{space}{cache}.{suffix} {list}, [{register}+{offset}]");
        }
        if alignment < bytes {
            self.line(format_args!("moved{}:", first.0));
        }
    }

    fn transfer_bytes(&mut self, transfer: Transfer, place: &Place, value: Operand) {
        let Place { space, register, offset } = place;
        let (bits, bytes) = (transfer.ty.bits(), transfer.format.bytes(transfer.ty));
        let byte = Operand::scratch(transfer.ty, 2);
        if transfer.is_store {
            for index in 0..bytes {
                emit!(self, "shr.b{bits} {byte}, {value}, {}", 8 * index);
                emit!(self, "st{space}.u8 [{register}+{}], {byte}", offset + index);
            }
            return;
        }
        let top = if transfer.format.is_signed() { "s8" } else { "u8" };
        emit!(self, "ld{space}.{top} {value}, [{register}+{}]", offset + bytes - 1);
        for index in (0..bytes - 1).rev() {
            emit!(self, "ld{space}.u8 {byte}, [{register}+{}]", offset + index);
            emit!(self, "shl.b{bits} {value}, {value}, 8");
            emit!(self, "or.b{bits} {value}, {value}, {byte}");
        }
    }

    /// The qualifiers and the memory operand of an atomic.
    fn atomic_place(&mut self, node: Value, segment: Segment, scope: Scope) -> (String, String) {
        let address = self.split(self.graph[node].args[0]);
        let Place { space, register, offset } = self.place(segment, address, self.graph.ty(node).bytes());
        (format!("relaxed.{}{space}", scope_name(scope)), format!("[{register}+{offset}]"))
    }

    pub fn compare_exchange(&mut self, node: Value, segment: Segment, scope: Scope) {
        let (how, memory) = self.atomic_place(node, segment, scope);
        let (ty, old, [_, expected, new]) =
            (plain(self.graph.ty(node)), self.operand(node), self.operands(node));
        emit!(self, "atom.{how}.cas.{ty} {old}, {memory}, {expected}, {new}");
    }

    pub fn atomic(&mut self, node: Value, segment: Segment, atomic: Atomic, scope: Scope) {
        let (how, memory) = self.atomic_place(node, segment, scope);
        let (ty, old, [_, mut value, _]) = (self.graph.ty(node), self.operand(node), self.operands(node));
        let bits = ty.bits();
        let name = match atomic {
            Atomic::Load => return emit!(self, "ld.{how}.b{bits} {old}, {memory}"),
            Atomic::WrapIncrement | Atomic::WrapDecrement if bits == 64 => {
                return self.wrap_in_loop(node, atomic, &how, &memory);
            }
            Atomic::Sub => {
                let negated = Operand::scratch(ty, 2);
                emit!(self, "neg.s{bits} {negated}, {value}");
                value = negated;
                "add.u"
            }
            Atomic::Exchange => "exch.b",
            Atomic::Add => "add.u",
            Atomic::And => "and.b",
            Atomic::Or => "or.b",
            Atomic::Xor => "xor.b",
            Atomic::MinSigned => "min.s",
            Atomic::MinUnsigned => "min.u",
            Atomic::MaxSigned => "max.s",
            Atomic::MaxUnsigned => "max.u",
            Atomic::WrapIncrement => "inc.u",
            Atomic::WrapDecrement => "dec.u",
        };
        emit!(self, "atom.{how}.{name}{bits} {old}, {memory}, {value}");
    }

    /// The hardware wraps only counters of 32 bits.
    fn wrap_in_loop(&mut self, node: Value, atomic: Atomic, how: &str, memory: &str) {
        let (old, [_, limit, _]) = (self.operand(node), self.operands(node));
        emit!(self, "ld.{how}.b64 {old}, {memory}");
        self.line(format_args!("retry{}:", node.0));
        emit!(self, "mov.b64 %u2, {old}");
        if atomic == Atomic::WrapIncrement {
            emit!(self, "add.s64 %u3, %u2, 1");
            emit!(self, "setp.ge.u64 %q0, %u2, {limit}");
            emit!(self, "selp.b64 %u3, 0, %u3, %q0");
        } else {
            // Zero becomes the greatest integer, so both cases give the limit.
            emit!(self, "sub.s64 %u3, %u2, 1");
            emit!(self, "min.u64 %u3, %u3, {limit}");
        }
        emit!(self, "atom.{how}.cas.b64 {old}, {memory}, %u2, %u3");
        emit!(self, "setp.ne.u64 %q0, {old}, %u2");
        emit!(self, "@%q0 bra retry{}", node.0);
    }
}
