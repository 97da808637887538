//! Runs the files in `cases`, for a front end in which classes 1 and 2 are subclasses of class 0.

use super::{CardTable, HeapDescription};
use crate::{Callees, Optimizer, PASSES};
use seaglass_ir::testing::filetest;
use seaglass_ir::{Builder, FunctionId, Graph};

struct Animals;

impl Callees for Animals {
    fn size(&self, _: FunctionId) -> Option<usize> {
        None
    }

    fn translate(&mut self, _: FunctionId, _: crate::Inlining, _: &mut Builder, _: &mut Graph) -> bool {
        false
    }

    fn heap(&self) -> Option<HeapDescription> {
        Some(HeapDescription {
            shared_buffer: None,
            buffer_top: -8,
            buffer_limit: -4,
            card_tables: [CardTable { offset: -2000, shift: 9 }, CardTable { offset: -1000, shift: 18 }],
            dirty: 1,
            null_guard: 4096,
            classless_object: 4096,
            object_alignment: 8,
            header: 0,
            array_length: 4,
            array_elements: 8,
            depth: 20,
            display: 24,
            min_display: 10,
            allocate: 64,
            allocate_array: 72,
            throwers: None,
        })
    }

    fn parent_class(&self, class: u32) -> Option<u32> {
        matches!(class, 1 | 2).then_some(0)
    }
}

#[test]
fn cases_give_the_expected_graphs() {
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/src/heap/cases"), |case| {
        let pass =
            PASSES.iter().find(|pass| Some(pass.name) == case.directive("passes")).ok_or("no such pass")?;
        let mut graph = case.graphs()?.remove(0);
        Optimizer::default().run([pass], &mut graph, &mut Animals, None);
        filetest::output(&graph)
    });
}
