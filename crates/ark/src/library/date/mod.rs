//! `Date`. Its one field is its time value.

mod calendar;
mod format;
mod parse;
mod zone;

use std::time::{SystemTime, UNIX_EPOCH};

use calendar::field::{DAY, HOUR, MILLISECOND, MINUTE, MONTH, SECOND, YEAR};

use super::{arguments, define_alias, symbol};
use crate::prelude::*;

const LOCAL: bool = true;
const UTC: bool = false;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("now", 0, |_, _| Ok(now().into())),
    Builtin::method("parse", 1, |vm, call| {
        let string = vm.to_string(call.argument(0))?;
        Ok(parse::time_value(vm.to_rust(string).as_bytes()).into())
    }),
    Builtin::method("UTC", 7, |vm, call| Ok(calendar::clip(time_from_fields(vm, call)?).into())),
];

const METHODS: &[Builtin] = &[
    Builtin::method("toString", 0, |vm, call| text(vm, call, format::whole)),
    Builtin::method("toDateString", 0, |vm, call| text(vm, call, format::date)),
    Builtin::method("toTimeString", 0, |vm, call| text(vm, call, format::clock)),
    Builtin::method("toISOString", 0, |vm, call| match this_time(vm, call)? {
        time if time.is_nan() => Err(vm.range_error("Invalid time value")),
        _ => text(vm, call, format::iso),
    }),
    Builtin::method("toUTCString", 0, |vm, call| text(vm, call, format::utc)),
    Builtin::method("toLocaleString", 0, |vm, call| text(vm, call, format::localized)),
    Builtin::method("toLocaleDateString", 0, |vm, call| text(vm, call, format::localized_date)),
    Builtin::method("toLocaleTimeString", 0, |vm, call| text(vm, call, format::localized_clock)),
    Builtin::method("toJSON", 1, to_json),
    Builtin::method("valueOf", 0, |vm, call| read(vm, call, UTC, |time| time)),
    Builtin::method("getTime", 0, |vm, call| read(vm, call, UTC, |time| time)),
    Builtin::method("setTime", 1, |vm, call| {
        this_time(vm, call)?;
        let time = vm.to_number(call.argument(0))?;
        store(vm, call, time)
    }),
    Builtin::method("getTimezoneOffset", 0, |vm, call| {
        read(vm, call, UTC, |time| (time - zone::to_local(time)) / calendar::MINUTE)
    }),
    Builtin::method("getDay", 0, |vm, call| read(vm, call, LOCAL, |time| calendar::weekday(time) as f64)),
    Builtin::method("getUTCDay", 0, |vm, call| read(vm, call, UTC, |time| calendar::weekday(time) as f64)),
    Builtin::method("getYear", 0, |vm, call| {
        read(vm, call, LOCAL, |time| calendar::split(time)[YEAR] - 1900.0)
    }),
    Builtin::method("setYear", 1, |vm, call| {
        let time = this_time(vm, call)?;
        let year = calendar::full_year(vm.to_number(call.argument(0))?);
        replace_fields(vm, call, time, LOCAL, YEAR, &[year])
    }),
    getter::<YEAR, LOCAL>("getFullYear"),
    getter::<MONTH, LOCAL>("getMonth"),
    getter::<DAY, LOCAL>("getDate"),
    getter::<HOUR, LOCAL>("getHours"),
    getter::<MINUTE, LOCAL>("getMinutes"),
    getter::<SECOND, LOCAL>("getSeconds"),
    getter::<MILLISECOND, LOCAL>("getMilliseconds"),
    getter::<YEAR, UTC>("getUTCFullYear"),
    getter::<MONTH, UTC>("getUTCMonth"),
    getter::<DAY, UTC>("getUTCDate"),
    getter::<HOUR, UTC>("getUTCHours"),
    getter::<MINUTE, UTC>("getUTCMinutes"),
    getter::<SECOND, UTC>("getUTCSeconds"),
    getter::<MILLISECOND, UTC>("getUTCMilliseconds"),
    setter::<YEAR, LOCAL>("setFullYear"),
    setter::<MONTH, LOCAL>("setMonth"),
    setter::<DAY, LOCAL>("setDate"),
    setter::<HOUR, LOCAL>("setHours"),
    setter::<MINUTE, LOCAL>("setMinutes"),
    setter::<SECOND, LOCAL>("setSeconds"),
    setter::<MILLISECOND, LOCAL>("setMilliseconds"),
    setter::<YEAR, UTC>("setUTCFullYear"),
    setter::<MONTH, UTC>("setUTCMonth"),
    setter::<DAY, UTC>("setUTCDate"),
    setter::<HOUR, UTC>("setUTCHours"),
    setter::<MINUTE, UTC>("setUTCMinutes"),
    setter::<SECOND, UTC>("setUTCSeconds"),
    setter::<MILLISECOND, UTC>("setUTCMilliseconds"),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::DatePrototype.object();
    let constructor = vm.define_constructor("Date", 7, construct, prototype);
    vm.define_builtins(constructor, "Date", FUNCTIONS);
    vm.define_builtins(prototype, "Date.prototype", METHODS);
    let alias = vm.key("toGMTString");
    define_alias(vm, prototype, alias, "toUTCString");
    symbol::define_to_primitive(vm, prototype, to_primitive);
}

