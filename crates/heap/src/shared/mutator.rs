//! One thread's use of a shared heap, and the stopping of all threads for a collection.

use super::{Owned, SharedHeap, lock};
use crate::layout::{ARRAY_LENGTH, HEADER, MAX_YOUNG_SIZE};
use crate::{Descriptor, Error, Heap, Ref, Roots};
use std::mem::offset_of;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize, fence};
use std::sync::{Arc, MutexGuard, PoisonError};

/// What a thread's generated code reads to allocate, and to poll.
#[repr(C)]
#[derive(Default, Debug)]
pub struct Buffer {
    /// The bytes from the top up to the limit are zero, and this thread's.
    pub top: AtomicU32,
    pub limit: AtomicU32,
    /// Not zero while another thread waits for this one to call [`Mutator::safepoint`].
    pub poll: AtomicU32,
    /// What the thread compares its stack pointer with. It becomes the largest address when the poll word is set,
    /// so such a check polls too. The thread puts its own limit back, and then calls [`Mutator::safepoint`].
    pub stack_limit: AtomicUsize,
}

impl Buffer {
    pub const TOP: u32 = offset_of!(Buffer, top) as u32;
    pub const LIMIT: u32 = offset_of!(Buffer, limit) as u32;
    pub const POLL: u32 = offset_of!(Buffer, poll) as u32;
    pub const STACK_LIMIT: u32 = offset_of!(Buffer, stack_limit) as u32;

    fn set(&self, top: u32, limit: u32) {
        self.top.store(top, Relaxed);
        self.limit.store(limit, Relaxed);
    }

    fn room(&self) -> u32 {
        self.limit.load(Relaxed) - self.top.load(Relaxed)
    }
}

struct Member {
    buffer: *const Buffer,
    /// Present while it is parked.
    roots: Option<*mut dyn Roots>,
}

impl Member {
    fn buffer(&self) -> &Buffer {
        // SAFETY: a buffer outlives its mutator, and that removes this entry.
        unsafe { &*self.buffer }
    }
}

#[derive(Default)]
pub(super) struct World {
    members: Vec<Option<Member>>,
    free: Vec<usize>,
    /// How many members are not parked.
    running: usize,
    is_stopping: bool,
}

// SAFETY: a member's roots are used by one other thread, and only while their own is parked.
unsafe impl Send for World {}

/// A thread that uses objects. While it exists it must allocate, poll or block often, as collections wait
/// for it. The `roots` of each method are those of this thread alone.
pub struct Mutator {
    heap: Arc<SharedHeap>,
    buffer: *const Buffer,
    index: usize,
}

impl SharedHeap {
    fn wait_while<'a>(
        &self,
        world: MutexGuard<'a, World>,
        condition: impl FnMut(&mut World) -> bool,
    ) -> MutexGuard<'a, World> {
        self.changed.wait_while(world, condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// The world, once no collection is under way.
    fn running_world(&self) -> MutexGuard<'_, World> {
        self.wait_while(lock(&self.world), |world| world.is_stopping)
    }
}

impl Mutator {
    /// # Safety
    /// The buffer outlives the mutator, and is no other's.
    pub unsafe fn attach(heap: &Arc<SharedHeap>, buffer: *const Buffer) -> Mutator {
        let member = Member { buffer, roots: None };
        member.buffer().set(0, 0);
        member.buffer().poll.store(0, Relaxed);
        let mut world = heap.running_world();
        let index = world.free.pop().unwrap_or(world.members.len());
        if index == world.members.len() {
            world.members.push(None);
        }
        world.members[index] = Some(member);
        world.running += 1;
        Mutator { heap: heap.clone(), buffer, index }
    }

    #[inline]
    fn buffer(&self) -> &Buffer {
        // SAFETY: it outlives the mutator.
        unsafe { &*self.buffer }
    }

    /// A struct whose fields are zero.
    #[inline]
    pub fn allocate(&self, descriptor: Descriptor, roots: &mut dyn Roots) -> Result<Ref, Error> {
        self.allocate_array(descriptor, 0, roots)
    }

    /// An array whose elements are zero.
    #[inline]
    pub fn allocate_array(
        &self,
        descriptor: Descriptor,
        length: u32,
        roots: &mut dyn Roots,
    ) -> Result<Ref, Error> {
        let size = descriptor.size_for(&self.heap.region, length);
        let object = if size <= MAX_YOUNG_SIZE.into() {
            let object = self.allocate_young(size as u32, roots)?;
            self.heap.word(object, HEADER).store(descriptor.0, Relaxed);
            self.heap.word(object, ARRAY_LENGTH).store(length, Relaxed);
            object
        } else {
            self.with_heap(roots, |heap, roots| heap.allocate_array(descriptor, length, roots))?
        };
        fence(Release);
        Ok(object)
    }

