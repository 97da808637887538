//! Locks, `wait` and `notify`, and identity hashes: all that shares an object's [`lock`] word.
//!
//! A lock is always thin, and only its owner writes the word, so releasing it is a plain store. What a fat
//! lock would hold is kept by the machine instead, for as long as it matters:
//!
//! - A *contender* notes whose lock it wants, and sets that thread's `contended` flag, which the owner reads
//!   after each release. Without a fence the two can miss each other once, so a contender's first sleep is short.
//! - A *waiter* is in `Object.wait`. Notifying makes it a contender, so it wakes when the lock is free.
//! - The hash of a locked object is *displaced* to a list, and goes back once the word is free.

use super::{Outcome, Thread, exceptions};
use crate::layout::LOCK;
use crate::layout::lock::{HASHED, MAX_DEPTH, OWNER_SHIFT};
use crate::link::lock;
use seaglass_heap::{Ref, SharedHeap};
use seaglass_runtime::Cause;
use smallvec::SmallVec;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::{Duration, Instant};

/// How often a thread looks at a taken lock before it sleeps.
const SPINS: u32 = 60;
const FIRST_SLEEP: Duration = Duration::from_millis(1);
/// With this many displaced hashes, those of free objects go back.
const MANY_HASHES: usize = 16;

#[derive(Default)]
pub(super) struct Monitors {
    /// In the order in which they came.
    blocked: Vec<Blocked>,
    hashes: Vec<(Ref, u32)>,
}

struct Blocked {
    object: Ref,
    thread: u32,
    /// For a contender, the thread that it waits for.
    owner: Option<u32>,
}

impl Monitors {
    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        let blocked = self.blocked.iter_mut().map(|blocked| &mut blocked.object);
        blocked.chain(self.hashes.iter_mut().map(|(object, _)| object)).for_each(visitor);
    }

    pub fn forget(&mut self, thread: u32) {
        self.blocked.retain(|blocked| blocked.thread != thread);
    }

    fn find(&self, thread: u32) -> Option<&Blocked> {
        self.blocked.iter().find(|blocked| blocked.thread == thread)
    }

    fn displace(&mut self, heap: &SharedHeap, object: Ref, word: u32) {
        if self.hashes.len() >= MANY_HASHES {
            self.restore_hashes(heap);
        }
        self.hashes.push((object, word));
    }

    fn restore_hashes(&mut self, heap: &SharedHeap) {
        self.hashes.retain(|&(object, word)| {
            heap.word(object, LOCK).compare_exchange(0, word, SeqCst, Relaxed).is_err()
        });
    }
}

fn owner_of(word: u32) -> u32 {
    word >> OWNER_SHIFT
}

