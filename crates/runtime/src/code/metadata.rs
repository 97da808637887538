//! What the runtime knows of one compiled function, as a run of 32-bit words that is used where it lies.
//!
//! ```text
//! header      the fields of `Field`
//! call sites  return offset, handler, first slot, slot count; sorted, and only those with a handler or slots
//! slots       offsets of references from the stack pointer; the permanent ones come first
//! streams     trap sites, depths, positions and inlined calls, as differences in varints
//! ```
//!
//! Throws and collections search the call sites. The streams are far larger, and are decoded only on a trap.

use super::varint::{self, Reader};
use seaglass_codegen::{Code, Depth};
use seaglass_ir::{FunctionId, Position, Trap};

enum Field {
    Function,
    Entry,
    InstructionsEnd,
    FrameSize,
    CallSites,
    PermanentSlots,
    Slots,
}
const HEADER_WORDS: usize = Field::Slots as usize + 1;
const SITE_WORDS: usize = 4;
const NO_HANDLER: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Stream {
    TrapSites,
    Depths,
    Positions,
    Inlined,
}

/// The low bits of a trap site's number, which hold its cause.
const TRAP_BITS: u32 = Trap::ALL.len().next_power_of_two().ilog2();

#[derive(Clone, Copy)]
pub(crate) struct Metadata<'a>(pub &'a [u32]);

/// A function in memory.
#[derive(Clone, Copy)]
pub(crate) struct Located<'a> {
    pub start: usize,
    pub metadata: Metadata<'a>,
}

impl<'a> Located<'a> {
    /// The bytes of the instructions.
    pub fn code(&self) -> &'a [u8] {
        // SAFETY: the code lives as long as its metadata, and never changes.
        unsafe { std::slice::from_raw_parts(self.start as *const u8, self.instructions().len()) }
    }

    pub fn offset_of(&self, address: usize) -> u32 {
        (address - self.start) as u32
    }

    pub fn instructions(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.metadata.field(Field::InstructionsEnd) as usize
    }
}

impl<'a> Metadata<'a> {
    fn field(self, field: Field) -> u32 {
        self.0[field as usize]
    }

    pub fn function(self) -> FunctionId {
        FunctionId(self.field(Field::Function))
    }

    /// The offset where direct calls enter.
    pub fn entry(self) -> usize {
        self.field(Field::Entry) as usize
    }

    pub fn frame_size(self) -> u32 {
        self.field(Field::FrameSize)
    }

    fn slots_start(self) -> usize {
        HEADER_WORDS + SITE_WORDS * self.field(Field::CallSites) as usize
    }

    /// The slots that hold references during every call.
    pub fn permanent_references(self) -> &'a [u32] {
        &self.0[self.slots_start()..][..self.field(Field::PermanentSlots) as usize]
    }

    /// The handler of the call that returns to `offset`, and the other slots that hold references during it.
    pub fn call_site(self, offset: u32) -> (Option<u32>, &'a [u32]) {
        let (sites, _) = self.0[HEADER_WORDS..self.slots_start()].as_chunks::<SITE_WORDS>();
        let Ok(index) = sites.binary_search_by_key(&offset, |site| site[0]) else { return (None, &[]) };
        let [_, handler, first, count] = sites[index];
        let references = &self.0[self.slots_start() + first as usize..][..count as usize];
        ((handler != NO_HANDLER).then_some(handler), references)
    }

    fn stream(self, stream: Stream) -> Option<Reader<'a>> {
        let words = self.0.get(self.slots_start() + self.field(Field::Slots) as usize..)?;
        let mut streams = Reader(bytemuck::cast_slice(words));
        std::iter::from_fn(|| streams.section()).nth(stream as usize)
    }

    /// The trap that a fault of the instruction at `offset` means, if it may fault.
    pub fn trap_at(self, offset: u32) -> Option<Trap> {
        let (mut stream, mut site) = (self.stream(Stream::TrapSites)?, 0);
        loop {
            let number = stream.number()?;
            site += number >> TRAP_BITS;
            if site >= offset.into() {
                let trap = Trap::ALL.get(number as usize % (1 << TRAP_BITS));
                return trap.copied().filter(|_| site == offset.into());
            }
        }
    }

    /// The shape of the frame at any instruction from the first recorded one on.
    pub fn depth_at(self, offset: u32) -> Option<Depth> {
        let (mut stream, mut start) = (self.stream(Stream::Depths)?, 0);
        let depths = std::iter::from_fn(|| {
            start += stream.number()? as u32;
            let shape = stream.number()?;
            Some(Depth { offset: start, bytes: (shape >> 1) as u32, returns_by_link: shape & 1 != 0 })
        });
        depths.take_while(|depth| depth.offset <= offset).last()
    }

    /// The position of the instruction at `offset`, or the first one for an instruction of the prologue.
    fn position_at(self, offset: u32) -> Option<Position> {
        let (mut stream, mut start, mut position) = (self.stream(Stream::Positions)?, 0, Position::default());
        let mut positions = std::iter::from_fn(|| {
            let step = stream.number()?;
            start += (step >> 1) as u32;
            position.offset = position.offset.wrapping_add(varint::unzigzag(stream.number()? as u32));
            if step & 1 != 0 {
                position.inlined = stream.number()? as u16;
            }
            Some((start, position))
        });
        let first = positions.next()?;
        Some(positions.take_while(|&(start, _)| start <= offset).last().unwrap_or(first).1)
    }

    /// The functions and bytecode offsets that the instruction at `offset` stands for, innermost first.
    pub fn places_at(self, offset: u32) -> Vec<(FunctionId, u32)> {
        let mut stream = self.stream(Stream::Inlined).unwrap_or(Reader(&[]));
        let inlined: Vec<_> = std::iter::from_fn(|| {
            let callee = FunctionId(stream.number()? as u32);
            Some((callee, Position { offset: stream.number()? as u32, inlined: stream.number()? as u16 }))
        })
        .collect();
        let (mut places, mut position) = (Vec::new(), self.position_at(offset).unwrap_or_default());
        while let Some(&(callee, call)) = inlined.get(usize::from(position.inlined).wrapping_sub(1))
            && places.len() < inlined.len()
        {
            places.push((callee, position.offset));
            position = call;
        }
        places.push((self.function(), position.offset));
        places
    }
}

