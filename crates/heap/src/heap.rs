//! A heap: allocation, and the decision to collect.
//!
//! The old space, the survivors and the whole of eden together never exceed the bound. Every collection
//! therefore has room for all that it may copy, and running out of memory is decided only after one.

use crate::descriptor::DescriptorSpace;
use crate::host::HostTables;
use crate::layout::{ARRAY_LENGTH, HEADER, HOST, MAX_HEAP_SIZE, MAX_YOUNG_SIZE, NURSERY, STRUCT_FIELDS};
use crate::nursery::Nursery;
use crate::old::OldSpace;
use crate::pinned::PinnedSpace;
use crate::region::Region;
use crate::sizing::{self, Sizing};
use crate::{Descriptor, HostData, Layout, Ref, Roots, Shape, cards, compact, scavenge};
use std::ops::Range;

/// The field of a host object that holds the index of its data.
pub(crate) const HOST_INDEX: u32 = STRUCT_FIELDS;
/// Huge pages would make a small heap large, so they wait until it has allocated this much.
const HUGE_PAGES_AFTER: u64 = 4 << 20;
/// Stress mode makes every so many collections a full one. Objects need two minor ones to grow old.
const STRESS_FULL_PERIOD: u64 = 5;
/// What stress mode writes over evacuated objects.
const POISON: u8 = 0xf8;

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The most bytes that objects may take.
    pub max_size: u64,
    /// Collect as often as is practical, and verify the heap each time.
    pub stress: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config { max_size: MAX_HEAP_SIZE.into(), stress: false }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no room for {requested} more bytes in a heap that is limited to {limit}")]
    OutOfMemory { requested: u64, limit: u64 },
    #[error("the heap has no room for another type of object")]
    TooManyLayouts,
    #[error("cannot reserve 4 GiB of address space for a heap: {0}")]
    Reserve(std::io::Error),
}

/// What a heap has done since it was made.
#[derive(Clone, Copy, Default, Debug)]
pub struct Statistics {
    /// A full collection starts with a minor one, which counts too.
    pub minor_collections: u64,
    pub full_collections: u64,
    /// Bytes that minor collections copied, and dirty cards that they scanned.
    pub copied_bytes: u64,
    pub scanned_cards: u64,
}

pub struct Heap {
    pub(crate) region: Region,
    pub(crate) descriptors: DescriptorSpace,
    pub(crate) nursery: Nursery,
    pub(crate) old: OldSpace,
    pub(crate) pinned: PinnedSpace,
    pub(crate) host: HostTables,
    pub(crate) sizing: Sizing,
    /// In stress mode, how many allocations are left before a collection.
    pub(crate) stress: Option<u64>,
    /// An allocation that could not collect would have.
    pub(crate) is_due: bool,
    /// Bytes allocated before the last collection.
    allocated: u64,
    statistics: Statistics,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// The nursery, and the old space only if that is due.
    Young,
    Everything,
}

impl Heap {
    pub fn new(config: Config) -> Result<Heap, Error> {
        let mut region = Region::reserve().map_err(Error::Reserve)?;
        let sizing = Sizing::new(config.max_size);
        let mut heap = Heap {
            nursery: Nursery::new(&mut region, sizing.eden_size(0, 0)),
            descriptors: DescriptorSpace::new(&mut region),
            region,
            old: OldSpace::new(),
            pinned: PinnedSpace::new(),
            host: HostTables::default(),
            sizing,
            stress: config.stress.then_some(1),
            is_due: false,
            allocated: 0,
            statistics: Statistics::default(),
        };
        let shape = Shape::Struct { size: HOST_INDEX + 4, references: &[], tagged: &[] };
        let host = heap.define(&Layout { shape, parent: None, label: 0 })?;
        debug_assert_eq!(host, HOST);
        Ok(heap)
    }

