//! Random programs that change a heap and a plain graph in step, and compare the two.

use crate::mutator::*;
use seaglass_heap::layout::{ARRAY_ELEMENTS, MAX_YOUNG_SIZE};
use seaglass_heap::{Config, Handle, Ref, Weak};
use std::collections::HashMap;

const ROOTS: usize = 24;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Value {
    Immediate(Ref),
    Object(usize),
}

const NULL: Value = Value::Immediate(Ref::NULL);

enum Object {
    Pair([Value; 2]),
    /// Every byte is the low byte of the object's number.
    Bytes(u32),
    References(Vec<Value>),
    Host,
}

struct Program {
    mutator: Mutator,
    random: u64,
    objects: Vec<Object>,
    roots: Vec<Value>,
    handles: Vec<(Handle, Value)>,
    weak: Vec<(Weak, usize)>,
}

impl Program {
    fn below(&mut self, bound: u32) -> u32 {
        self.random = self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.random >> 33) % u64::from(bound)) as u32
    }

    fn slots(&mut self, value: Value) -> &mut [Value] {
        let Value::Object(number) = value else { return &mut [] };
        match &mut self.objects[number] {
            Object::Pair(slots) => slots,
            Object::References(slots) => slots,
            Object::Bytes(_) | Object::Host => &mut [],
        }
    }

    /// A slot of an object, by index and offset.
    fn some_slot(&mut self, value: Value) -> Option<(usize, u32)> {
        let (count, Value::Object(number)) = (self.slots(value).len() as u32, value) else { return None };
        let index = (count > 0).then(|| self.below(count))?;
        let is_pair = matches!(self.objects[number], Object::Pair(_));
        Some((index as usize, if is_pair { [FIRST, SECOND][index as usize] } else { element(index) }))
    }

    /// A value a few steps from a root.
    fn some_value(&mut self) -> (Ref, Value) {
        let root = self.below(ROOTS as u32) as usize;
        let (mut real, mut value) = (self.mutator.roots[root], self.roots[root]);
        for _ in 0..self.below(6) {
            let Some((index, offset)) = self.some_slot(value) else { break };
            (real, value) = (self.mutator.load(real, offset), self.slots(value)[index]);
        }
        (real, value)
    }

    fn allocate(&mut self, large: bool) -> (Ref, Value) {
        let number = self.objects.len();
        let (real, object) = match self.below(if large { 2 } else { 12 }) {
            0 => {
                let length = self.below(3000) + if large { MAX_YOUNG_SIZE } else { 0 };
                let array = self.mutator.new_array(self.mutator.bytes, length).unwrap();
                let bytes = self.mutator.heap.bytes_mut(array, ARRAY_ELEMENTS, length);
                assert!(*bytes == vec![0; bytes.len()], "a new array is not zero");
                bytes.fill(number as u8);
                (array, Object::Bytes(length))
            }
            1 => {
                let length = self.below(400) + if large { MAX_YOUNG_SIZE / 4 } else { 0 };
                let array = self.mutator.new_array(self.mutator.references, length).unwrap();
                let mut slots = vec![NULL; length as usize];
                if let Some(last) = slots.last_mut() {
                    let (real, value) = self.some_value();
                    self.mutator.initialize(array, element(length - 1), real);
                    *last = value;
                }
                (array, Object::References(slots))
            }
            2 => (
                self.mutator.heap.allocate_host(Box::new(number), &mut self.mutator.roots).unwrap(),
                Object::Host,
            ),
            _ => {
                let pair = self.mutator.new_pair(number as u32).unwrap();
                let (real, value) = self.some_value();
                self.mutator.initialize(pair, FIRST, real);
                (pair, Object::Pair([value, NULL]))
            }
        };
        self.objects.push(object);
        (real, Value::Object(number))
    }

    fn copy_elements(&mut self) {
        let ((to, to_value), (from, from_value)) = (self.some_value(), self.some_value());
        let (to_length, from_length) =
            (self.slots(to_value).len() as u32, self.slots(from_value).len() as u32);
        if to_length <= 2 || from_length <= 2 {
            return;
        }
        let count = self.below(to_length.min(from_length).min(1000));
        let (to_index, from_index) = (self.below(to_length - count), self.below(from_length - count));
        self.mutator.heap.copy(to, element(to_index), from, element(from_index), 4 * count);
        let copied = self.slots(from_value)[from_index as usize..][..count as usize].to_vec();
        self.slots(to_value)[to_index as usize..][..count as usize].copy_from_slice(&copied);
    }

    fn step(&mut self, large_one_in: u32) {
        let (real, value) = match self.below(10) {
            0 => {
                let integer = Ref::from_i31(self.below(u32::MAX));
                (integer, Value::Immediate(integer))
            }
            1..4 => self.some_value(),
            _ => {
                let large = self.below(large_one_in) == 1;
                self.allocate(large)
            }
        };
        match (self.below(40), value) {
            (0, _) if self.handles.len() < 50 => self.handles.push((self.mutator.heap.root(real), value)),
            (0, _) => drop(self.handles.drain(..25)),
            (1, Value::Object(number)) => self.weak.push((self.mutator.heap.downgrade(real), number)),
            (2..6, _) => self.copy_elements(),
            (6..10, _) => {
                let root = self.below(ROOTS as u32) as usize;
                (self.mutator.roots[root], self.roots[root]) = (real, value);
            }
            _ => {
                let (target, target_value) = self.some_value();
                if let Some((index, offset)) = self.some_slot(target_value) {
                    self.mutator.store(target, offset, real);
                    self.slots(target_value)[index] = value;
                }
            }
        }
    }

    /// After a full collection, the heap must hold the reachable objects and no others.
    fn compare(&mut self, collected: bool) {
        let Program { mutator, objects, .. } = self;
        mutator.heap.verify(&mut mutator.roots);
        let heap = &mutator.heap;
        let mut pending: Vec<_> = mutator.roots.iter().copied().zip(self.roots.iter().copied()).collect();
        pending.extend(self.handles.iter().map(|(handle, value)| (heap.get(handle).unwrap(), *value)));
        let (mut places, mut size) = (HashMap::new(), 0);
        while let Some((real, value)) = pending.pop() {
            let Value::Object(number) = value else {
                assert_eq!(Value::Immediate(real), value);
                continue;
            };
            if let Some(known) = places.insert(number, real) {
                assert_eq!(known, real, "object {number} was duplicated");
                continue;
            }
            size += match &objects[number] {
                Object::Pair(slots) => {
                    assert_eq!(mutator.load(real, NUMBER).0, number as u32);
                    pending.extend(
                        [FIRST, SECOND].map(|offset| mutator.load(real, offset)).into_iter().zip(*slots),
                    );
                    PAIR_SIZE
                }
                &Object::Bytes(length) => {
                    assert_eq!(heap.length(real), length);
                    assert!(heap.bytes(real, ARRAY_ELEMENTS, length) == vec![number as u8; length as usize]);
                    (ARRAY_ELEMENTS + length).next_multiple_of(8)
                }
                Object::References(slots) => {
                    assert_eq!(heap.length(real) as usize, slots.len());
                    pending.extend(
                        (0..).zip(slots).map(|(index, &slot)| (mutator.load(real, element(index)), slot)),
                    );
                    element(heap.length(real)).next_multiple_of(8)
                }
                Object::Host => {
                    assert_eq!(heap.host_data(real).unwrap().downcast_ref(), Some(&number));
                    8
                }
            };
        }
        for (weak, number) in &self.weak {
            if collected || places.contains_key(number) {
                assert_eq!(heap.upgrade(weak), places.get(number).copied());
            }
        }
        assert!(if collected { heap.used() == size } else { heap.used() >= size });
    }
}

