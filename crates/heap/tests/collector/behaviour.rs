//! One promise of the collector in each test.

use crate::mutator::*;
use seaglass_heap::layout::{self, ARRAY_ELEMENTS};
use seaglass_heap::{Config, Element, Error, Heap, Layout, Ref, Shape};
use std::sync::Arc;

fn mutator_with_a_root(config: Config) -> Mutator {
    let mut mutator = Mutator::new(config);
    mutator.roots.push(Ref::NULL);
    mutator
}

#[test]
fn a_long_list_needs_no_recursion() {
    let mut mutator = mutator_with_a_root(Config::default());
    (0..200_000).for_each(|number| mutator.push(0, number).unwrap());
    mutator.collect();
    let mut pair = mutator.roots[0];
    for number in (0..200_000).rev() {
        assert_eq!(mutator.load(pair, NUMBER).0, number);
        pair = mutator.load(pair, FIRST);
    }
    assert!(pair.is_null());
}

#[test]
fn a_minor_collection_scans_only_the_card_of_a_stored_element() {
    let mut mutator = mutator_with_a_root(Config::default());
    mutator.roots[0] = mutator.new_array(mutator.references, 500_000).unwrap();
    mutator.collect_young();
    let before = mutator.heap.statistics();
    let pair = mutator.new_pair(7).unwrap();
    mutator.store(mutator.roots[0], element(400_000), pair);
    // The card stays dirty while the pair is a survivor, and is clean once the pair is old.
    (0..4).for_each(|_| mutator.collect_young());
    let after = mutator.heap.statistics();
    assert_eq!(after.scanned_cards - before.scanned_cards, 2);
    assert_eq!(after.copied_bytes - before.copied_bytes, 2 * u64::from(PAIR_SIZE));
    assert_eq!(mutator.load(mutator.load(mutator.roots[0], element(400_000)), NUMBER).0, 7);
}

#[test]
fn exhaustion_is_an_error_after_which_the_heap_works() {
    const LIMIT: u32 = 1 << 20;
    let mut mutator = mutator_with_a_root(Config { max_size: LIMIT.into(), stress: false });
    let (count, error) = (0..).find_map(|count| Some((count, mutator.push(0, count).err()?))).unwrap();
    assert!(error.to_string().contains("no room"), "{error}");
    assert!((LIMIT / 100 * 98..=LIMIT).contains(&(count * PAIR_SIZE)), "{count} pairs fitted");
    assert!(mutator.heap.statistics().full_collections < 20);
    mutator.heap.verify(&mut mutator.roots);

    mutator.roots[0] = Ref::NULL;
    mutator.new_array(mutator.bytes, LIMIT - ARRAY_ELEMENTS).unwrap();
    mutator.push(0, 0).unwrap();
}

#[test]
fn a_heap_with_no_room_refuses_everything() {
    let mut mutator = Mutator::new(Config { max_size: 0, stress: false });
    assert!(matches!(mutator.new_pair(0), Err(Error::OutOfMemory { requested: 16, limit: 0 })));
}

#[test]
fn array_sizes_do_not_wrap() {
    let mut mutator = Mutator::new(Config::default());
    let shape = Shape::Array { start: ARRAY_ELEMENTS, element: Element::Plain(16) };
    let vectors = mutator.heap.define(&Layout { shape, parent: None, label: 0 }).unwrap();
    for (descriptor, length) in [
        (vectors, 1 << 28),
        (vectors, u32::MAX),
        (mutator.references, 1 << 30),
        (mutator.bytes, u32::MAX - 7),
    ] {
        assert!(matches!(mutator.new_array(descriptor, length), Err(Error::OutOfMemory { .. })), "{length}");
    }
}

#[test]
fn an_array_can_fill_the_whole_heap() {
    let mut mutator = mutator_with_a_root(Config::default());
    let length = layout::MAX_HEAP_SIZE - ARRAY_ELEMENTS;
    mutator.roots[0] = mutator.new_array(mutator.bytes, length).unwrap();
    assert_eq!(mutator.heap.bytes(mutator.roots[0], ARRAY_ELEMENTS + length - 1, 1), [0]);
    assert_eq!(mutator.heap.used(), layout::MAX_HEAP_SIZE);
}

/// The resident bytes of the mappings above a heap's null guard.
fn resident_size(heap: &Heap) -> usize {
    let objects = heap.base().addr() + layout::NULL_GUARD as usize..heap.base().addr() + (1 << 31);
    let (mut inside, mut total) = (false, 0);
    for line in std::fs::read_to_string("/proc/self/smaps").unwrap().lines() {
        if let Some(start) = line.split_once('-').and_then(|(start, _)| usize::from_str_radix(start, 16).ok())
        {
            inside = objects.contains(&start);
        } else if let Some(size) = line.strip_prefix("Rss:").filter(|_| inside) {
            total += size.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10;
        }
    }
    total
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "an emulator shows its own mappings")]
fn memory_is_given_back_when_live_data_shrinks() {
    let mut mutator = Mutator::new(Config::default());
    for _ in 0..80 {
        let array = mutator.new_array(mutator.bytes, 1 << 20).unwrap();
        mutator.heap.bytes_mut(array, ARRAY_ELEMENTS, 1 << 20).fill(1);
        mutator.roots.push(array);
    }
    assert!(resident_size(&mutator.heap) >= 80 << 20);
    mutator.roots.clear();
    let collections = mutator.heap.statistics().full_collections;
    while mutator.heap.statistics().full_collections == collections {
        mutator.new_array(mutator.bytes, 1 << 20).unwrap();
    }
    assert!(resident_size(&mutator.heap) < 24 << 20);
    mutator.collect();
    assert!(resident_size(&mutator.heap) < 4 << 20);
}

