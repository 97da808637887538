//! The host's time zone, as its C library knows it.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use super::calendar::LIMIT;

const DAY: f64 = 86_400_000.0;

fn broken_down(time: f64) -> Option<libc::tm> {
    let seconds = (time / 1000.0).floor() as i64;
    let mut fields = MaybeUninit::<libc::tm>::uninit();
    // SAFETY: both pointers are valid, and the call fills in `fields` unless it returns null.
    unsafe { libc::localtime_r(&seconds, fields.as_mut_ptr()).as_ref().copied() }
}

/// How many milliseconds local clocks are ahead of UTC at `time`.
pub fn offset(time: f64) -> f64 {
    broken_down(time).map_or(0.0, |fields| fields.tm_gmtoff as f64 * 1000.0)
}

/// What the zone is called at `time`.
pub fn name(time: f64) -> String {
    let name = broken_down(time).map(|fields| fields.tm_zone).filter(|name| !name.is_null());
    // SAFETY: the C library keeps the names of zones, which end in a zero, for as long as the process runs.
    match name.map(|name| unsafe { CStr::from_ptr(name) }.to_string_lossy()).as_deref() {
        None | Some("UTC") => "Coordinated Universal Time".to_owned(),
        Some(name) => name.to_owned(),
    }
}

pub fn to_local(time: f64) -> f64 {
    if time.is_nan() { time } else { time + offset(time) }
}

/// The time at which local clocks read `local`. One that they repeat or skip has the offset before the change.
pub fn from_local(local: f64) -> f64 {
    if local.is_nan() || local.abs() > LIMIT + DAY {
        return f64::NAN;
    }
    let (before, after) = (offset(local - DAY), offset(local + DAY));
    let changed = before != after && offset(local - before) != before && offset(local - after) == after;
    local - if changed { after } else { before }
}
