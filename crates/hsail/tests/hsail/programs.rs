//! Runs the kernels that test memory, control flow and work-groups.

use crate::{devices, module};
use seaglass_hsail::launch::{Error, Grid};
use seaglass_ir::Trap;

/// A kernel must store these words through its one argument.
#[track_caller]
fn check(file: &str, name: &str, size: &[u32], group_size: &[u32], expected: &[u32]) {
    let grid = Grid::new(size, group_size).unwrap();
    for outcome in devices::launch(module(file), name, grid, &vec![0; 4 * expected.len()], &[]) {
        let words: Vec<u32> =
            outcome.unwrap().as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        assert_eq!(words, expected);
    }
}

/// As `check`, for each work-item's share of the words in turn.
#[track_caller]
fn check_each<const N: usize>(
    file: &str,
    name: &str,
    size: u32,
    group_size: u32,
    expected: impl Fn(u32) -> [u32; N],
) {
    check(file, name, &[size], &[group_size], &(0..size).flat_map(expected).collect::<Vec<_>>());
}

#[test]
fn variables_have_their_initializers() {
    let record = [7, 0x1122_3344, 0, 0x3ff0_0000];
    let expected = [&[-2i32 as u32, 0xfc, 0xffff_fc03, 7], &record[..], &[42, 0x3c00_3412, 9]].concat();
    check("memory", "variables", &[1], &[1], &expected);
}

#[test]
fn each_work_item_has_its_own_private_and_spill_variables() {
    check_each("memory", "locals", 20, 16, |n| [n.wrapping_sub(16), 10 + n % 4, n << 8, 5, 2, n, n, 4]);
}

#[test]
fn flat_addresses_reach_three_segments() {
    let expected = [[1, 0, 0, 70, 70], [0, 1, 0, 71, 71], [0, 0, 1, 72, 72], [1, 1, 1, 0, u32::MAX]];
    check("memory", "flat", &[4], &[4], expected.as_flattened());
}

#[test]
fn atomics_give_the_old_value() {
    let expected = [5, 8, -2, -2, 7, 7, 0, 12, 4, 5, 6, 6, 30, 1, -1];
    check("memory", "atomics", &[1], &[1], &expected.map(i32::cast_unsigned));
}

#[test]
fn atomics_lose_no_update() {
    check("memory", "contention", &[4321], &[64], &[1 << 31, 2160, 4320, 21]);
}

#[test]
fn the_small_model_and_the_default_rounding() {
    check("small", "small", &[1], &[1], &[0x3eaa_aaaa, 0x3eaa_aaab, 77]);
}

#[test]
fn a_loop_may_have_two_entries() {
    let next = |&n: &u32| (n != 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    check_each("control", "irreducible", 40, 16, |n| {
        [std::iter::successors(Some(n + 1), next).count() as u32 - 1]
    });
}

#[test]
fn nested_loops() {
    check_each("control", "nested", 40, 16, |n| [(0..n).sum()]);
}

#[test]
fn recursive_calls_have_their_own_allocations() {
    check("control", "recursion", &[12], &[8], &[0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]);
}

#[test]
fn switch_calls_and_indirect_calls() {
    check_each("control", "dispatched", 20, 16, |n| [if n % 2 == 0 { 2 * n * n } else { 4 * n * n }]);
}

#[test]
fn arrays_as_arguments() {
    check_each("control", "arrays", 20, 16, |n| [if n % 2 == 0 { 100 + n } else { 207 }]);
}

#[test]
fn traps() {
    let traps = [
        ("huge_allocation", Trap::StackOverflow),
        ("bad_handle", Trap::SignatureMismatch),
        ("breakpoint", Trap::Unreachable),
    ];
    for (name, trap) in traps {
        for outcome in devices::launch(module("control"), name, Grid::new(&[8], &[8]).unwrap(), &[0; 4], &[])
        {
            assert!(
                matches!(&outcome, Err(Error::Fault(fault)) if fault.trap == trap),
                "{name}: {outcome:?}"
            );
        }
    }
}

#[test]
fn dispatch_queries_with_partial_work_groups() {
    let expected = (0..5 * 3 * 3).flat_map(|flat| {
        let (x, y, z) = (flat % 5, flat / 5 % 3, flat / 15);
        let (width, height) = (if x < 4 { 4 } else { 1 }, if y < 2 { 2 } else { 1 });
        let in_group = |width, height| x % 4 + width * (y % 2 + height * (z % 2));
        [x, z, y % 2, x / 4, in_group(4, 2), in_group(width, height), width, 4, 3, 2, 3, flat]
    });
    check("groups", "queries", &[5, 3, 3], &[4, 2, 2], &expected.collect::<Vec<_>>());
}

#[test]
fn cross_lane_instructions() {
    check_each("groups", "lanes", 128, 64, |n| [0, 1, 0, 1, 0, n, 5, n % 64]);
}

#[test]
fn a_barrier_in_a_partial_work_group() {
    check_each("groups", "reverse", 75, 64, |n| [if n < 64 { 63 - n } else { 64 + 74 - n }]);
}

#[test]
fn fine_grained_barriers_pair_producers_with_consumers() {
    check_each("groups", "handover", 128, 64, |n| [if n % 64 < 32 { 6 * (n % 64 + 32) } else { 0 }]);
}

#[test]
fn a_lock_is_handed_from_lane_to_lane() {
    check("groups", "lock", &[100], &[32], &[0, 4950]);
}
