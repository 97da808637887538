//! The old methods of strings that wrap them in an element of HTML.

use super::{append, this_string};
use crate::prelude::*;

macro_rules! methods {
    ($($name:literal $element:literal $attribute:literal,)*) => {
        &[$(Builtin::method($name, !$attribute.is_empty() as u32, |vm, call| wrap(vm, call, $element, $attribute)),)*]
    };
}

pub const METHODS: &[Builtin] = methods! {
    "anchor" "a" "name",
    "big" "big" "",
    "blink" "blink" "",
    "bold" "b" "",
    "fixed" "tt" "",
    "fontcolor" "font" "color",
    "fontsize" "font" "size",
    "italics" "i" "",
    "link" "a" "href",
    "small" "small" "",
    "strike" "strike" "",
    "sub" "sub" "",
    "sup" "sup" "",
};

fn wrap(vm: &mut Machine, call: &Call, element: &str, attribute: &str) -> Result<Value> {
    let (string, mut text) = (this_string(vm, call)?, TextBuilder::new());
    text.push_str(&format!("<{element}"));
    if !attribute.is_empty() {
        let value = vm.to_string(call.argument(0))?;
        text.push_str(&format!(" {attribute}=\""));
        for unit in vm.text(value).units() {
            if unit == u16::from(b'"') { text.push_str("&quot;") } else { text.push(unit) }
        }
        text.push_str("\"");
    }
    text.push_str(">");
    append(vm, &mut text, string)?;
    text.push_str(&format!("</{element}>"));
    text.finish(vm).map(Value::from)
}
