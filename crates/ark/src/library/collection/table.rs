//! The hash table of the four collections, which keeps the order of insertion and may change under an iterator.
//!
//! The *entries* are a list, in that order; a deleted one leaves a hole. The *index* is an array of bytes, probed
//! linearly, whose slots each hold a hash and the number of an entry. When the entries run out, the live ones
//! move to a new list, and the old list names it. An iterator that finds so counts the live entries before its
//! position, and goes on from that number in the new list.

use crate::layout::Tagged;
use crate::layout::collection::{self, ENTRIES, INDEX, SIZE};
use crate::library::arguments::count_field;
use crate::prelude::*;

const SUCCESSOR: usize = collection::SUCCESSOR as usize;
const USED: usize = collection::USED as usize;
const SKIPPED: usize = collection::SKIPPED as usize;
const FIRST: usize = collection::FIRST as usize;

const MIN_CAPACITY: usize = 4;
const MAX_SIZE: usize = 1 << 24;
const SLOTS_PER_ENTRY: usize = collection::SLOTS_PER_ENTRY as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Key,
    KeyAndValue,
    Ephemeron,
}

impl Entry {
    fn of(kind: Kind) -> Entry {
        match kind {
            Kind::Map | Kind::MapIterator => Entry::KeyAndValue,
            Kind::Set | Kind::SetIterator => Entry::Key,
            _ => Entry::Ephemeron,
        }
    }

    fn width(self) -> usize {
        if self == Entry::KeyAndValue { 2 } else { 1 }
    }

    fn place(self, number: usize) -> usize {
        FIRST + number * self.width()
    }

    /// The key and the value, unless the entry is deleted or its key has died. A set's key is its value too.
    fn read(self, vm: &Machine, entries: List, number: usize) -> Option<(Value, Value)> {
        let first = Some(vm.list_get(entries, self.place(number))).filter(|first| !first.is_hole())?;
        match self {
            Entry::Key => Some((first, first)),
            Entry::KeyAndValue => Some((first, vm.list_get(entries, self.place(number) + 1))),
            Entry::Ephemeron => vm.ephemeron(first),
        }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: usize,
}

/// A power of two of slots. An empty one is zero.
struct Index<B>(B);

impl<B: AsRef<[u8]>> Index<B> {
    #[inline]
    fn len(&self) -> usize {
        self.0.as_ref().len() / size_of::<u64>()
    }

    #[inline]
    fn wrap(&self, position: usize) -> usize {
        position & (self.len() - 1)
    }

    #[inline]
    fn get(&self, position: usize) -> Option<Slot> {
        let bits = u64::from_ne_bytes(self.0.as_ref().as_chunks().0[position]);
        (bits != 0).then(|| Slot { hash: (bits >> 32) as u32, number: bits as u32 as usize - 1 })
    }

    /// The slots that a search for `hash` must look at, and their positions.
    #[inline]
    fn probe(&self, hash: u32) -> impl Iterator<Item = (usize, Slot)> {
        (hash as usize..)
            .map(|position| self.wrap(position))
            .map_while(|position| Some((position, self.get(position)?)))
    }
}

impl Index<&mut [u8]> {
    fn set(&mut self, position: usize, slot: Option<Slot>) {
        let bits = slot.map_or(0, |slot| u64::from(slot.hash) << 32 | (slot.number as u64 + 1));
        self.0.as_chunks_mut().0[position] = bits.to_ne_bytes();
    }

    fn insert(&mut self, slot: Slot) {
        self.set(self.wrap(slot.hash as usize + self.probe(slot.hash).count()), Some(slot));
    }

    /// Moves later slots back into the gap where their searches would otherwise end early.
    fn remove(&mut self, mut gap: usize) {
        let mut position = self.wrap(gap + 1);
        while let Some(slot) = self.get(position) {
            if self.wrap(position.wrapping_sub(slot.hash as usize)) >= self.wrap(position.wrapping_sub(gap)) {
                self.set(gap, Some(slot));
                gap = position;
            }
            position = self.wrap(position + 1);
        }
        self.set(gap, None);
    }
}

fn used(vm: &Machine, entries: List) -> usize {
    vm.list_elements(entries)[USED].as_int().unwrap_or(0) as usize
}

fn skipped(vm: &Machine, entries: List) -> usize {
    vm.list_elements(entries)[SKIPPED].as_int().unwrap_or(0) as usize
}

/// The table in the fields of a collection. It is good until guest code runs.
#[derive(Clone, Copy)]
pub struct Table {
    owner: Object,
    entry: Entry,
    entries: List,
    index: Bytes,
}

impl Table {
    /// Gives `owner` an empty table.
    pub fn new(vm: &mut Machine, owner: Object) -> Result<Table> {
        Table::allocate(vm, owner, MIN_CAPACITY)
    }

