//! The full collection: marks the old space, then slides its live objects together in one pass.
//!
//! Sliding needs no free space, so it cannot fail. It keeps objects in order, and with that their locality.
//! Long-lived objects settle in a prefix with no gaps, which does not move again.

use crate::descriptor::Descriptor;
use crate::host::HostTables;
use crate::layout::OLD;
use crate::mark::Marks;
use crate::old::OldSpace;
use crate::pinned::{self, PinnedSpace};
use crate::region::Region;
use crate::slots::Slots;
use crate::{Ref, Roots};

/// Each object's size leads to the next header, which is too irregular for the processor to foresee.
const READ_AHEAD: u32 = 2048;

/// The nursery must be empty, and so every card clean.
pub(crate) fn compact(
    region: &mut Region,
    old: &mut OldSpace,
    pinned: &mut PinnedSpace,
    host: &mut HostTables,
    roots: &mut dyn Roots,
) {
    let top = old.top();
    let mut marks = Marks::new(top, pinned.extent().end);
    roots.visit(&mut |root| marks.reach(*root));
    host.live_handles().for_each(|object| marks.reach(object));
    marks.finish(region);
    roots.forget_dead(&|reference| marks.is_live(reference));
    pinned.sweep(region, |cell| marks.is_live(Ref(cell)));

    let settled = marks.next_dead(OLD);
    let forward =
        |reference: Ref| reference.is_within(settled, top).then(|| Ref(marks.destination(reference.0)));
    host.sweep(|object| marks.is_live(object).then(|| forward(object).unwrap_or(object)));
    if settled == top {
        return;
    }
    roots.visit(&mut |root| *root = forward(*root).unwrap_or(*root));

    // Updates an object's references, and returns its size.
    let update = |region: &mut Region, object: u32| {
        region.prefetch(object.wrapping_add(READ_AHEAD));
        let size = Descriptor::of(region, object).size_of(region, object);
        Slots::of(region, object).visit(region, |region, slot, target| {
            if let Some(moved) = forward(target) {
                region.store(slot, moved.0);
            }
        });
        size
    };
    for cell in pinned::cells(pinned.extent()).filter(|&cell| marks.is_live(Ref(cell))) {
        update(region, cell);
    }
    let mut object = OLD;
    while object < settled {
        object += update(region, object);
    }
    old.truncate(settled);
    while object < top {
        let start = marks.next_live(object);
        let (end, destination) = (marks.next_dead(start), old.top());
        object = start;
        while object < end {
            let size = update(region, object);
            old.allocate(size);
            object += size;
        }
        region.copy(destination, start, end - start);
    }
}
