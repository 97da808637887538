//! Arguments, environment, clocks, random bytes and the end of the guest.

use rustix::time::ClockId;

use super::{Context, timestamp};
use crate::error::{Errno, Result, Stop};
use crate::system;

pub(super) fn clock_id(clock: u32) -> Result<ClockId> {
    match clock {
        0 => Ok(ClockId::Realtime),
        1 => Ok(ClockId::Monotonic),
        2 => Ok(ClockId::ProcessCPUTime),
        3 => Ok(ClockId::ThreadCPUTime),
        _ => Err(Errno::Inval.into()),
    }
}

pub(super) fn now(clock: ClockId) -> u64 {
    let time = rustix::time::clock_gettime(clock);
    timestamp(time.tv_sec, time.tv_nsec)
}

/// The room that `strings` take, each with a zero after it.
fn text_size(strings: &[Vec<u8>]) -> usize {
    strings.iter().map(|string| string.len() + 1).sum()
}

impl Context<'_> {
    pub fn args_get(&self, pointers: u32, text: u32) -> Result {
        self.write_strings(&self.wasi.arguments, pointers, text)
    }

    pub fn args_sizes_get(&self, count: u32, size: u32) -> Result {
        self.write_sizes(&self.wasi.arguments, count, size)
    }

    pub fn environ_get(&self, pointers: u32, text: u32) -> Result {
        self.write_strings(&self.wasi.environment, pointers, text)
    }

    pub fn environ_sizes_get(&self, count: u32, size: u32) -> Result {
        self.write_sizes(&self.wasi.environment, count, size)
    }

    fn write_sizes(&self, strings: &[Vec<u8>], count: u32, size: u32) -> Result {
        self.memory.write_size(count, strings.len())?;
        self.memory.write_size(size, text_size(strings))
    }

    fn write_strings(&self, strings: &[Vec<u8>], pointers: u32, text: u32) -> Result {
        let mut room = self.memory.part(text, text_size(strings) as u64)?;
        let mut address = text as usize;
        for (string, pointer) in strings.iter().zip(self.memory.records(pointers, strings.len() as u32, 4)?) {
            pointer.write_size(0, address)?;
            address += string.len() + 1;
            for bytes in [string.as_slice(), &[0]] {
                room = room.split(room.fill(bytes)).1;
            }
        }
        Ok(())
    }

    pub fn clock_res_get(&self, clock: u32, result: u32) -> Result {
        let resolution = rustix::time::clock_getres(clock_id(clock)?);
        self.memory.write_words(result, [timestamp(resolution.tv_sec, resolution.tv_nsec)])
    }

    pub fn clock_time_get(&self, clock: u32, _precision: u64, result: u32) -> Result {
        self.memory.write_words(result, [now(clock_id(clock)?)])
    }

    pub fn random_get(&self, buffer: u32, length: u32) -> Result {
        let mut rest = self.memory.part(buffer, length)?;
        while rest.len() > 0 {
            rest = rest.split(self.restarting(|| system::random(rest))?).1;
            self.check_interrupt()?;
        }
        Ok(())
    }

    pub fn sched_yield(&self) -> Result {
        std::thread::yield_now();
        Ok(())
    }

    pub fn proc_exit(&self, status: u32) -> Result {
        Err(Stop::Exit(status).into())
    }

    /// A guest has no handlers, so a signal takes the action that WASI lists for it. The host gets none.
    pub fn proc_raise(&self, signal: u32) -> Result {
        match signal {
            // None, PIPE, CHLD, CONT, URG and WINCH.
            0 | 13 | 16 | 17 | 22 | 27 => Ok(()),
            // STOP, TSTP, TTIN and TTOU: nothing could continue the guest.
            18..=21 => Err(Errno::NotSup.into()),
            1..=30 => Err(Stop::Signal(signal as u8).into()),
            _ => Err(Errno::Inval.into()),
        }
    }
}
