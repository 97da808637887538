//! Valid dates as text.

use super::calendar::{self, MINUTE, MONTHS, WEEKDAYS};
use super::zone;

fn integer_fields(time: f64) -> [i64; 7] {
    calendar::split(time).map(|field| field as i64)
}

fn padded_year(year: i64) -> String {
    if year < 0 { format!("{year:05}") } else { format!("{year:04}") }
}

/// `2001-02-03T04:05:06.007Z`
pub fn iso(time: f64) -> String {
    let [year, month, day, hour, minute, second, millisecond] = integer_fields(time);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}-{:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{millisecond:03}Z", month + 1)
}

/// `Sat, 03 Feb 2001 04:05:06 GMT`
pub fn utc(time: f64) -> String {
    let [year, month, day, hour, minute, second, _] = integer_fields(time);
    let (weekday, month) = (WEEKDAYS[calendar::weekday(time)], MONTHS[month as usize]);
    format!("{weekday}, {day:02} {month} {} {hour:02}:{minute:02}:{second:02} GMT", padded_year(year))
}

/// `Sat Feb 03 2001`
pub fn date(time: f64) -> String {
    let local = zone::to_local(time);
    let [year, month, day, ..] = integer_fields(local);
    format!(
        "{} {} {day:02} {}",
        WEEKDAYS[calendar::weekday(local)],
        MONTHS[month as usize],
        padded_year(year)
    )
}

/// `04:05:06 GMT+0100 (CET)`
pub fn clock(time: f64) -> String {
    let offset = zone::offset(time);
    let [_, _, _, hour, minute, second, _] = integer_fields(time + offset);
    let minutes = (offset / MINUTE) as i64;
    let offset = minutes / 60 * 100 + minutes % 60;
    format!("{hour:02}:{minute:02}:{second:02} GMT{offset:+05} ({})", zone::name(time))
}

pub fn whole(time: f64) -> String {
    format!("{} {}", date(time), clock(time))
}

/// `2/3/2001`
pub fn localized_date(time: f64) -> String {
    let [year, month, day, ..] = integer_fields(zone::to_local(time));
    format!("{}/{day}/{}", month + 1, if year > 0 { year } else { 1 - year })
}

/// `4:05:06 AM`
pub fn localized_clock(time: f64) -> String {
    let [_, _, _, hour, minute, second, _] = integer_fields(zone::to_local(time));
    format!("{}:{minute:02}:{second:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
}

pub fn localized(time: f64) -> String {
    format!("{}, {}", localized_date(time), localized_clock(time))
}
