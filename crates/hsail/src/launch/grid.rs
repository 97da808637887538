//! The shape of a launch, and what a kernel's directives require of it.

use super::Error;
use crate::decode::{Control, Function};
use seaglass_opt::kernel::MOST_GROUP_EXTENT;

const MOST_GROUP_ITEMS: u64 = 4096;
/// So that counting work-groups past their end cannot overflow.
const MOST_GROUPS: u128 = 1 << 48;

/// Sizes are in work-items, and 1 along a dimension that the grid has not.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub(super) dimensions: u32,
    pub(super) size: [u32; 3],
    pub(crate) group_size: [u32; 3],
}

fn volume(size: [u32; 3]) -> u128 {
    size.into_iter().map(u128::from).product()
}

impl Grid {
    pub fn new(size: &[u32], group_size: &[u32]) -> Result<Self, Error> {
        let padded = |what: &str, extents: &[u32]| match extents.len() {
            _ if extents.contains(&0) => Err(Error::refused(format!("{what} cannot have a size of 0"))),
            1..=3 => Ok(std::array::from_fn(|axis| extents.get(axis).copied().unwrap_or(1))),
            count => Err(Error::refused(format!("{what} has one to three dimensions, not {count}"))),
        };
        let grid = Self {
            dimensions: size.len() as u32,
            size: padded("a grid", size)?,
            group_size: padded("a work-group", group_size)?,
        };
        let problem = if grid.group_size[size.len()..].iter().any(|&extent| extent > 1) {
            format!("the work-group has {} dimensions, but the grid has {}", group_size.len(), size.len())
        } else if group_size.iter().any(|&extent| extent > MOST_GROUP_EXTENT)
            || grid.group_items() > MOST_GROUP_ITEMS
        {
            format!(
                "a work-group has at most {MOST_GROUP_EXTENT} work-items along a dimension, and \
                 {MOST_GROUP_ITEMS} in all"
            )
        } else if volume(grid.group_count()) > MOST_GROUPS {
            format!("a grid has at most {MOST_GROUPS} work-groups")
        } else {
            return Ok(grid);
        };
        Err(Error::Refused(problem))
    }

    pub(super) fn group_items(&self) -> u64 {
        volume(self.group_size) as u64
    }

    pub(super) fn group_count(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.size[axis].div_ceil(self.group_size[axis]))
    }

    /// How many work-groups there are along each dimension, without one that the grid's edge cuts.
    pub(super) fn whole_group_count(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.size[axis] / self.group_size[axis])
    }

    pub(super) fn groups(&self) -> u64 {
        volume(self.group_count()) as u64
    }

    pub(super) fn has_partial_groups(&self) -> bool {
        self.group_count() != self.whole_group_count()
    }

    /// Checks the kernel's control directives, for a launch that adds `dynamic_bytes` of group memory.
    pub(super) fn check(&self, kernel: &Function, dynamic_bytes: u32) -> Result<(), Error> {
        for (control, numbers) in &kernel.controls {
            let is = |sizes: &[u32]| sizes.iter().map(|&size| u64::from(size)).eq(numbers.iter().copied());
            let allows = |amount: u128| numbers.iter().all(|&most| amount <= most.into());
            let holds = match control {
                Control::RequiredDimensions => is(&[self.dimensions]),
                Control::RequiredGridSize => is(&self.size),
                Control::RequiredWorkGroupSize => is(&self.group_size),
                Control::RequireNoPartialWorkGroups => !self.has_partial_groups(),
                Control::MaxFlatGridSize => allows(volume(self.size)),
                Control::MaxFlatWorkGroupSize => allows(volume(self.group_size)),
                Control::MaxDynamicGroupSize => allows(dynamic_bytes.into()),
                _ => true,
            };
            if !holds {
                let numbers = numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
                let directive = format!("{} {numbers}", control.name());
                let (name, directive) = (&kernel.name, directive.trim_end());
                return Err(Error::refused(format!(
                    "the launch breaks the directive `{directive}` of {name}"
                )));
            }
        }
        Ok(())
    }
}
