//! A heap that threads share.

use seaglass_heap::{Buffer, Config, Layout, Mutator, Ref, Shape, SharedHeap};
use std::sync::atomic::Ordering::Relaxed;

const NEXT: u32 = 4;
const NUMBER: u32 = 8;

fn build_lists(config: Config, rounds: u32) {
    let heap = SharedHeap::new(config).unwrap();
    let shape = Shape::Struct { size: 12, references: &[NEXT], tagged: &[] };
    let link = heap.define(&Layout { shape, parent: None, label: 0 }, 0).unwrap();
    let work = || {
        let buffer = Buffer::default();
        // SAFETY: the buffer is dropped last.
        let mutator = unsafe { Mutator::attach(&heap, &buffer) };
        for _ in 0..rounds {
            let mut roots = vec![Ref::NULL];
            for number in 0..100 {
                let head = mutator.allocate(link, &mut roots).unwrap();
                heap.word(head, NEXT).store(roots[0].0, Relaxed);
                heap.word(head, NUMBER).store(number, Relaxed);
                roots[0] = head;
            }
            mutator.blocking(&mut roots, std::thread::yield_now);
            for number in (0..100).rev() {
                mutator.safepoint(&mut roots);
                assert_eq!(heap.word(roots[0], NUMBER).load(Relaxed), number);
                roots[0] = Ref(heap.word(roots[0], NEXT).load(Relaxed));
            }
        }
        assert!(mutator.with_heap(&mut Vec::new(), |heap, _| heap.statistics().minor_collections) > 0);
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
}

#[test]
fn threads_keep_their_objects_through_each_others_collections() {
    build_lists(Config::default(), 500);
    build_lists(Config { stress: true, ..Config::default() }, 3);
}
