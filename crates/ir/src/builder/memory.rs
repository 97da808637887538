//! Load elimination and store forwarding.
//!
//! Each alias class has a version, which names the last write to it. A table remembers what each address
//! held, and at which version. That still holds if the writes since then are all stores to somewhere else.

use super::Builder;
use super::numbering::{bound, recycle};
use crate::{Access, AliasClass, Block, ClassSet, Format, Graph, Op, Sign, Type, Value, Width};
use rustc_hash::FxHashMap;

/// How many stores a load looks back over.
const LOOK_BACK: usize = 12;

/// An index into [`Memory::writes`].
type Version = u32;

/// The version of every class at some point.
#[derive(Clone, Copy, Default)]
pub(super) struct Versions([Version; ClassSet::BUCKETS]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address {
    base: Value,
    index: Value,
    offset: i32,
    class: AliasClass,
    scale: u8,
    bytes: u8,
}

impl Address {
    fn may_overlap(&self, other: &Self, graph: &Graph) -> bool {
        self.class == other.class && self.may_share_bytes(other) && !self.is_in_other_object(other, graph)
    }

    /// A new object is none of those that had a name before it. Of two values that both dominate a place, the one
    /// with the lower number is defined first.
    fn is_in_other_object(&self, other: &Self, graph: &Graph) -> bool {
        let (older, newer) = (self.base.min(other.base), self.base.max(other.base));
        older != newer
            && graph.ty(older) == Type::Ref
            && matches!(graph.op(newer), Op::Allocate(_) | Op::AllocateArray(_))
    }

    fn may_share_bytes(&self, other: &Self) -> bool {
        let end = |address: &Self| i64::from(address.offset) + i64::from(address.bytes);
        let same_start = (self.base, self.index, self.scale) == (other.base, other.index, other.scale);
        let apart = end(self) <= other.offset.into() || end(other) <= self.offset.into();
        !(same_start && apart)
    }
}

#[derive(Clone, Copy)]
struct Content {
    /// A value whose low bytes are the ones in memory.
    value: Value,
    /// How `value` extends them, if a load made it.
    format: Option<Format>,
    /// The base of that access, with its checks.
    base: Value,
    version: Version,
    block: Block,
}

#[derive(Default)]
pub(super) struct Memory {
    pub versions: Versions,
    /// For a store, its address and the version before it; `None` for a write to who knows where.
    writes: Vec<Option<(Address, Version)>>,
    contents: FxHashMap<Address, Content>,
}

impl Memory {
    pub fn clear(&mut self) {
        self.versions = Versions::default();
        self.writes.clear();
        self.writes.push(None);
        recycle(&mut self.contents);
    }

    fn push(&mut self, write: Option<(Address, Version)>) -> Version {
        self.writes.push(write);
        self.writes.len() as Version - 1
    }

    pub fn clobber(&mut self, classes: ClassSet) {
        if classes != ClassSet::NONE {
            let fresh = self.push(None);
            for (bucket, version) in self.versions.0.iter_mut().enumerate() {
                *version = if classes.has_bucket(bucket) { fresh } else { *version };
            }
        }
    }

    /// Sets the versions to those after a merge of paths that end with `ends`.
    pub fn merge<'a>(&mut self, mut ends: impl Iterator<Item = &'a Versions>) {
        let fresh = self.push(None);
        self.versions = *ends.next().expect("a reachable block has a predecessor");
        for end in ends {
            for (version, other) in self.versions.0.iter_mut().zip(end.0) {
                *version = if *version == other { other } else { fresh };
            }
        }
    }

    fn version(&mut self, class: AliasClass) -> &mut Version {
        &mut self.versions.0[ClassSet::bucket(class)]
    }

    fn is_unchanged_since(&self, address: &Address, then: Version, graph: &Graph) -> bool {
        let mut version = self.versions.0[ClassSet::bucket(address.class)];
        for _ in 0..LOOK_BACK {
            match self.writes[version as usize] {
                _ if version == then => return true,
                Some((stored, before)) if !stored.may_overlap(address, graph) => version = before,
                _ => break,
            }
        }
        false
    }
}

impl Builder {
    fn address(&self, access: Access, ty: Type, base: Value, index: Value) -> Address {
        let Access { offset, class, scale, .. } = access;
        let index = index.present().map_or(index, |index| self.graph.unchecked(index));
        Address {
            base: self.graph.unchecked(base),
            index,
            offset,
            class,
            scale,
            bytes: access.bytes(ty) as u8,
        }
    }