/// The metadata of `code`.
pub(super) fn encode(function: FunctionId, code: &Code) -> Box<[u32]> {
    let slots_of =
        |range: &std::ops::Range<u32>| &code.reference_slots[range.start as usize..range.end as usize];
    let mut words = vec![0; HEADER_WORDS];
    let permanent = slots_of(&code.permanent_references);
    for site in code.call_sites.iter().filter(|site| site.handler.is_some() || !site.references.is_empty()) {
        let first = permanent.len() as u32 + site.references.start;
        words.extend([
            site.return_offset,
            site.handler.unwrap_or(NO_HANDLER),
            first,
            site.references.len() as u32,
        ]);
    }
    let slots_start = words.len();
    words.extend(permanent.iter().chain(&code.reference_slots));
    for (field, value) in [
        (Field::Function, function.0),
        (Field::Entry, code.entry),
        (Field::InstructionsEnd, code.instructions_end),
        (Field::FrameSize, code.frame_size),
        (Field::CallSites, ((slots_start - HEADER_WORDS) / SITE_WORDS) as u32),
        (Field::PermanentSlots, permanent.len() as u32),
        (Field::Slots, (words.len() - slots_start) as u32),
    ] {
        words[field as usize] = value;
    }

    let mut streams = Vec::with_capacity(code.bytes.len() / 2);
    let mut section = Vec::with_capacity(code.bytes.len() / 2);
    for write in [write_trap_sites, write_depths, write_positions, write_inlined] {
        write(code, &mut section);
        varint::put(&mut streams, section.len() as u64);
        streams.append(&mut section);
    }
    streams.resize(streams.len().next_multiple_of(4), 0);
    words.reserve_exact(streams.len() / 4);
    words.extend(streams.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)));
    words.into()
}

fn write_trap_sites(code: &Code, stream: &mut Vec<u8>) {
    let mut last = 0;
    for site in &code.trap_sites {
        varint::put(stream, u64::from(site.offset - last) << TRAP_BITS | site.trap as u64);
        last = site.offset;
    }
}

fn write_depths(code: &Code, stream: &mut Vec<u8>) {
    let mut last = 0;
    for depth in &code.depths {
        varint::put(stream, (depth.offset - last).into());
        varint::put(stream, u64::from(depth.bytes) << 1 | u64::from(depth.returns_by_link));
        last = depth.offset;
    }
}

/// Keeps only the positions of calls and trap sites, and those where an inlined call starts or ends.
fn write_positions(code: &Code, stream: &mut Vec<u8>) {
    let mut calls = code.call_sites.iter().map(|site| site.return_offset - 1).peekable();
    let mut traps = code.trap_sites.iter().map(|site| site.offset).peekable();
    let (mut last_start, mut last) = (0, Position::default());
    for (index, &(start, position)) in code.positions.iter().enumerate() {
        let end = code.positions.get(index + 1).map_or(u32::MAX, |&(next, _)| next);
        let switches = position.inlined != last.inlined;
        let mut is_needed = switches || index == 0;
        while calls.next_if(|&site| site < end).or_else(|| traps.next_if(|&site| site < end)).is_some() {
            is_needed |= position != last;
        }
        if is_needed {
            varint::put(stream, u64::from(start - last_start) << 1 | u64::from(switches));
            varint::put(stream, varint::zigzag(position.offset.wrapping_sub(last.offset)).into());
            if switches {
                varint::put(stream, position.inlined.into());
            }
            (last_start, last) = (start, position);
        }
    }
}

fn write_inlined(code: &Code, stream: &mut Vec<u8>) {
    for inlined in &code.inlined {
        for number in [inlined.callee.0, inlined.call.offset, inlined.call.inlined.into()] {
            varint::put(stream, number.into());
        }
    }
}
