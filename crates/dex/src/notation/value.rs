//! Values as text: arguments and stubs on the way in, and results on the way out.

use std::fmt::Write;

use crate::link::{CLASS, STRING, java_name};
use crate::machine::Value;

/// Reads a value of the type with descriptor `ty`.
///
/// Numbers are decimal or `0x` hexadecimal, signed or not. A string is the text itself, or in double quotes with
/// Java's escapes. An array is `[1, 2]`, and its brackets may be left out.
pub fn parse_value(ty: &str, text: &str) -> Result<Value, String> {
    let wrong = || format!("`{}` is not of type {}", text.escape_debug(), type_name(ty));
    let boxes = [
        ("Boolean", "Z"),
        ("Byte", "B"),
        ("Character", "C"),
        ("Short", "S"),
        ("Integer", "I"),
        ("Long", "J"),
        ("Float", "F"),
        ("Double", "D"),
    ];
    let class = ty.strip_prefix("Ljava/lang/").and_then(|name| name.strip_suffix(';')).unwrap_or_default();
    let word = text.trim();
    Ok(match ty {
        "V" => Value::Void,
        "Z" if ["true", "1"].contains(&word) => Value::Boolean(true),
        "Z" if ["false", "0"].contains(&word) => Value::Boolean(false),
        "B" => Value::Byte(integer(word, 8).ok_or_else(wrong)? as i8),
        "S" => Value::Short(integer(word, 16).ok_or_else(wrong)? as i16),
        "I" => Value::Int(integer(word, 32).ok_or_else(wrong)? as i32),
        "J" => Value::Long(integer(word, 64).ok_or_else(wrong)?),
        "F" => Value::Float(
            word.parse().or_else(|_| word.trim_end_matches(['f', 'F']).parse()).map_err(|_| wrong())?,
        ),
        "D" => Value::Double(word.parse().map_err(|_| wrong())?),
        "C" => match unquoted(text, '\'').unwrap_or_else(|| string(text))[..] {
            [unit] => Value::Char(unit),
            _ => Value::Char(integer(word, 16).ok_or_else(wrong)? as u16),
        },
        _ if ty.len() > 1 && text == "null" => Value::Null,
        _ if ty == STRING || ["Object", "CharSequence", "Comparable"].contains(&class) => {
            Value::String(string(text))
        }
        CLASS => Value::Class(super::class_descriptor(word)),
        _ if ty.starts_with('[') => {
            let list = word.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
            let elements = match list {
                None if ty == "[C" => string(text).into_iter().map(Value::Char).collect(),
                _ => items(list.unwrap_or(word))
                    .iter()
                    .map(|item| parse_value(&ty[1..], item))
                    .collect::<Result<_, _>>()?,
            };
            Value::Array { descriptor: ty.into(), elements, handle: None }
        }
        _ => match boxes.iter().find(|(name, _)| *name == class) {
            Some((_, primitive)) => parse_value(primitive, text)?,
            None if ty.len() > 1 => {
                return Err(format!("the only {} that can be written is null", type_name(ty)));
            }
            None => return Err(wrong()),
        },
    })
}

fn type_name(ty: &str) -> String {
    let element = ty.trim_start_matches('[');
    java_name(element).escape_debug().to_string() + &"[]".repeat(ty.len() - element.len())
}

/// It may have one of smali's suffixes.
fn integer(word: &str, bits: u32) -> Option<i64> {
    let word = word.strip_suffix(['t', 's', 'L', 'l']).unwrap_or(word);
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let magnitude = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    let number = sign * i128::from(magnitude.ok()?);
    (-(1 << (bits - 1))..1 << bits).contains(&number).then_some(number as i64)
}

fn string(text: &str) -> Vec<u16> {
    unquoted(text, '"').unwrap_or_else(|| text.encode_utf16().collect())
}

/// None unless all of `text` is one literal.
fn unquoted(text: &str, quote: char) -> Option<Vec<u16>> {
    let (mut characters, mut units) = (text.strip_prefix(quote)?.strip_suffix(quote)?.chars(), Vec::new());
    while let Some(character) = characters.next() {
        let character = match character {
            '\\' => match characters.next()? {
                'u' => {
                    units.push(u16::from_str_radix(characters.as_str().get(..4)?, 16).ok()?);
                    characters.nth(3);
                    continue;
                }
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\x08',
                'f' => '\x0c',
                other @ ('\\' | '"' | '\'' | '/') => other,
                _ => return None,
            },
            _ if character == quote => return None,
            _ => character,
        };
        units.extend(character.encode_utf16(&mut [0; 2]).iter());
    }
    Some(units)
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let is_separator = |character| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = is_quoted,
            '"' => is_quoted = !is_quoted,
            '[' if !is_quoted => depth += 1,
            ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    };
    if list.trim().is_empty() { Vec::new() } else { list.split(is_separator).map(str::trim).collect() }
}