    /// The address that references count from. It never changes.
    pub fn base(&self) -> *mut u8 {
        self.region.base()
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// The bytes that objects take, dead ones included.
    pub fn used(&self) -> u32 {
        self.old.used() + self.nursery.used(&self.region)
    }

    pub fn define(&mut self, layout: &Layout) -> Result<Descriptor, Error> {
        self.descriptors.define(&mut self.region, layout, 0)
    }

    /// A struct whose fields are zero.
    pub fn allocate(&mut self, descriptor: Descriptor, roots: &mut dyn Roots) -> Result<Ref, Error> {
        self.allocate_array(descriptor, 0, roots)
    }

    /// An array whose elements are zero.
    pub fn allocate_array(
        &mut self,
        descriptor: Descriptor,
        length: u32,
        roots: &mut dyn Roots,
    ) -> Result<Ref, Error> {
        let size = descriptor.size_for(&self.region, length);
        let object = match u32::try_from(size) {
            Ok(size) if size <= MAX_YOUNG_SIZE => self.allocate_young(size, roots)?.0,
            Ok(size) if size <= self.sizing.max_size() => self.allocate_large(descriptor, size, roots)?,
            _ => return Err(self.out_of_memory(size)),
        };
        self.region.store(object + HEADER, descriptor.0);
        self.region.store(object + ARRAY_LENGTH, length);
        Ok(Ref(object))
    }

    /// An object that owns `data`, which is dropped some time after the object dies, or with the heap.
    pub fn allocate_host(&mut self, data: HostData, roots: &mut dyn Roots) -> Result<Ref, Error> {
        if self.sizing.has_too_many_young_owners(self.host.owners.young_len()) {
            self.run_collection(Extent::Young, 0, roots);
        }
        let object = self.allocate(HOST, roots)?;
        let index = self.host.owners.insert(object, |_| data);
        self.region.store(object.0 + HOST_INDEX, index as u32);
        Ok(object)
    }

    /// The slow path of inline allocation: `size` zero bytes of eden, in which the caller lays out one object
    /// or several. The size is a multiple of the alignment, and at most [`MAX_YOUNG_SIZE`].
    #[inline]
    pub fn allocate_young(&mut self, size: u32, roots: &mut dyn Roots) -> Result<Ref, Error> {
        assert!(size <= MAX_YOUNG_SIZE, "{size} bytes are too many for the nursery");
        self.count_stress(roots);
        let refill = self.stress.is_none();
        if let Some(object) = self.nursery.allocate(&mut self.region, size, refill) {
            return Ok(Ref(object));
        }
        self.make_room(Extent::Young, size, roots)?;
        self.nursery
            .allocate(&mut self.region, size, refill)
            .map(Ref)
            .ok_or_else(|| self.out_of_memory(size.into()))
    }

    /// Zero bytes of eden for one of several threads: `size` at the least, and up to a chunk more.
    pub(crate) fn take_buffer(&mut self, size: u32, roots: &mut dyn Roots) -> Result<Range<u32>, Error> {
        let start = self.allocate_young(size, roots)?.0;
        Ok(start..self.nursery.take_rest_of_chunk(&mut self.region))
    }

    fn allocate_large(
        &mut self,
        descriptor: Descriptor,
        size: u32,
        roots: &mut dyn Roots,
    ) -> Result<u32, Error> {
        self.count_stress(roots);
        let committed = self.old.used() + self.nursery.survivors.len() as u32 + self.nursery.eden_size();
        if size > self.sizing.max_size().saturating_sub(committed)
            || size > self.sizing.old_limit().saturating_sub(self.old.used())
        {
            self.make_room(Extent::Everything, size, roots)?;
            let eden_size = self.sizing.eden_size(self.old.used() + size, 0);
            self.nursery.reset_eden(&mut self.region, eden_size);
            self.sizing.after_full(self.old.used() + size, self.host.owners.len());
        }
        Ok(self.allocate_old(descriptor, size))
    }

    pub(crate) fn allocate_old(&mut self, descriptor: Descriptor, size: u32) -> u32 {
        self.count_allocated(size);
        let object = self.old.allocate_zeroed(&mut self.region, size);
        // Like any new object, it may be filled without barriers.
        if descriptor.has_references(&self.region) {
            cards::mark_range(&mut self.region, object..object + size);
        }
        object
    }

    /// Frees every dead object, and gives back what memory it can.
    pub fn collect(&mut self, roots: &mut dyn Roots) {
        self.run_collection(Extent::Everything, 0, roots);
        self.sizing.forget_load();
        self.nursery.reset_eden(&mut self.region, self.sizing.eden_size(self.old.used(), 0));
        self.nursery.shrink(&mut self.region);
        self.old.shrink_to(&mut self.region, 0);
    }

    #[cold]
    pub(crate) fn make_room(
        &mut self,
        extent: Extent,
        needed: u32,
        roots: &mut dyn Roots,
    ) -> Result<(), Error> {
        let collected = self.run_collection(extent, needed, roots);
        if collected == Extent::Everything && self.sizing.is_exhausted(self.used(), needed) {
            return Err(self.out_of_memory(needed.into()));
        }
        Ok(())
    }

    fn out_of_memory(&self, requested: u64) -> Error {
        Error::OutOfMemory { requested, limit: self.sizing.max_size().into() }
    }

    /// Collects at least `extent`, and everything if `needed` more bytes would not fit. Returns which it did.
    fn run_collection(&mut self, mut extent: Extent, needed: u32, roots: &mut dyn Roots) -> Extent {
        roots.begin_collection();
        let is_full_turn = (self.statistics.minor_collections + 1).is_multiple_of(STRESS_FULL_PERIOD);
        if self.pinned.wants_collection() || (self.stress == Some(0) && is_full_turn) {
            extent = Extent::Everything;
        }
        self.is_due = false;
        if self.stress.is_some() {
            self.verify(roots);
        }
        if extent == Extent::Young {
            let work = self.collect_young(self.sizing.survivor_size(), roots);
            self.sizing.after_minor(work);
            let (old, survivors) = (self.old.used(), self.nursery.survivors.len() as u32);
            if self.sizing.wants_full(old, survivors, self.host.owners.len())
                || self.sizing.is_exhausted(old + survivors, needed)
            {
                extent = Extent::Everything;
            }
        }
        if extent == Extent::Everything {
            self.collect_young(0, roots);
            compact::compact(&mut self.region, &mut self.old, &mut self.pinned, &mut self.host, roots);
            self.statistics.full_collections += 1;
            self.sizing.after_full(self.old.used(), self.host.owners.len());
            self.old.shrink_to(&mut self.region, self.sizing.old_peak(needed));
        }
        let eden_size = self.sizing.eden_size(self.used(), needed.min(MAX_YOUNG_SIZE));
        self.nursery.reset_eden(&mut self.region, eden_size);
        self.nursery.shrink(&mut self.region);
        if self.stress.is_some() {
            self.stress = Some(sizing::stress_interval(self.verify(roots)));
        }
        self.host.orphans.clear();
        extent
    }

    /// Leaves eden with no room at all.
    fn collect_young(&mut self, survivor_size: u32, roots: &mut dyn Roots) -> scavenge::Work {
        let (eden, aged) = (self.nursery.eden_objects(&self.region), self.nursery.survivors.clone());
        self.count_allocated(eden.len() as u32);
        let Heap { region, nursery, old, pinned, host, statistics, .. } = self;
        let work = scavenge::scavenge(region, nursery, old, pinned.extent(), host, roots, survivor_size);
        nursery.reset_eden(region, 0);
        statistics.minor_collections += 1;
        statistics.copied_bytes += u64::from(work.copied_bytes);
        statistics.scanned_cards += work.cards;
        if self.stress.is_some() {
            for space in [eden, aged] {
                region.bytes_mut(space.start, space.len() as u32).fill(POISON);
            }
        }
        work
    }

    fn count_allocated(&mut self, size: u32) {
        let before = self.allocated;
        self.allocated += u64::from(size);
        if before < HUGE_PAGES_AFTER && self.allocated >= HUGE_PAGES_AFTER {
            self.region.prefer_huge_pages(NURSERY);
        }
    }

    #[inline]
    fn count_stress(&mut self, roots: &mut dyn Roots) {
        let Some(left) = &mut self.stress else { return };
        *left = left.saturating_sub(1);
        if *left == 0 {
            self.run_collection(Extent::Young, 0, roots);
        }
    }
}
