//! `poll_oneoff`: waiting for clocks and descriptors, which is also how a guest sleeps.

use std::fs::File;
use std::sync::Arc;

use rustix::event::{PollFd, PollFlags};
use rustix::time::ClockId;

use super::process::{clock_id, now};
use super::{Context, timespec};
use crate::descriptor::Stream;
use crate::error::{Errno, Error, Result, ensure};
use crate::memory::GuestMemory;
use crate::rights::Rights;

const SUBSCRIPTION_SIZE: u32 = 48;
const EVENT_SIZE: u32 = 32;

const CLOCK: u8 = 0;
const READ: u8 = 1;
const WRITE: u8 = 2;

struct Subscription {
    user_data: u64,
    event_type: u8,
    condition: Condition,
}

enum Condition {
    /// The event is due at once, with this outcome.
    Settled(Errno),
    /// A time on the monotonic clock.
    Deadline(u64),
    Ready(Arc<File>, PollFlags),
}

impl Subscription {
    fn event(&self, errno: Errno, available: u64, hung_up: bool) -> [u64; 4] {
        [self.user_data, errno as u64 | u64::from(self.event_type) << 16, available, hung_up.into()]
    }
}

impl Context<'_> {
    pub fn poll_oneoff(&self, subscriptions: u32, events: u32, count: u32, result: u32) -> Result {
        ensure(count > 0, Errno::Inval)?;
        let start = now(ClockId::Monotonic);
        let subscriptions = self.memory.records(subscriptions, count, SUBSCRIPTION_SIZE)?;
        let subscriptions: Vec<_> =
            subscriptions.map(|record| self.subscribe(record, start)).collect::<Result<_>>()?;
        let records = self.memory.records(events, count, EVENT_SIZE)?;
        let events = self.wait(&subscriptions)?;
        for (record, &event) in records.zip(&events) {
            record.write_words(0, event)?;
        }
        self.memory.write_size(result, events.len())
    }

    /// A bad clock or descriptor is the outcome of its own event, where `poll` looks for it.
    fn subscribe(&self, record: GuestMemory, start: u64) -> Result<Subscription> {
        let [event_type] = record.read(8)?;
        let subject = record.read_u32(16)?;
        let condition = match event_type {
            CLOCK => deadline(subject, record.read_u64(24)?, u16::from_le_bytes(record.read(40)?), start),
            READ => self.readiness(subject, Rights::FD_READ, PollFlags::IN | PollFlags::RDHUP),
            WRITE => self.readiness(subject, Rights::FD_WRITE, PollFlags::OUT),
            _ => return Err(Errno::Inval.into()),
        };
        let condition = match condition {
            Err(Error::Errno(errno)) => Condition::Settled(errno),
            other => other?,
        };
        Ok(Subscription { user_data: record.read_u64(0)?, event_type, condition })
    }

    fn readiness(&self, fd: u32, needed: Rights, interest: PollFlags) -> Result<Condition> {
        Ok(match &self.descriptor(fd, needed | Rights::POLL_FD_READWRITE)?.stream {
            Stream::Host(file) => Condition::Ready(file.clone(), interest),
            Stream::Reader(_) | Stream::Writer(_) => Condition::Settled(Errno::Success),
        })
    }

    /// Waits until there is at least one event.
    fn wait(&self, subscriptions: &[Subscription]) -> Result<Vec<[u64; 4]>> {
        let mut files = Vec::new();
        let mut earliest = u64::MAX;
        for subscription in subscriptions {
            match &subscription.condition {
                Condition::Settled(_) => earliest = 0,
                Condition::Deadline(deadline) => earliest = earliest.min(*deadline),
                Condition::Ready(file, interest) => files.push(PollFd::new(file, *interest)),
            }
        }
        loop {
            self.restarting(|| {
                let timeout = timespec(earliest.saturating_sub(now(ClockId::Monotonic)));
                Ok(rustix::event::poll(&mut files, Some(&timeout))?)
            })?;
            let time = now(ClockId::Monotonic);
            let mut outcomes = files.iter().map(PollFd::revents);
            let events = subscriptions.iter().filter_map(|subscription| match &subscription.condition {
                Condition::Settled(errno) => Some(subscription.event(*errno, 0, false)),
                Condition::Deadline(deadline) => {
                    (*deadline <= time).then(|| subscription.event(Errno::Success, 0, false))
                }
                Condition::Ready(file, _) => {
                    let outcome = outcomes.next().filter(|outcome| !outcome.is_empty())?;
                    let readable = outcome.contains(PollFlags::IN);
                    let available = if readable { rustix::io::ioctl_fionread(file).unwrap_or(0) } else { 0 };
                    let hung_up = outcome.intersects(PollFlags::HUP | PollFlags::RDHUP | PollFlags::ERR);
                    Some(subscription.event(Errno::Success, available, hung_up))
                }
            });
            let events: Vec<_> = events.collect();
            if !events.is_empty() {
                return Ok(events);
            }
        }
    }
}

fn deadline(clock: u32, timeout: u64, flags: u16, start: u64) -> Result<Condition> {
    const ABSOLUTE: u16 = 1;
    let clock = clock_id(clock)?;
    ensure(matches!(clock, ClockId::Realtime | ClockId::Monotonic), Errno::NotSup)?;
    Ok(Condition::Deadline(match flags {
        0 => start.saturating_add(timeout),
        ABSOLUTE => timeout.saturating_sub(now(clock)).saturating_add(now(ClockId::Monotonic)),
        _ => return Err(Errno::Inval.into()),
    }))
}
