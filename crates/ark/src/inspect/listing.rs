//! Functions as `explain` finds and lists them.

use std::sync::Arc;

use seaglass_explain::{Line, Searchable, Subject};
use seaglass_ir::FunctionId;
use seaglass_runtime::FrontEnd;

use super::full_name;
use crate::decode::{File, IdKind, Literal, MethodId, Result};
use crate::front_end::Translator;
use crate::translate::method_of;

/// How many of a literal array's entries are shown.
const MOST_LITERALS: usize = 8;

/// Only a method's own function can be asked for, but stubs may be inlined into it.
pub struct Functions<'a>(pub &'a Arc<File>);

impl Functions<'_> {
    fn listing(&self, method: MethodId) -> Result<Vec<Line>> {
        let (file, code) = (self.0, self.0.code(method)?);
        let locations = file.lines(method);
        let operand = |kind, id| self.operand(method, kind, id).unwrap_or_else(|error| format!("<{error}>"));
        let lines = file.instructions(&code)?.into_iter().map(|instruction| {
            let location = locations.at(instruction.offset).unwrap_or_default();
            let source = location.file.zip(location.line).map(|(file, line)| format!("{file}:{line}"));
            Line { offset: instruction.offset, text: instruction.text(code.locals, &operand), source }
        });
        Ok(lines.collect())
    }

    fn operand(&self, method: MethodId, kind: IdKind, id: u16) -> Result<String> {
        let file = self.0;
        Ok(match kind {
            IdKind::String => format!("{:?}", file.string_operand(method, id)?),
            IdKind::Method => file.mangled_name(file.method_operand(method, id)?).to_string(),
            IdKind::Literals => {
                let literals = file.literals_operand(method, id)?;
                let shown = literals.iter().take(MOST_LITERALS).map(|&literal| self.literal(literal));
                let shown: Vec<_> =
                    shown.chain((literals.len() > MOST_LITERALS).then(|| "...".into())).collect();
                format!("[{}]", shown.join(", "))
            }
        })
    }

    fn literal(&self, literal: Literal<'_>) -> String {
        match literal {
            Literal::Null => "null".into(),
            Literal::Boolean(value) => value.to_string(),
            Literal::Integer(value) => value.to_string(),
            Literal::Double(value) => format!("{value:?}"),
            Literal::String(text) | Literal::Implements(text) => format!("{text:?}"),
            Literal::Method(id) | Literal::Getter(id) | Literal::Setter(id) => {
                self.0.mangled_name(id).to_string()
            }
            Literal::MethodLength(length) => format!("length {length}"),
            Literal::Accessor => "accessor".into(),
            Literal::Array(_) => "[...]".into(),
        }
    }
}

impl Subject for Functions<'_> {
    fn label(&self, function: FunctionId) -> String {
        match self.has_body(function) {
            true => full_name(self.0, MethodId(function.0)),
            false => Translator::new(self.0.clone()).name(function),
        }
    }

    fn listings(&self, functions: &[FunctionId]) -> std::result::Result<Vec<Vec<Line>>, String> {
        let listing =
            |&function| method_of(self.0, function).map_or(Ok(Vec::new()), |id| self.listing(MethodId(id)));
        functions.iter().map(listing).collect::<Result<_>>().map_err(|error| error.to_string())
    }
}

impl Searchable for Functions<'_> {
    fn has_body(&self, function: FunctionId) -> bool {
        (function.0 as usize) < self.0.methods().len()
    }

    /// The name in JavaScript and the one in the file, each with and without its record.
    fn names(&self) -> Vec<(FunctionId, String)> {
        let file = self.0;
        let names = file.methods().iter().zip((0..).map(MethodId)).flat_map(|(method, id)| {
            let record = &file.record(method.record).name;
            let names =
                [file.function_name(id), file.mangled_name(id)].into_iter().filter(|name| !name.0.is_empty());
            names
                .flat_map(move |name| [name.to_string(), format!("{record}.{name}")])
                .map(move |name| (FunctionId(id.0), name))
        });
        names.collect()
    }
}
