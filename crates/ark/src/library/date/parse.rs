//! Reads dates: the specification's ISO format, and the informal ones that engines agree on, such as
//! `Sat, 03 Feb 2001 04:05:06 GMT`, `February 3, 2001 4:05 PM` and `2001/2/3 04:05`.

use super::calendar::{self, Fields, MINUTE, MONTHS, ORIGIN, field};
use super::zone;

/// Each with its hours ahead of UTC.
const ZONES: [(&str, i8); 12] = [
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
];

/// The time value that `text` names, or NaN.
pub fn time_value(text: &[u8]) -> f64 {
    let reading = iso(Cursor(text)).or_else(|| informal(Cursor(text)));
    reading.and_then(Reading::time).map_or(f64::NAN, calendar::clip)
}

struct Reading {
    fields: Fields,
    /// Minutes ahead of UTC; none for local time.
    offset: Option<f64>,
}

impl Reading {
    fn time(self) -> Option<f64> {
        let [_, month, day, hour, minute, second, millisecond] = self.fields;
        let in_year = (0.0..12.0).contains(&month) && (1.0..=31.0).contains(&day);
        let in_day = hour < 24.0 || (hour == 24.0 && minute + second + millisecond == 0.0);
        let time = calendar::join(self.fields);
        (in_year && in_day && minute < 60.0 && second < 60.0)
            .then(|| self.offset.map_or_else(|| zone::from_local(time), |offset| time - offset * MINUTE))
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn eat(&mut self, expected: u8) -> bool {
        self.0.first().is_some_and(|byte| byte.eq_ignore_ascii_case(&expected))
            && self.0.split_off_first().is_some()
    }

    fn run(&mut self, belongs: fn(&u8) -> bool) -> &'a [u8] {
        let (run, rest) = self.0.split_at(self.0.iter().take_while(|byte| belongs(byte)).count());
        self.0 = rest;
        run
    }

    fn sign(&mut self) -> Option<f64> {
        if self.eat(b'-') { Some(-1.0) } else { self.eat(b'+').then_some(1.0) }
    }

    /// A number, and how many digits it has.
    fn number(&mut self) -> Option<(f64, usize)> {
        let digits = self.run(u8::is_ascii_digit);
        (!digits.is_empty()).then(|| (value_of(digits), digits.len()))
    }

    fn digits(&mut self, count: usize) -> Option<f64> {
        self.number().filter(|&(_, length)| length == count).map(|(number, _)| number)
    }

    fn milliseconds(&mut self) -> Option<f64> {
        let digits = self.run(u8::is_ascii_digit);
        let kept = &digits[..digits.len().min(3)];
        (!kept.is_empty()).then(|| value_of(kept) * 10f64.powi(3 - kept.len() as i32))
    }

    /// The minutes in `hh:mm`, `hhmm` or `hh`.
    fn offset(&mut self) -> Option<f64> {
        let (hours, minutes) = match self.number()? {
            (hours, 1 | 2) if self.eat(b':') => (hours, self.digits(2)?),
            (hours, 1 | 2) => (hours, 0.0),
            (both, _) => ((both / 100.0).floor(), both % 100.0),
        };
        (hours < 24.0 && minutes < 60.0).then_some(hours * 60.0 + minutes)
    }

    fn skip_comment(&mut self) {
        let mut depth = 1usize;
        while depth > 0
            && let Some(&byte) = self.0.split_off_first()
        {
            depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
        }
    }
}

fn value_of(digits: &[u8]) -> f64 {
    digits.iter().fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0'))
}

fn iso(mut text: Cursor) -> Option<Reading> {
    let mut fields = ORIGIN;
    fields[field::YEAR] = match text.sign() {
        // There is no year -0.
        Some(sign) => {
            text.digits(6).map(|year| if year == 0.0 && sign < 0.0 { f64::NAN } else { sign * year })?
        }
        None => text.digits(4)?,
    };
    if text.eat(b'-') {
        fields[field::MONTH] = text.digits(2)? - 1.0;
        if text.eat(b'-') {
            fields[field::DAY] = text.digits(2)?;
        }
    }
    let mut offset = Some(0.0);
    if text.eat(b'T') {
        fields[field::HOUR] = text.digits(2)?;
        fields[field::MINUTE] = text.eat(b':').then(|| text.digits(2))??;
        if text.eat(b':') {
            fields[field::SECOND] = text.digits(2)?;
            if text.eat(b'.') {
                fields[field::MILLISECOND] = text.milliseconds()?;
            }
        }
        offset = match text.sign() {
            Some(sign) => Some(sign * text.offset()?),
            None => text.eat(b'Z').then_some(0.0),
        };
    }
    text.0.is_empty().then_some(Reading { fields, offset })
}

fn informal(mut text: Cursor) -> Option<Reading> {
    let mut reading = Reading { fields: ORIGIN, offset: None };
    let fields = &mut reading.fields;
    let (mut numbers, mut month, mut has_clock) = (Vec::new(), None, false);
    while let Some(&byte) = text.0.first() {
        if let Some((number, _)) = text.number() {
            if !has_clock && text.eat(b':') {
                has_clock = true;
                fields[field::HOUR] = number;
                fields[field::MINUTE] = text.number()?.0;
                if text.eat(b':') {
                    fields[field::SECOND] = text.number()?.0;
                    if text.eat(b'.') {
                        fields[field::MILLISECOND] = text.milliseconds()?;
                    }
                }
            } else if numbers.len() < 3 {
                numbers.push(number);
            } else {
                return None;
            }
        } else if byte.is_ascii_alphabetic() {
            let word = text.run(u8::is_ascii_alphabetic);
            let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
            let names =
                |name: &&str| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
            if let Some(index) = MONTHS.iter().position(names) {
                month = Some(index as f64 + 1.0);
            } else if let Some(&(_, hours)) = ZONES.iter().find(|(name, _)| is(name)) {
                reading.offset = Some(f64::from(hours) * 60.0);
            } else if has_clock && (is("am") || is("pm")) && fields[field::HOUR] <= 12.0 {
                fields[field::HOUR] = fields[field::HOUR] % 12.0 + if is("pm") { 12.0 } else { 0.0 };
            } else if has_clock || !numbers.is_empty() {
                // Only what comes first, such as the day of the week, may be unknown.
                return None;
            }
        } else if (has_clock || reading.offset == Some(0.0))
            && let Some(sign) = text.sign()
        {
            reading.offset = Some(sign * text.offset()?);
        } else if text.eat(b'(') {
            text.skip_comment();
        } else {
            text.0 = &text.0[1..];
        }
    }
    let is_day = |number: f64| (1.0..=31.0).contains(&number);
    let (year, month, day) = match (month, numbers.as_slice()) {
        (Some(month), &[day]) if is_day(day) => (2001.0, month, day),
        (Some(month), &[year]) => (year, month, 1.0),
        (Some(month), &[day, year]) if is_day(day) => (year, month, day),
        (Some(month), &[year, day]) => (year, month, day),
        (None, &[month]) if is_day(month) => (2001.0, month, 1.0),
        (None, &[year]) => (year, 1.0, 1.0),
        (None, &[month, day]) if is_day(month) => (2001.0, month, day),
        (None, &[year, month]) => (year, month, 1.0),
        (None, &[month, day, year]) if is_day(month) => (year, month, day),
        (None, &[year, month, day]) => (year, month, day),
        _ => return None,
    };
    fields[field::YEAR] = if year < 50.0 { year + 2000.0 } else { calendar::full_year(year) };
    fields[field::MONTH] = month - 1.0;
    fields[field::DAY] = day;
    Some(reading)
}