    fn content(&self, address: &Address) -> Option<Content> {
        self.memory.contents.get(address).copied().filter(|content| {
            (!address.class.is_mutable()
                || self.memory.is_unchanged_since(address, content.version, &self.graph))
                && self.dominators.dominates(content.block, self.current)
        })
    }

    fn remember(&mut self, address: Address, base: Value, value: Value, format: Option<Format>) {
        let version = *self.memory.version(address.class);
        bound(&mut self.memory.contents);
        self.memory.contents.insert(address, Content { value, format, base, version, block: self.current });
    }

    pub(super) fn load_or_reuse(&mut self, access: Access, ty: Type, args: [Value; 3]) -> Value {
        if { access.class } == AliasClass::VOLATILE {
            return self.append(Op::Load(access), ty, args);
        }
        let address = self.address(access, ty, args[0], args[1]);
        if let Some(content) = self.content(&address)
            && let Some(value) = self.reinterpret(content, access.format, ty)
        {
            // A cast of an object also narrows the types of its fields. What relies on that must stay below it.
            let is_narrowed =
                [Type::Ref, Type::POINTER].contains(&ty) && self.is_cast_since(args[0], content.base);
            return if is_narrowed { self.emit(Op::Refine, &[value]) } else { value };
        }
        let value = self.append(Op::Load(access), ty, args);
        self.remember(address, args[0], value, Some(access.format));
        value
    }

    /// Whether `base` may be known to have a narrower type than `earlier`, another name of the same object.
    fn is_cast_since(&self, mut base: Value, earlier: Value) -> bool {
        while base != earlier && matches!(self.graph.op(base), Op::CheckNotNull(_)) {
            base = self.graph[base].args[0];
        }
        base != earlier && self.graph.op(base).passes_through()
    }

    /// What a load of this format and type makes of known content, if that is no dearer than loading.
    fn reinterpret(&mut self, content: Content, format: Format, ty: Type) -> Option<Value> {
        let value = match (self.ty(content.value), ty) {
            (held, _) if held == ty => content.value,
            (Type::I64, Type::I32) => self.emit(Op::Wrap, &[content.value]),
            (Type::I32, Type::I64) if format != Format::Whole => {
                let narrow = if matches!(format, Format::S32 | Format::U32) { Format::Whole } else { format };
                let low = self.reinterpret(content, narrow, Type::I32)?;
                let sign = if format.is_signed() { Sign::Signed } else { Sign::Unsigned };
                return Some(self.emit(Op::Extend(sign), &[low]));
            }
            (Type::I32, Type::F32)
            | (Type::F32, Type::I32)
            | (Type::I64, Type::F64)
            | (Type::F64, Type::I64)
                if content.format.is_none() && format == Format::Whole =>
            {
                return Some(self.emit_as(Op::Bitcast, ty, &[content.value]));
            }
            _ => return None,
        };
        let mut mask = |bits: u64| {
            let bits = self.constant(ty, bits);
            self.emit(Op::And, &[value, bits])
        };
        Some(match format {
            _ if content.format == Some(format) => value,
            Format::Whole => value,
            Format::U8 => mask(0xff),
            Format::U16 => mask(0xffff),
            Format::U32 => {
                let low = self.emit(Op::Wrap, &[value]);
                self.emit(Op::Extend(Sign::Unsigned), &[low])
            }
            Format::S8 => self.emit(Op::ExtendLow(Width::W8), &[value]),
            Format::S16 => self.emit(Op::ExtendLow(Width::W16), &[value]),
            Format::S32 => self.emit(Op::ExtendLow(Width::W32), &[value]),
        })
    }

    pub(super) fn store_and_remember(&mut self, access: Access, args: [Value; 3]) -> Value {
        let [base, value, index] = args;
        if { access.class } != AliasClass::VOLATILE {
            let address = self.address(access, self.ty(value), base, index);
            if self.content(&address).is_some_and(|content| content.value == value) {
                return self.zero(Type::Void);
            }
            if address.class.is_mutable() {
                let before = *self.memory.version(address.class);
                *self.memory.version(address.class) = self.memory.push(Some((address, before)));
            }
            self.remember(address, base, value, None);
        }
        self.append(Op::Store(access), Type::Void, args)
    }
}