    fn allocate(vm: &mut Machine, owner: Object, capacity: usize) -> Result<Table> {
        let entry = Entry::of(vm.kind(owner));
        let index = vm.new_bytes(capacity * SLOTS_PER_ENTRY * size_of::<u64>())?;
        let table = Table { owner, entry, entries: vm.new_list(entry.place(capacity)), index };
        vm.set_field(owner, ENTRIES, table.entries.into());
        vm.set_field(owner, INDEX, index.into());
        vm.set_field(owner, SIZE, 0.into());
        Ok(table)
    }

    #[inline]
    pub fn of(vm: &Machine, owner: Object) -> Table {
        let parts = vm.field(owner, ENTRIES).as_list().zip(vm.field(owner, INDEX).as_bytes());
        let (entries, index) = parts.expect("a collection gets its table when it is made");
        Table { owner, entry: Entry::of(vm.kind(owner)), entries, index }
    }

    pub fn size(self, vm: &Machine) -> usize {
        count_field(vm, self.owner, SIZE) as usize
    }

    fn capacity(self, vm: &Machine) -> usize {
        Index(vm.bytes(self.index)).len() / SLOTS_PER_ENTRY
    }

    /// The position of the key's slot, the number of its entry, and its value.
    #[inline]
    fn find(self, vm: &Machine, key: Value, hash: u32) -> Option<(usize, usize, Value)> {
        Index(vm.bytes(self.index)).probe(hash).filter(|(_, slot)| slot.hash == hash).find_map(
            |(position, slot)| {
                let (known, value) = self.entry.read(vm, self.entries, slot.number)?;
                (vm.same(known, key) || vm.same_value_zero(known, key)).then_some((
                    position,
                    slot.number,
                    value,
                ))
            },
        )
    }

    pub fn get(self, vm: &Machine, key: Value) -> Option<Value> {
        self.find(vm, key, vm.hash(key)).map(|(_, _, value)| value)
    }

    pub fn insert(mut self, vm: &mut Machine, key: Value, value: Value) -> Result<()> {
        let hash = vm.hash(key);
        if let Some((_, number, _)) = self.find(vm, key, hash) {
            let place = self.entry.place(number);
            match self.entry {
                Entry::Key => {}
                Entry::KeyAndValue => vm.list_set(self.entries, place + 1, value),
                Entry::Ephemeron => vm.set_ephemeron_value(vm.list_get(self.entries, place), value),
            }
            return Ok(());
        }
        if used(vm, self.entries) == self.capacity(vm) {
            self = self.rebuild(vm)?;
        }
        let number = used(vm, self.entries);
        let first = match self.entry {
            Entry::Ephemeron => vm.new_ephemeron(key, value),
            // Adding zero takes the sign from a zero.
            _ => key.as_number().map_or(key, |number| (number + 0.0).into()),
        };
        vm.list_set(self.entries, self.entry.place(number), first);
        if self.entry == Entry::KeyAndValue {
            vm.list_set(self.entries, self.entry.place(number) + 1, value);
        }
        Index(vm.bytes_mut(self.index)).insert(Slot { hash, number });
        vm.list_set(self.entries, USED, (number + 1).into());
        vm.set_field(self.owner, SIZE, (self.size(vm) + 1).into());
        Ok(())
    }