const fn getter<const FIELD: usize, const IS_LOCAL: bool>(name: &'static str) -> Builtin {
    Builtin::method(name, 0, |vm, call| read(vm, call, IS_LOCAL, |time| calendar::split(time)[FIELD]))
}

const fn setter<const FIELD: usize, const IS_LOCAL: bool>(name: &'static str) -> Builtin {
    Builtin::method(name, settable(FIELD) as _, |vm, call| write(vm, call, IS_LOCAL, FIELD))
}

/// A setter takes its own field and the smaller ones, of the date or of the clock.
const fn settable(first: usize) -> usize {
    if first < HOUR { HOUR - first } else { MILLISECOND + 1 - first }
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0.0, |elapsed| elapsed.as_millis() as f64)
}

fn time_of(vm: &mut Machine, date: Object) -> f64 {
    vm.field(date, 0).as_number().unwrap_or(f64::NAN)
}

/// How the console shows a date.
pub fn display(vm: &mut Machine, date: Object) -> String {
    formatted(time_of(vm, date), format::iso)
}

fn this_time(vm: &mut Machine, call: &Call) -> Result<f64> {
    let date = arguments::receiver(vm, call, Kind::Date)?;
    Ok(time_of(vm, date))
}

fn store(vm: &mut Machine, call: &Call, time: f64) -> Result<Value> {
    let date = arguments::receiver(vm, call, Kind::Date)?;
    let time = calendar::clip(time).into();
    vm.set_field(date, 0, time);
    Ok(time)
}

fn time_from_fields(vm: &mut Machine, call: &Call) -> Result<f64> {
    let mut fields = calendar::ORIGIN;
    fields[YEAR] = calendar::full_year(vm.to_number(call.argument(0))?);
    for (field, &argument) in fields.iter_mut().zip(call.arguments()).skip(1) {
        *field = vm.to_number(argument)?;
    }
    Ok(calendar::join(fields))
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    if call.new_target.is_undefined() {
        return Ok(vm.string(&format::whole(now())).into());
    }
    let time = match *call.arguments() {
        [] => now(),
        [value] => match vm.of_kind(value, Kind::Date) {
            Some(date) => time_of(vm, date),
            None => {
                let value = vm.to_primitive(value, Hint::Default)?;
                match value.as_string() {
                    Some(string) => parse::time_value(vm.to_rust(string).as_bytes()),
                    None => vm.to_number(value)?,
                }
            }
        },
        _ => zone::from_local(time_from_fields(vm, call)?),
    };
    arguments::wrap_if_new(vm, call, Kind::Date, Intrinsic::DatePrototype, calendar::clip(time).into())
}

fn read(vm: &mut Machine, call: &Call, is_local: bool, part: fn(f64) -> f64) -> Result<Value> {
    Ok(match this_time(vm, call)? {
        time if time.is_nan() => time,
        time => part(if is_local { zone::to_local(time) } else { time }),
    }
    .into())
}

fn write(vm: &mut Machine, call: &Call, is_local: bool, first: usize) -> Result<Value> {
    let time = this_time(vm, call)?;
    let count = call.arguments().len().clamp(1, settable(first));
    let values = (0..count).map(|index| vm.to_number(call.argument(index))).collect::<Result<Vec<_>>>()?;
    replace_fields(vm, call, time, is_local, first, &values)
}

fn replace_fields(
    vm: &mut Machine,
    call: &Call,
    time: f64,
    is_local: bool,
    first: usize,
    values: &[f64],
) -> Result<Value> {
    let mut fields = calendar::split(match time {
        _ if time.is_nan() && first == YEAR => 0.0,
        _ if time.is_nan() => return Ok(time.into()),
        _ if is_local => zone::to_local(time),
        _ => time,
    });
    fields[first..][..values.len()].copy_from_slice(values);
    let time = calendar::join(fields);
    store(vm, call, if is_local { zone::from_local(time) } else { time })
}

fn formatted(time: f64, format: fn(f64) -> String) -> String {
    if time.is_nan() { "Invalid Date".to_owned() } else { format(time) }
}

fn text(vm: &mut Machine, call: &Call, format: fn(f64) -> String) -> Result<Value> {
    let text = formatted(this_time(vm, call)?, format);
    Ok(vm.string(&text).into())
}

fn to_json(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = vm.to_object(call.this)?.into();
    if vm.to_primitive(object, Hint::Number)?.as_number().is_some_and(|time| !time.is_finite()) {
        return Ok(Value::NULL);
    }
    vm.invoke(object, vm.names.to_iso_string, &[])
}

fn to_primitive(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = arguments::object(vm, call.this)?;
    match call.argument(0).as_string().map(|hint| vm.to_rust(hint)).as_deref() {
        Some("string" | "default") => vm.ordinary_to_primitive(object, Hint::String),
        Some("number") => vm.ordinary_to_primitive(object, Hint::Number),
        _ => Err(arguments::incompatible(vm, call.argument(0), "a hint")),
    }
}
