use super::*;
use crate::machine::Operation;
use crate::select;
use crate::x64::{Features, X64};
use seaglass_ir::testing::random::{Options, Program};

/// Allocates the functions of some random programs, and hands each to `inspect`.
fn for_each_allocation(retreat: Retreat, mut inspect: impl FnMut(&mut Allocator, Input, &Function<X64>)) {
    let (mut flow, mut frequencies, mut allocator) =
        (Flow::default(), Frequencies::default(), Allocator::default());
    let (mut scratch, mut function) = Default::default();
    for graph in (0..12).flat_map(|seed| Program::generate(seed, &Options::default()).graphs) {
        flow.compute(&graph);
        frequencies.compute(&graph, &flow);
        select::select(X64(Features::V3), &graph, &flow, &mut scratch, &mut function);
        let input = Input { graph: &graph, flow: &flow, frequencies: &frequencies };
        allocator.allocate_from(retreat, input, &mut function);
        assert_eq!(allocator.check(input, &function), Ok(()), "\n{graph}");
        inspect(&mut allocator, input, &function);
    }
}

#[test]
fn resident_values_are_allocated_correctly() {
    for (reach, references) in [(Some(3), false), (Some(0), false), (None, true)] {
        let mut residents = 0;
        for_each_allocation(Retreat { reach, references }, |allocator, _, function| {
            let values = (0..function.types.len() as u32).map(Virtual);
            residents += values.filter(|&value| allocator.liveness.kind(value) == Kind::Resident).count();
        });
        assert!(residents > 0);
    }
}

#[test]
fn the_checker_misses_no_lost_reload() {
    let mut faults = 0;
    for_each_allocation(Retreat::default(), |allocator, input, function| {
        // A load for an operand is always needed, whereas one on an edge may be for a value that dies unused.
        let edits = |index: usize| {
            span(&(allocator.allocation.first_edits[index]..allocator.allocation.first_edits[index + 1]))
        };
        let is_reload = |&at: &usize| {
            matches!(
                allocator.allocation.edits[at],
                Edit::Move { from: Location::Slot(_), to: Location::Register(_), .. }
            )
        };
        let instructions = (0..function.instructions.len())
            .filter(|&index| matches!(function.operation(index), Operation::Target(_)));
        let Some(at) = instructions.flat_map(edits).find(is_reload) else { return };
        if let Edit::Move { from, .. } = &mut allocator.allocation.edits[at] {
            *from = Location::Slot(allocator.allocation.slot_bytes);
        }
        assert!(allocator.check(input, function).is_err());
        faults += 1;
    });
    assert!(faults > 0);
}

#[test]
fn the_checker_finds_references_that_stack_maps_leave_out() {
    let mut faults = 0;
    for_each_allocation(Retreat::default(), |allocator, input, function| {
        allocator.allocation.stack_maps.clear();
        faults += usize::from(allocator.check(input, function).is_err());
    });
    assert!(faults > 0);
}
