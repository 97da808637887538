//! A stand-in for generated code: it allocates inline and applies the barrier by `layout` alone.

use seaglass_heap::layout::*;
use seaglass_heap::{Config, Descriptor, Element, Error, Heap, Layout, Ref, Shape};

/// A pair is a struct with two references and a number between them.
pub const FIRST: u32 = 4;
pub const NUMBER: u32 = 8;
pub const SECOND: u32 = 12;
pub const PAIR_SIZE: u32 = 16;

pub struct Mutator {
    pub heap: Heap,
    pub roots: Vec<Ref>,
    pub pair: Descriptor,
    pub bytes: Descriptor,
    pub references: Descriptor,
}

impl Mutator {
    pub fn new(config: Config) -> Mutator {
        let mut heap = Heap::new(config).unwrap();
        let shapes = [
            Shape::Struct { size: PAIR_SIZE, references: &[FIRST, SECOND], tagged: &[] },
            Shape::Array { start: ARRAY_ELEMENTS, element: Element::Plain(1) },
            Shape::Array { start: ARRAY_ELEMENTS, element: Element::Reference },
        ];
        let [pair, bytes, references] =
            shapes.map(|shape| heap.define(&Layout { shape, parent: None, label: 0 }).unwrap());
        Mutator { heap, roots: Vec::new(), pair, bytes, references }
    }

    fn read(&self, offset: i64) -> u32 {
        // SAFETY: tests pass the offsets of fields and of the buffer.
        unsafe { self.heap.base().offset(offset as isize).cast::<u32>().read() }
    }

    fn write<T>(&mut self, offset: i64, value: T) {
        // SAFETY: tests pass the offsets of fields, of cards and of the buffer.
        unsafe { self.heap.base().offset(offset as isize).cast::<T>().write(value) }
    }

    pub fn load(&self, object: Ref, offset: u32) -> Ref {
        Ref(self.read((object.0 + offset).into()))
    }

    /// A store with no barrier.
    pub fn initialize(&mut self, object: Ref, offset: u32, value: Ref) {
        self.write((object.0 + offset).into(), value.0);
    }

    pub fn store(&mut self, object: Ref, offset: u32, value: Ref) {
        let address = i64::from(object.0 + offset);
        self.write(i64::from(SUMMARY) + (address >> SUMMARY_SHIFT), DIRTY);
        self.write(i64::from(CARDS) + (address >> CARD_SHIFT), DIRTY);
        self.initialize(object, offset, value);
    }

    pub fn new_pair(&mut self, number: u32) -> Result<Ref, Error> {
        let mut pair = Ref(self.read(BUFFER_TOP.into()));
        if pair.0 + PAIR_SIZE <= self.read(BUFFER_LIMIT.into()) {
            self.write(BUFFER_TOP.into(), pair.0 + PAIR_SIZE);
        } else {
            pair = self.heap.allocate_young(PAIR_SIZE, &mut self.roots)?;
        }
        self.initialize(pair, HEADER, Ref(self.pair.0));
        self.initialize(pair, NUMBER, Ref(number));
        Ok(pair)
    }

    pub fn new_array(&mut self, descriptor: Descriptor, length: u32) -> Result<Ref, Error> {
        self.heap.allocate_array(descriptor, length, &mut self.roots)
    }

    /// Puts a new pair at the front of the list in a root.
    pub fn push(&mut self, root: usize, number: u32) -> Result<(), Error> {
        let pair = self.new_pair(number)?;
        self.initialize(pair, FIRST, self.roots[root]);
        self.roots[root] = pair;
        Ok(())
    }

    /// Allocates garbage until there has been one more minor collection.
    pub fn collect_young(&mut self) {
        let before = self.heap.statistics().minor_collections;
        while self.heap.statistics().minor_collections == before {
            self.new_array(self.bytes, 4096).unwrap();
        }
    }

    pub fn collect(&mut self) {
        self.heap.collect(&mut self.roots);
    }
}

pub fn element(index: u32) -> u32 {
    ARRAY_ELEMENTS + 4 * index
}
