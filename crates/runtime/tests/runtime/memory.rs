//! Reservations for linear memories, and the rights of mappings.

use crate::front_end::{Closures, Instance, QUICK, STRATEGIES};
use seaglass_ir::{Access, AliasClass, Trap, Type};
use seaglass_runtime::{MemoryImage, Reservation, page_size};
use std::sync::Arc;

fn contents(memory: &mut Reservation) -> &mut [u8] {
    // SAFETY: these bytes are accessible, and the reservation is borrowed.
    unsafe { std::slice::from_raw_parts_mut(memory.base(), memory.accessible()) }
}

#[test]
fn a_reused_reservation_is_zero_and_guarded_again() {
    let load = Access::new(AliasClass::VOLATILE, 0).with_trap(Trap::MemoryOutOfBounds);
    let reader = Instance::new(
        &Arc::new(Closures::default().with(move |_, b, at| b.load(Type::I64, load, at))),
        QUICK,
    );
    let can_read = |address: usize| reader.try_call(0, address as u64).is_ok();
    let mut bases = Vec::new();
    for len in [6 << 20, 1 << 20, 1 << 16] {
        let mut memory = Reservation::new(70 << 20).unwrap();
        let base = memory.base() as usize;
        assert!(!can_read(base));
        memory.grow_to(len).unwrap();
        assert_eq!(
            [base - 8, base, base + len - 8, base + len - 7].map(can_read),
            [false, true, true, false]
        );
        assert!(contents(&mut memory).iter().step_by(1000).all(|&byte| byte == 0));
        contents(&mut memory).fill(0xff);
        assert!(memory.grow_to(80 << 20).is_err());
        bases.push(base);
    }
    assert_eq!(bases, [bases[0]; 3]);
    assert!(Reservation::new(usize::MAX).is_err() && Reservation::new(usize::MAX / 2).is_err());
}

#[test]
fn memories_share_an_image_but_not_their_writes() {
    let start = 2 * page_size() - 2;
    let image = MemoryImage::new([(start, &b"abcd"[..]), (start + 1, b"B"), (usize::MAX, b"")]).unwrap();
    let instantiate = || Reservation::starting_with(50 << 20, 4 * page_size(), Some(&image)).unwrap();
    let (mut first, mut second) = (instantiate(), instantiate());
    first.grow_to(6 * page_size()).unwrap();
    contents(&mut first).fill(1);
    drop(first);
    for memory in [&mut second, &mut instantiate()] {
        assert_eq!(&contents(memory)[start..][..4], b"aBcd");
        assert_eq!(contents(memory).iter().filter(|&&byte| byte != 0).count(), 4);
        memory.grow_to(6 * page_size()).unwrap();
        assert!(contents(memory)[4 * page_size()..].iter().all(|&byte| byte == 0));
    }
    // One without the image gets nothing of it from a reservation that had it.
    let mut plain = Reservation::starting_with(50 << 20, 4 * page_size(), None).unwrap();
    assert!(contents(&mut plain).iter().all(|&byte| byte == 0));
}

#[test]
fn no_mapping_is_writable_and_executable() {
    let front_end = Arc::new(Closures::chain(2));
    let instances = STRATEGIES.map(|strategy| Instance::new(&front_end, strategy));
    assert!(instances.iter().all(|instance| instance.call(1, 1) == 3));
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    assert!(maps.contains(" r-xs "));
    assert_eq!(maps.lines().find(|line| line.split(' ').nth(1).unwrap().contains("wx")), None);
}