/// What Java would print, but that an array shows its elements.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Void => String::new(),
        Value::Char(unit) => String::from_utf16_lossy(&[*unit]),
        Value::String(units) => String::from_utf16_lossy(units),
        Value::Float(number) => float(format!("{number:?}"), format!("{number:E}"), f64::from(*number)),
        Value::Double(number) => float(format!("{number:?}"), format!("{number:E}"), *number),
        Value::Class(descriptor) => java_name(descriptor),
        Value::Object { text, .. } => text.clone(),
        _ => quoted(value),
    }
}

fn float(decimal: String, scientific: String, number: f64) -> String {
    match number.abs() {
        size if !size.is_finite() => decimal.replace("inf", "Infinity"),
        0.0 | 1e-3..1e7 => decimal,
        _ if scientific.contains('.') => scientific,
        _ => scientific.replace('E', ".0E"),
    }
}

/// JSON in ASCII. A `char` is a string, and so are a class, an object and a number that JSON lacks.
pub fn json(value: &Value) -> String {
    literal(value, true)
}

/// As [`json`], for people: it escapes only what cannot be shown safely.
pub fn quoted(value: &Value) -> String {
    literal(value, false)
}

fn literal(value: &Value, is_json: bool) -> String {
    match value {
        Value::Void | Value::Null => "null".into(),
        Value::Boolean(value) => value.to_string(),
        Value::Byte(number) => number.to_string(),
        Value::Short(number) => number.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Long(number) => number.to_string(),
        Value::Float(number) if number.is_finite() => plain(value),
        Value::Double(number) if number.is_finite() => plain(value),
        Value::Char(unit) => string_literal(&[*unit], is_json),
        Value::String(units) => string_literal(units, is_json),
        Value::Array { elements, .. } => {
            let elements: Vec<_> = elements.iter().map(|element| literal(element, is_json)).collect();
            format!("[{}]", elements.join(if is_json { "," } else { ", " }))
        }
        _ => string_literal(&plain(value).encode_utf16().collect::<Vec<_>>(), is_json),
    }
}

fn string_literal(units: &[u16], is_ascii: bool) -> String {
    let mut text = String::from('"');
    for character in char::decode_utf16(units.iter().copied()) {
        let mut buffer = [0; 2];
        let escaped: &[u16] = match character {
            Ok(character @ ('"' | '\\' | '\n' | '\r' | '\t')) => {
                text.extend(character.escape_default());
                continue;
            }
            Ok(character)
                if matches!(character, ' '..='~') || !is_ascii && character.escape_debug().len() == 1 =>
            {
                text.push(character);
                continue;
            }
            Ok(character) => character.encode_utf16(&mut buffer),
            Err(lone) => &[lone.unpaired_surrogate()],
        };
        escaped.iter().for_each(|unit| _ = write!(text, "\\u{unit:04x}"));
    }
    text + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_by_type_and_written_back() {
        let cases = [
            ("B", "0xff", "-1"),
            ("B", "-0x80t", "-128"),
            ("J", "-9223372036854775808", "-9223372036854775808"),
            ("C", "7", r#""7""#),
            ("C", "65", r#""A""#),
            ("D", "1e21", "1.0E21"),
            ("F", "0.1f", "0.1"),
            ("D", "-Infinity", r#""-Infinity""#),
            (STRING, r#"a "b" \n é"#, r#""a \"b\" \\n \u00e9""#),
            (STRING, r#""\ud83d\u0000\n""#, r#""\ud83d\u0000\n""#),
            (STRING, r#""a" "b""#, r#""\"a\" \"b\"""#),
            (STRING, r#""null""#, r#""null""#),
            ("[[I", "[[1, 2], [], null]", "[[1,2],[],null]"),
            ("[Ljava/lang/String;", r#"a, "b,\"]""#, r#"["a","b,\"]"]"#),
            ("Ljava/lang/Integer;", "4", "4"),
        ];
        for (ty, text, expected) in cases {
            assert_eq!(json(&parse_value(ty, text).unwrap()), expected);
        }
        for (ty, text) in [("B", "256"), ("I", "-2147483649"), ("Z", "yes"), ("I", "null"), ("La/B;", "x")] {
            assert!(parse_value(ty, text).is_err(), "{text}");
        }
    }

    #[test]
    fn people_see_letters_but_no_controls() {
        assert_eq!(quoted(&Value::String("é\x1b\u{202e}".encode_utf16().collect())), r#""é\u001b\u202e""#);
    }
}
