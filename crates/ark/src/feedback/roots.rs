//! The pinned cells through which hot code reaches its constants, and by which it keeps them alive.

use crate::Machine;
use crate::layout::{Tagged, cell};
use crate::space::Space;
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_heap::Ref;

#[derive(Default)]
pub struct Roots {
    all: Vec<Ref>,
    /// By where their constants were when the present translation began.
    by_address: FxHashMap<Ref, Ref>,
    /// Those that need no root, as they never move.
    pinned: FxHashSet<Ref>,
}

impl Roots {
    /// Finds the constants again, as they may have moved.
    pub fn survey(&mut self, space: &Space) {
        self.by_address.clear();
        self.by_address
            .extend(self.all.iter().map(|&root| (space.tagged(root, cell::VALUE).reference(), root)));
    }

    /// Keeps a pinned cell alive.
    pub fn keep(vm: &mut Machine, pinned: Ref) {
        if vm.feedback.roots.pinned.insert(pinned) {
            vm.keep(Tagged::cell(pinned));
        }
    }

    /// The root of a constant. Nothing may have been collected since [`Self::survey`].
    pub fn of(vm: &mut Machine, constant: Ref) -> Ref {
        if let Some(&root) = vm.feedback.roots.by_address.get(&constant) {
            return root;
        }
        let root = vm.space.allocate_pinned(vm.space.descriptors.cell);
        vm.space.set_tagged(root, cell::VALUE, Tagged::cell(constant));
        vm.keep(Tagged::cell(root));
        vm.feedback.roots.all.push(root);
        vm.feedback.roots.by_address.insert(constant, root);
        root
    }
}
