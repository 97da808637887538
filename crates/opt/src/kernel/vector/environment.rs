//! What holds at one point of the vector code, and how that merges where its paths meet.

use super::registers::Parts;
use crate::kernel::shape::Stop;
use seaglass_ir::{Block, Builder, Type, Value};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Key {
    /// The lanes that wait at a stop. These come first, and the earliest stop is the very first.
    Waiting(Stop),
    /// What the lanes that wait at a stop pass to this parameter.
    Argument(Stop, Value),
    /// A value that other blocks read.
    Value(Value),
    /// What a value was when each lane left the loop with this header.
    Kept(Value, Block),
}

#[derive(Clone, Default)]
pub(super) struct Environment {
    pub parts: BTreeMap<Key, Parts>,
    /// The stops at which some lane is sure to wait.
    pub certain: Vec<Stop>,
}

/// A path that is put aside: the block where it goes on, and what holds there.
pub(super) type Path = (Block, Environment);

impl Environment {
    /// The earliest stop at which lanes may wait.
    pub fn next_stop(&self) -> Option<Stop> {
        match self.parts.first_key_value() {
            Some((&Key::Waiting(stop), _)) => Some(stop),
            _ => None,
        }
    }

    /// Goes on where the paths meet. What one of them lacks is zero there: no lane waits, or none cares.
    pub fn merge(b: &mut Builder, mut paths: Vec<Path>) -> Self {
        if paths.len() == 1 {
            let (block, only) = paths.remove(0);
            b.bind(block);
            return only;
        }
        let mut merged = Self { certain: paths[0].1.certain.clone(), ..Self::default() };
        for (_, each) in &paths {
            merged.parts.extend(each.parts.iter().map(|(&key, parts)| (key, parts.clone())));
            merged.certain.retain(|stop| each.certain.contains(stop));
        }
        let mut differing: Vec<(&Key, &mut Parts)> = merged.parts.iter_mut().collect();
        differing.retain(|(key, parts)| paths.iter().any(|(_, each)| each.parts.get(key) != Some(parts)));
        let types: Vec<Type> =
            differing.iter().flat_map(|(_, parts)| parts.iter().map(|&part| b.ty(part))).collect();
        let meeting = b.new_block(&types);
        for (block, each) in &paths {
            b.bind(*block);
            let mut args = Vec::new();
            for (key, like) in &differing {
                match each.parts.get(key) {
                    Some(parts) => args.extend(parts),
                    None => args.extend(like.iter().map(|&part| b.zero(b.ty(part)))),
                }
            }
            b.jump(meeting, &args);
        }
        let parts = differing.iter_mut().flat_map(|(_, parts)| parts.iter_mut());
        parts.zip(b.bind(meeting)).for_each(|(part, param)| *part = param);
        merged
    }
}