    pub fn remove(self, vm: &mut Machine, key: Value) -> Result<bool> {
        let Some((position, number, _)) = self.find(vm, key, vm.hash(key)) else { return Ok(false) };
        Index(vm.bytes_mut(self.index)).remove(position);
        for place in self.entry.place(number)..self.entry.place(number + 1) {
            vm.list_set(self.entries, place, Value::HOLE);
        }
        // A cache or a queue deletes its oldest entry, which a new iterator then need not pass.
        let is_deleted = |&number: &usize| vm.list_elements(self.entries)[self.entry.place(number)].is_hole();
        let first = skipped(vm, self.entries);
        let count = (first..used(vm, self.entries)).take_while(is_deleted).count();
        vm.list_set(self.entries, SKIPPED, (first + count).into());
        let size = self.size(vm) - 1;
        vm.set_field(self.owner, SIZE, size.into());
        if size < self.capacity(vm) / 8 {
            self.rebuild(vm)?;
        }
        Ok(true)
    }

    pub fn clear(self, vm: &mut Machine) -> Result<()> {
        let successor = Table::new(vm, self.owner)?;
        vm.list_set(self.entries, SUCCESSOR, successor.entries.into());
        vm.list_set(self.entries, USED, 0.into());
        Ok(())
    }

    /// Moves the live entries to a table with room for at least half as many again.
    #[cold]
    fn rebuild(self, vm: &mut Machine) -> Result<Table> {
        let (entry, count) = (self.entry, used(vm, self.entries));
        let is_live = |&number: &usize| match entry {
            Entry::Ephemeron => entry.read(vm, self.entries, number).is_some(),
            _ => vm.list_elements(self.entries)[entry.place(number)] != Tagged::HOLE,
        };
        let live: Vec<usize> = (0..count).filter(is_live).collect();
        if live.len() >= MAX_SIZE {
            return Err(vm.range_error("Maximum size of a collection exceeded"));
        }
        let new =
            Table::allocate(vm, self.owner, (live.len() * 3 / 2 + 1).next_power_of_two().max(MIN_CAPACITY))?;
        let mut renumbered = vec![None; count];
        let mut moved = 0;
        for run in live.chunk_by(|number, next| number + 1 == *next) {
            vm.list_copy(
                new.entries,
                entry.place(moved),
                self.entries,
                entry.place(run[0]),
                run.len() * entry.width(),
            );
            for &number in run {
                renumbered[number] = Some(moved as u32);
                moved += 1;
            }
        }
        let old = Index(vm.bytes(self.index).to_vec());
        let mut index = Index(vm.bytes_mut(new.index));
        for slot in (0..old.len()).filter_map(|position| old.get(position)) {
            if let Some(number) = renumbered[slot.number] {
                index.insert(Slot { hash: slot.hash, number: number as usize });
            }
        }
        vm.list_set(new.entries, USED, moved.into());
        vm.set_field(self.owner, SIZE, moved.into());
        vm.list_set(self.entries, SUCCESSOR, new.entries.into());
        Ok(new)
    }

    /// The fields that a cursor at the first entry starts with.
    pub fn start(self) -> [Value; 2] {
        [self.entries.into(), 0.into()]
    }
}

/// The fields of a cursor. The first is undefined once it has come to the end.
const CURSOR_ENTRIES: u32 = 0;
const CURSOR_NUMBER: u32 = 1;

/// The next key and value of `cursor`, an iterator over a map or a set.
pub fn advance(vm: &mut Machine, cursor: Object) -> Option<(Value, Value)> {
    let entry = Entry::of(vm.kind(cursor));
    let mut entries = vm.field(cursor, CURSOR_ENTRIES).as_list()?;
    let mut number = count_field(vm, cursor, CURSOR_NUMBER) as usize;
    while let Some(successor) = vm.list_get(entries, SUCCESSOR).as_list() {
        let passed = &vm.list_elements(entries)[FIRST..entry.place(number.min(used(vm, entries)))];
        number = passed.iter().step_by(entry.width()).filter(|key| !key.is_hole()).count();
        entries = successor;
        vm.set_field(cursor, CURSOR_ENTRIES, entries.into());
    }
    let next = (number.max(skipped(vm, entries))..used(vm, entries))
        .find_map(|number| Some((number, entry.read(vm, entries, number)?)));
    match next {
        Some((number, _)) => vm.set_field(cursor, CURSOR_NUMBER, (number + 1).into()),
        None => vm.set_field(cursor, CURSOR_ENTRIES, Value::UNDEFINED),
    }
    next.map(|(_, pair)| pair)
}