#[test]
fn host_data_is_dropped_after_its_owner_dies() {
    let mut mutator = Mutator::new(Config::default());
    let witness = Arc::new(());
    let owner = |mutator: &mut Mutator| {
        mutator.heap.allocate_host(Box::new(witness.clone()), &mut mutator.roots).unwrap()
    };
    let kept = owner(&mut mutator);
    let handle = mutator.heap.root(kept);
    owner(&mut mutator);
    mutator.collect_young();
    assert_eq!(Arc::strong_count(&witness), 2);
    mutator.collect();
    assert_eq!(Arc::strong_count(&witness), 2);
    drop(handle);
    mutator.collect();
    assert_eq!(Arc::strong_count(&witness), 1);

    (0..20_000).for_each(|_| _ = owner(&mut mutator));
    assert!(Arc::strong_count(&witness) < 5_000, "dead owners pile up although they are small");
    drop(mutator);
    assert_eq!(Arc::strong_count(&witness), 1);
}

#[test]
fn a_handle_means_nothing_to_another_heap() {
    let [mut first, mut second] = [(); 2].map(|()| Heap::new(Config::default()).unwrap());
    let handles = [first.root(Ref::from_i31(1)), second.root(Ref::from_i31(2))];
    assert_eq!([first.get(&handles[0]), first.get(&handles[1])], [Some(Ref::from_i31(1)), None]);
}

#[test]
fn descendants_are_instances_at_any_depth() {
    let mut heap = Heap::new(Config::default()).unwrap();
    let shape = Shape::Struct { size: 4, references: &[], tagged: &[] };
    let mut chain = Vec::new();
    for label in 0..70 {
        chain.push(heap.define(&Layout { shape, parent: chain.last().copied(), label }).unwrap());
    }
    assert_eq!(chain[0], layout::early_descriptor(0));
    for (depth, &descriptor) in chain.iter().enumerate() {
        let object = heap.allocate(descriptor, &mut Vec::new()).unwrap();
        assert_eq!(heap.label(heap.descriptor(object)), depth as u32);
        for (other_depth, &other) in chain.iter().enumerate() {
            assert_eq!(heap.is_instance(object, other), other_depth <= depth);
        }
    }
}

#[test]
fn stress_collects_at_every_allocation_until_the_heap_grows() {
    let mut mutator = mutator_with_a_root(Config { stress: true, ..Config::default() });
    (0..100).for_each(|number| mutator.push(0, number).unwrap());
    assert!(mutator.heap.statistics().minor_collections >= 100);
    mutator.roots[0] = mutator.new_array(mutator.bytes, 1 << 20).unwrap();
    let before = mutator.heap.statistics().minor_collections;
    (0..1000).for_each(|number| _ = mutator.new_pair(number).unwrap());
    assert!(mutator.heap.statistics().minor_collections - before <= 2);
}

#[test]
#[should_panic(expected = "without a barrier")]
fn verification_finds_a_missing_barrier() {
    let mut mutator = mutator_with_a_root(Config::default());
    mutator.push(0, 0).unwrap();
    mutator.collect();
    let young = mutator.new_pair(1).unwrap();
    mutator.initialize(mutator.roots[0], SECOND, young);
    mutator.heap.verify(&mut mutator.roots);
}

#[test]
#[should_panic(expected = "which is no object")]
fn verification_finds_a_reference_that_was_not_a_root() {
    let mut mutator = Mutator::new(Config::default());
    let stale = mutator.new_pair(1).unwrap();
    mutator.collect();
    mutator.heap.verify(&mut vec![stale]);
}

#[test]
fn an_array_loses_its_first_elements_in_place() {
    for length in [40, 1000, 100_000] {
        let mut mutator = mutator_with_a_root(Config::default());
        let shape = Shape::Array { start: ARRAY_ELEMENTS, element: Element::Tagged };
        let values = mutator.heap.define(&Layout { shape, parent: None, label: 0 }).unwrap();
        mutator.roots[0] = mutator.new_array(values, length).unwrap();
        let step = length / 20;
        for left in (1..20).rev().map(|steps| steps * step) {
            let pair = mutator.new_pair(left).unwrap();
            mutator.store(mutator.roots[0], ARRAY_ELEMENTS + 8 * (left + step - 1), pair);
            (0..step).for_each(|_| mutator.roots[0] = mutator.heap.drop_first(mutator.roots[0], 1));
            mutator.heap.verify(&mut mutator.roots);
            if left == length / 2 {
                mutator.collect()
            } else {
                mutator.collect_young()
            }
            let (array, last) = (mutator.roots[0], ARRAY_ELEMENTS + 8 * (left - 1));
            assert_eq!(mutator.heap.length(array), left);
            assert_eq!(mutator.load(mutator.load(array, last), NUMBER).0, left);
        }
    }
}