    /// As [`Heap::allocate_young`].
    #[inline]
    pub fn allocate_young(&self, size: u32, roots: &mut dyn Roots) -> Result<Ref, Error> {
        self.reserve(size, roots)?;
        let object = self.buffer().top.load(Relaxed);
        self.buffer().top.store(object + size, Relaxed);
        Ok(Ref(object))
    }

    /// Makes the buffer hold `size` bytes, at most [`MAX_YOUNG_SIZE`], until this thread next parks.
    #[inline]
    pub fn reserve(&self, size: u32, roots: &mut dyn Roots) -> Result<(), Error> {
        if self.buffer().room() < size {
            let bytes = self.with_heap(roots, |heap, roots| heap.take_buffer(size, roots))?;
            self.buffer().set(bytes.start, bytes.end);
        }
        Ok(())
    }

    /// Lets a collection that another thread waits for take place.
    #[inline]
    pub fn safepoint(&self, roots: &mut dyn Roots) {
        if self.buffer().poll.load(Relaxed) != 0 {
            self.blocking(roots, || ());
        }
    }

    /// Parks for the length of `wait`, which must touch neither objects nor the roots.
    pub fn blocking<T>(&self, roots: &mut dyn Roots, wait: impl FnOnce() -> T) -> T {
        struct Parked<'a>(&'a Mutator);
        impl Drop for Parked<'_> {
            fn drop(&mut self) {
                let mut world = self.0.heap.running_world();
                self.0.member(&mut world).roots = None;
                world.running += 1;
            }
        }

        // SAFETY: only the lifetime changes, and `Parked` takes the pointer back within it.
        let roots = unsafe { std::mem::transmute::<*mut (dyn Roots + '_), *mut dyn Roots>(roots) };
        let mut world = lock(&self.heap.world);
        self.member(&mut world).roots = Some(roots);
        self.stop_running(world);
        let _parked = Parked(self);
        wait()
    }

    fn member<'a>(&self, world: &'a mut World) -> &'a mut Member {
        world.members[self.index].as_mut().expect("a mutator is a member")
    }

    fn stop_running(&self, mut world: MutexGuard<'_, World>) {
        world.running -= 1;
        if world.is_stopping && world.running == 1 {
            self.heap.changed.notify_all();
        }
    }

    /// Runs `body` with the heap to itself, and with roots that stop all other threads if it collects.
    pub fn with_heap<T>(
        &self,
        roots: &mut dyn Roots,
        body: impl FnOnce(&mut Heap, &mut dyn Roots) -> T,
    ) -> T {
        let shared = &*self.heap;
        let mut owned =
            shared.owned.try_lock().ok().unwrap_or_else(|| self.blocking(roots, || lock(&shared.owned)));
        let Owned { heap, roots: global } = &mut *owned;
        body(heap, &mut AllRoots { shared, own: roots, global: &mut **global, world: None })
    }
}

impl Drop for Mutator {
    fn drop(&mut self) {
        let mut world = lock(&self.heap.world);
        world.members[self.index] = None;
        world.free.push(self.index);
        self.stop_running(world);
    }
}

/// Stops the world when a collection begins, and lets it go on when it is dropped.
struct AllRoots<'a, 'b> {
    shared: &'a SharedHeap,
    own: &'a mut (dyn Roots + 'b),
    global: &'a mut dyn Roots,
    world: Option<MutexGuard<'a, World>>,
}

impl AllRoots<'_, '_> {
    fn each(&mut self, mut action: impl FnMut(&mut dyn Roots)) {
        self.begin_collection();
        action(self.own);
        action(self.global);
        let members = self.world.iter().flat_map(|world| world.members.iter().flatten());
        // SAFETY: their thread stays parked while the world is locked.
        members.filter_map(|member| member.roots).for_each(|roots| action(unsafe { &mut *roots }));
    }
}

impl Roots for AllRoots<'_, '_> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        self.each(|roots| roots.visit(visitor));
    }

    fn begin_collection(&mut self) {
        if self.world.is_none() {
            let mut world = lock(&self.shared.world);
            world.is_stopping = true;
            for member in world.members.iter().flatten() {
                member.buffer().poll.store(1, Relaxed);
                member.buffer().stack_limit.store(usize::MAX, Release);
            }
            self.world = Some(self.shared.wait_while(world, |world| world.running > 1));
        }
    }

    fn forget_dead(&mut self, is_live: &dyn Fn(Ref) -> bool) {
        self.each(|roots| roots.forget_dead(is_live));
    }
}

impl Drop for AllRoots<'_, '_> {
    fn drop(&mut self) {
        let Some(world) = &mut self.world else { return };
        for member in world.members.iter().flatten() {
            member.buffer().set(0, 0);
            member.buffer().poll.store(0, Relaxed);
        }
        world.is_stopping = false;
        self.shared.changed.notify_all();
    }
}