impl<'a> Thread<'a> {
    fn lock_word(&self, object: Ref) -> &'a AtomicU32 {
        self.machine().heap.word(object, LOCK)
    }

    pub fn holds_lock(&self, object: Ref) -> bool {
        owner_of(self.lock_word(object).load(Relaxed)) == self.number()
    }

    fn not_owner(&mut self) -> Cause {
        self.throw("Ljava/lang/IllegalMonitorStateException;", "current thread is not owner")
    }

    pub(super) fn enter_monitor(&mut self, object: Ref) -> Outcome<()> {
        let (kept, token, machine) = (self.keep(object), self.0.context.token, self.machine());
        let mut spins = 0;
        loop {
            let object = self.get(kept);
            let cell = self.lock_word(object);
            let word = cell.load(Relaxed);
            if word == 0 {
                if cell.compare_exchange(0, token, Acquire, Relaxed).is_ok() {
                    return Ok(());
                }
            } else if word & HASHED != 0 {
                let mut threads = lock(&machine.threads);
                if cell.compare_exchange(word, token, Acquire, Relaxed).is_ok() {
                    threads.monitors.displace(&machine.heap, object, word);
                    return Ok(());
                }
            } else if word == token + MAX_DEPTH {
                return Err(self.throw_bare(exceptions::STACK_OVERFLOW));
            } else if owner_of(word) == self.number() {
                cell.store(word + 1, Relaxed);
                return Ok(());
            } else if spins < SPINS {
                spins += 1;
                std::hint::spin_loop();
            } else {
                spins = 0;
                self.contend(object, owner_of(word))?;
            }
        }
    }

    fn blocked_on(&self, object: Ref, owner: Option<u32>) -> Blocked {
        Blocked { object, thread: self.number(), owner }
    }

    /// Sleeps until `owner` has released the object's lock.
    fn contend(&mut self, object: Ref, owner: u32) -> Outcome<()> {
        let mut threads = lock(&self.machine().threads);
        threads.monitors.blocked.push(self.blocked_on(object, Some(owner)));
        threads.peer(owner).inspect(|peer| peer.contended().store(1, SeqCst));
        let mut limit = Some(FIRST_SLEEP);
        while let Some(blocked) = threads.monitors.find(self.number()) {
            if blocked.owner == Some(owner) && owner_of(self.lock_word(blocked.object).load(SeqCst)) != owner
            {
                threads.monitors.forget(self.number());
                break;
            }
            drop(threads);
            let start = Instant::now();
            self.sleep(limit)?;
            limit = limit.and_then(|limit| limit.checked_sub(start.elapsed()));
            threads = lock(&self.machine().threads);
        }
        Ok(())
    }

    pub(super) fn exit_monitor(&mut self, object: Ref) -> Outcome<()> {
        if !self.holds_lock(object) {
            return Err(self.not_owner());
        }
        let cell = self.lock_word(object);
        let word = cell.load(Relaxed);
        cell.store(if word == self.0.context.token { 0 } else { word - 1 }, Release);
        if self.0.context.contended.load(Relaxed) != 0 {
            self.wake_contenders();
        }
        Ok(())
    }

    /// Wakes the first who waits for each lock that this thread no longer holds. That one is bound to take the
    /// lock and release it, so the others now wait for it.
    pub(super) fn wake_contenders(&self) {
        let mut threads = lock(&self.machine().threads);
        let mut heirs: SmallVec<[(Ref, u32); 2]> = SmallVec::new();
        let mut is_contended = false;
        threads.monitors.blocked.retain_mut(|blocked| {
            if blocked.owner != Some(self.number()) {
                return true;
            } else if self.holds_lock(blocked.object) {
                is_contended = true;
                return true;
            }
            blocked.owner = heirs.iter().find(|(object, _)| *object == blocked.object).map(|&(_, heir)| heir);
            heirs.extend(blocked.owner.is_none().then_some((blocked.object, blocked.thread)));
            blocked.owner.is_some()
        });
        self.0.context.contended.store(is_contended.into(), Relaxed);
        let mut woken: SmallVec<[_; 2]> = SmallVec::new();
        for (heir, peer) in heirs.iter().filter_map(|&(_, heir)| Some((heir, threads.peer(heir)?))) {
            if threads.monitors.blocked.iter().any(|blocked| blocked.owner == Some(heir)) {
                peer.contended().store(1, Relaxed);
            }
            woken.push(peer.parker.clone());
        }
        drop(threads);
        woken.iter().for_each(|parker| parker.wake());
    }

    /// `Object.wait`. It also gives up when the boolean at the offset `flag` of the current thread is set.
    /// Says whether it was notified.
    pub fn wait(&mut self, object: Ref, limit: Option<Duration>, flag: u32) -> Outcome<bool> {
        if !self.holds_lock(object) {
            return Err(self.not_owner());
        }
        let (kept, machine) = (self.keep(object), self.machine());
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        lock(&machine.threads).monitors.blocked.push(self.blocked_on(object, None));
        machine.waiting.fetch_add(1, Relaxed);
        let held = self.lock_word(object).swap(0, SeqCst);
        if self.0.context.contended.load(SeqCst) != 0 {
            self.wake_contenders();
        }
        let is_notified = self.await_notice(deadline, flag);
        machine.waiting.fetch_sub(1, Relaxed);
        let is_notified = is_notified?;
        self.enter_monitor(self.get(kept))?;
        self.lock_word(self.get(kept)).store(held, Relaxed);
        Ok(is_notified)
    }

    fn await_notice(&mut self, deadline: Option<Instant>, flag: u32) -> Outcome<bool> {
        loop {
            let mut threads = lock(&self.machine().threads);
            let Some(blocked) = threads.monitors.find(self.number()) else { return Ok(true) };
            let mut left = None;
            if blocked.owner.is_none() {
                left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                if left == Some(Duration::ZERO) || self.field(Ref(self.0.context.thread.get()), flag) {
                    threads.monitors.forget(self.number());
                    return Ok(false);
                }
            }
            drop(threads);
            self.sleep(left)?;
        }
    }

    /// Notifies at most `count` waiters, those that came first.
    pub fn notify(&mut self, object: Ref, count: usize) -> Outcome<()> {
        if !self.holds_lock(object) {
            return Err(self.not_owner());
        } else if self.machine().waiting.load(Relaxed) == 0 {
            return Ok(());
        }
        let blocked = &mut lock(&self.machine().threads).monitors.blocked;
        for waiter in blocked
            .iter_mut()
            .filter(|blocked| blocked.object == object && blocked.owner.is_none())
            .take(count)
        {
            waiter.owner = Some(self.number());
            self.0.context.contended.store(1, Relaxed);
        }
        Ok(())
    }

    /// Whether the thread with this number waits for a lock.
    pub fn is_contending(&self, thread: u32) -> bool {
        lock(&self.machine().threads).monitors.find(thread).is_some_and(|blocked| blocked.owner.is_some())
    }

    #[inline]
    pub fn identity_hash(&self, object: Ref) -> i32 {
        let word = self.lock_word(object).load(Relaxed);
        ((if word & HASHED != 0 { word } else { self.find_hash(object) }) & !HASHED) as i32
    }

    fn find_hash(&self, object: Ref) -> u32 {
        let monitors = &mut lock(&self.machine().threads).monitors;
        let displaced = monitors.hashes.iter().position(|&(other, _)| other == object);
        let hash =
            displaced.map_or_else(|| self.new_hash() | HASHED, |place| monitors.hashes.swap_remove(place).1);
        match self.lock_word(object).compare_exchange(0, hash, SeqCst, Relaxed) {
            Ok(_) => {}
            Err(word) if word & HASHED != 0 => return word,
            Err(_) => monitors.displace(&self.machine().heap, object, hash),
        }
        hash
    }

    /// Marsaglia's xorshift.
    fn new_hash(&self) -> u32 {
        let mut seed = self.0.seed.get();
        seed ^= seed << 13;
        seed ^= seed >> 17;
        seed ^= seed << 5;
        self.0.seed.set(seed);
        seed
    }

    /// Collects the whole heap. A displaced hash would keep its object alive, so those go back first.
    pub fn collect(&mut self) {
        lock(&self.machine().threads).monitors.restore_hashes(&self.machine().heap);
        self.with_heap(|heap, roots| heap.collect(roots));
    }
}
