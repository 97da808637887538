//! Tagged values, pinned objects, ephemerons, and allocation that defers its collection.

use seaglass_heap::{Config, Descriptor, Element, Heap, Layout, Ref, Roots, Shape};

const REFERENCE: u32 = 4;
const TAGGED: u32 = 8;

struct Fixture {
    heap: Heap,
    cell: Descriptor,
    ephemeron: Descriptor,
}

impl Fixture {
    fn new(config: Config) -> Fixture {
        let mut heap = Heap::new(config).unwrap();
        let (size, references, tagged) = (16, &[REFERENCE][..], &[TAGGED][..]);
        let [cell, ephemeron] =
            [Shape::Struct { size, references, tagged }, Shape::Ephemeron { size, references, tagged }]
                .map(|shape| heap.define(&Layout { shape, parent: None, label: 0 }).unwrap());
        Fixture { heap, cell, ephemeron }
    }

    fn make(&mut self, descriptor: Descriptor, reference: Ref, tagged: u64) -> Ref {
        let object = self.heap.allocate_now(descriptor, 0).unwrap();
        self.heap.bytes_mut(object, REFERENCE, 4).copy_from_slice(&reference.0.to_le_bytes());
        self.set(object, TAGGED, tagged);
        object
    }

    fn number(&mut self, number: u64) -> Ref {
        self.make(self.cell, Ref::NULL, 1 << 32 | number)
    }

    fn set(&mut self, object: Ref, offset: u32, tagged: u64) {
        self.heap.bytes_mut(object, offset, 8).copy_from_slice(&tagged.to_le_bytes());
    }

    fn get(&self, object: Ref, offset: u32) -> u64 {
        u64::from_le_bytes(self.heap.bytes(object, offset, 8).try_into().unwrap())
    }

    /// The number in the cell that a tagged field refers to.
    fn number_at(&self, object: Ref, offset: u32) -> u32 {
        self.get(Ref(self.get(object, offset).try_into().unwrap()), TAGGED) as u32
    }
}

fn stressed() -> Fixture {
    Fixture::new(Config { stress: true, ..Config::default() })
}

#[test]
fn a_tagged_value_is_traced_only_if_its_upper_half_is_zero() {
    let mut f = stressed();
    let shape = Shape::Array { start: 16, element: Element::Tagged };
    let descriptor = f.heap.define(&Layout { shape, parent: None, label: 0 }).unwrap();
    let mut roots = vec![f.heap.allocate_now(descriptor, 200).unwrap()];
    let mut lookalikes = Vec::new();
    for index in 0..100 {
        let cell = f.number(index.into());
        lookalikes.push(7 << 32 | u64::from(cell.0));
        f.set(roots[0], 16 + 16 * index, cell.0.into());
        f.set(roots[0], 24 + 16 * index, lookalikes[index as usize]);
        f.heap.collect_due(&mut roots).unwrap();
    }
    f.heap.collect(&mut roots);
    for index in 0..100 {
        assert_eq!(f.number_at(roots[0], 16 + 16 * index), index);
        assert_eq!(f.get(roots[0], 24 + 16 * index), lookalikes[index as usize]);
    }
}

#[test]
fn pinned_objects_stay_keep_others_alive_and_are_reused_when_dead() {
    struct Watching(Vec<Ref>, Vec<Ref>);
    impl Roots for Watching {
        fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
            self.0.visit(visitor);
        }

        fn forget_dead(&mut self, is_live: &dyn Fn(Ref) -> bool) {
            self.1.retain(|&object| is_live(object));
        }
    }

    let mut f = stressed();
    let [kept, dead] = [(); 2].map(|()| f.heap.allocate_pinned(f.cell).unwrap());
    let mut roots = Watching(vec![f.make(f.cell, kept, 0)], vec![kept, dead]);
    for number in 0..12 {
        let cell = f.number(number);
        f.set(kept, TAGGED, cell.0.into());
        f.heap.collect_due(&mut roots).unwrap();
        assert_eq!(u64::from(f.number_at(kept, TAGGED)), number);
    }
    f.heap.collect(&mut roots);
    assert_eq!((roots.1, f.number_at(kept, TAGGED)), (vec![kept], 11));
    assert_eq!(f.heap.allocate_pinned(f.cell), Some(dead));
}

#[test]
fn an_ephemeron_keeps_its_value_as_long_as_its_key_lives() {
    let mut f = Fixture::new(Config::default());
    // Each value is the key of the ephemeron before it, so the chain is found against its order.
    let keys: Vec<Ref> = (0..=1000).map(|number| f.number(number)).collect();
    let mut roots: Vec<Ref> =
        keys.windows(2).map(|pair| f.make(f.ephemeron, pair[1], pair[0].0.into())).collect();
    roots.push(keys[500]);
    f.heap.collect(&mut roots);
    for (number, &ephemeron) in (0..1000).zip(&roots) {
        match number {
            ..500 => assert_eq!(f.number_at(ephemeron, TAGGED), number),
            _ => assert_eq!(f.heap.bytes(ephemeron, REFERENCE, 12), [0; 12]),
        }
    }
}

#[test]
fn deferred_allocation_overdraws_and_the_collection_decides() {
    let mut f = Fixture::new(Config { max_size: 1 << 20, stress: false });
    let mut roots = vec![Ref::NULL];
    for _ in 0..100_000 {
        roots[0] = f.make(f.cell, roots[0], 0);
    }
    assert!(f.heap.is_collection_due() && f.heap.statistics().minor_collections == 0);
    assert!(f.heap.collect_due(&mut roots).is_err());
    roots.clear();
    assert!(f.heap.collect_due(&mut roots).is_ok() && !f.heap.is_collection_due());
    assert_eq!(std::iter::from_fn(|| f.heap.allocate_now(f.cell, 0)).count(), (17 << 20) / 16);
}
