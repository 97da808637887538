//! The time that each pass takes.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The time of each pass, summed over functions and threads. It displays as a table.
#[derive(Default, Debug)]
pub struct Timings(Mutex<Vec<(&'static str, Duration)>>);

impl Timings {
    pub fn add(&self, pass: &'static str, time: Duration) {
        let mut passes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match passes.iter_mut().find(|(name, _)| *name == pass) {
            Some((_, total)) => *total += time,
            None => passes.push((pass, time)),
        }
    }

    /// The passes, in the order in which each first ran.
    pub fn passes(&self) -> Vec<(&'static str, Duration)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passes = self.passes();
        let total: Duration = passes.iter().map(|&(_, time)| time).sum();
        for (pass, time) in passes.into_iter().chain([("total", total)]) {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            writeln!(f, "{pass:<20} {:>10.2} ms {share:>5.1}%", time.as_secs_f64() * 1e3)?;
        }
        Ok(())
    }
}
