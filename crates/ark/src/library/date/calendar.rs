//! Time values, which count milliseconds from 1970, and their fields in the proleptic Gregorian calendar.

pub const MINUTE: f64 = 60_000.0;
const DAY: i64 = 86_400_000;
/// The greatest magnitude of a time value.
pub const LIMIT: f64 = 8.64e15;
/// The calendar repeats every 400 years.
const DAYS_IN_ERA: i64 = 146_097;
/// From 1 March of the year 0, where an era starts so that leap days end their years, to 1970.
const DAYS_BEFORE_EPOCH: i64 = 719_468;

pub const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
pub const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/// The places in [`Fields`], in the order of the arguments of `Date.UTC`.
pub mod field {
    pub const YEAR: usize = 0;
    /// From 0.
    pub const MONTH: usize = 1;
    /// From 1.
    pub const DAY: usize = 2;
    pub const HOUR: usize = 3;
    pub const MINUTE: usize = 4;
    pub const SECOND: usize = 5;
    pub const MILLISECOND: usize = 6;
}

pub type Fields = [f64; 7];

/// The first moment of the year 0, which supplies the fields that a date leaves out.
pub const ORIGIN: Fields = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];

/// The fields of a finite time.
pub fn split(time: f64) -> Fields {
    let (days, clock) = ((time as i64).div_euclid(DAY), (time as i64).rem_euclid(DAY));
    let days = days + DAYS_BEFORE_EPOCH;
    let (era, day_of_era) = (days.div_euclid(DAYS_IN_ERA), days.rem_euclid(DAYS_IN_ERA));
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - days_before(year_of_era);
    let months_since_march = (5 * day_of_year + 2) / 153;
    let day = day_of_year - days_from_march(months_since_march) + 1;
    let year = era * 400 + year_of_era + (months_since_march + 2) / 12;
    let month = (months_since_march + 2) % 12;
    [year, month, day, clock / 3_600_000, clock / 60_000 % 60, clock / 1000 % 60, clock % 1000]
        .map(|n| n as f64)
}

fn days_before(year_of_era: i64) -> i64 {
    year_of_era * 365 + year_of_era / 4 - year_of_era / 100
}

fn days_from_march(months: i64) -> i64 {
    (153 * months + 2) / 5
}

/// The time with these fields, any of which may be out of its range; NaN if there is none.
pub fn join(fields: Fields) -> f64 {
    let [year, month, day, hour, minute, second, millisecond] = fields.map(f64::trunc);
    let months = year * 12.0 + month;
    if !fields.iter().all(|field| field.is_finite()) || months.is_nan() || months.abs() > 1e12 {
        return f64::NAN;
    }
    let (year, month) = ((months as i64 - 2).div_euclid(12), (months as i64 - 2).rem_euclid(12));
    let days =
        year.div_euclid(400) * DAYS_IN_ERA + days_before(year.rem_euclid(400)) + days_from_march(month);
    let clock = hour * 3_600_000.0 + minute * MINUTE + second * 1000.0 + millisecond;
    ((days - DAYS_BEFORE_EPOCH) as f64 + day - 1.0) * DAY as f64 + clock
}

/// The day of the week of a finite time, from 0 for Sunday.
pub fn weekday(time: f64) -> usize {
    ((time as i64).div_euclid(DAY) + 4).rem_euclid(7) as usize
}

/// The specification's `TimeClip`.
pub fn clip(time: f64) -> f64 {
    if time.abs() <= LIMIT { time.trunc() + 0.0 } else { f64::NAN }
}

/// Takes a year from 0 to 99 for one of the 1900s.
pub fn full_year(year: f64) -> f64 {
    if (0.0..=99.0).contains(&year.trunc()) { 1900.0 + year.trunc() } else { year }
}