fn run(seed: u64, config: Config, rounds: u32, steps: u32, large_one_in: u32) -> seaglass_heap::Statistics {
    let mut mutator = Mutator::new(config);
    mutator.roots = vec![Ref::NULL; ROOTS];
    let mut program = Program {
        mutator,
        random: seed,
        objects: vec![],
        roots: vec![NULL; ROOTS],
        handles: vec![],
        weak: vec![],
    };
    for round in 1..=rounds {
        (0..steps).for_each(|_| program.step(large_one_in));
        program.compare(false);
        if round % 4 == 0 {
            program.mutator.collect();
            program.compare(true);
        } else {
            program.mutator.collect_young();
        }
    }
    program.mutator.heap.statistics()
}

#[test]
fn random_programs_agree_with_the_model() {
    for seed in 0..4 {
        assert!(run(seed, Config::default(), 24, 1500, 1).scanned_cards > 0);
    }
}

#[test]
fn random_programs_with_large_arrays_agree_in_a_tight_heap() {
    let statistics = run(4, Config { max_size: 6 << 20, stress: false }, 8, 4000, 300);
    assert!(statistics.full_collections > 2, "only the explicit collections were full: {statistics:?}");
}

#[test]
fn random_programs_agree_under_stress() {
    let statistics = run(5, Config { stress: true, ..Config::default() }, 8, 150, 1);
    assert!(statistics.minor_collections > 100 && statistics.full_collections > 20, "{statistics:?}");
}
