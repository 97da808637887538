//! Methods as `explain` finds and lists them.

use seaglass_explain::{Line, Searchable, Subject};
use seaglass_ir::FunctionId;
use seaglass_runtime::FrontEnd;

use crate::link::{Body, LIBRARY, Linker, java_name};

pub struct Methods<'a>(pub &'a Linker);

impl Methods<'_> {
    /// A native method has no lines.
    fn listing(&self, function: FunctionId) -> Result<Vec<Line>, String> {
        let linker = self.0;
        let Some((method, Body::Code(offset))) =
            linker.method(function).map(|method| (method, linker.body(method)))
        else {
            return Ok(Vec::new());
        };
        let class = linker.numbered(method.class);
        let file = linker.file(class.file);
        let code = file.code(offset).map_err(|error| error.to_string())?;
        let source = file.find_class(&class.name).and_then(|id| file.class(id).source_file);
        let source = source.map_or_else(|| java_name(&class.name), |name| file.string(name).to_string());
        let lines = file.lines(&code);
        let listed = file.instructions(&code).flatten().map(|instruction| {
            let source = lines.at(instruction.pc).map(|line| format!("{source}:{line}"));
            Line { offset: instruction.pc, text: instruction.text(file).to_string(), source }
        });
        Ok(listed.collect())
    }
}

impl Subject for Methods<'_> {
    fn label(&self, function: FunctionId) -> String {
        self.0.name(function)
    }

    fn listings(&self, functions: &[FunctionId]) -> Result<Vec<Vec<Line>>, String> {
        functions.iter().map(|&function| self.listing(function)).collect()
    }
}

impl Searchable for Methods<'_> {
    fn has_body(&self, function: FunctionId) -> bool {
        function.0 < self.0.function_count() && self.0.method(function).is_some()
    }

    /// Each is as in smali, and as `com.a.B.c(I)V`. The program's own are also `B.c(I)V` and `c(I)V`.
    fn names(&self) -> Vec<(FunctionId, String)> {
        let (mut names, mut first) = (Vec::new(), 0);
        for number in 0..self.0.file_count() {
            let file = self.0.file(number);
            for class in file.class_ids().map(|id| file.class(id)) {
                let descriptor = file.descriptor(class.ty);
                if (0..number).any(|earlier| self.0.file(earlier).find_class(descriptor).is_some()) {
                    continue;
                }
                for method in file.members(&class).unwrap_or_default().methods() {
                    let (function, smali) = (FunctionId(first + method.id.0), file.method_text(method.id));
                    let (class, selector) = (java_name(descriptor), &smali[descriptor.len() + "->".len()..]);
                    if number != LIBRARY {
                        let simple = class.rsplit('.').next().unwrap_or_default();
                        names.extend([
                            (function, format!("{simple}.{selector}")),
                            (function, selector.into()),
                        ]);
                    }
                    names.push((function, format!("{class}.{selector}")));
                    names.push((function, smali));
                }
            }
            first += file.counts().methods;
        }
        names
    }
}
