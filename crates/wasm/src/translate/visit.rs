//! Joins the parser's visitor to code that matches on an [`Operator`].

use wasmparser::{FrameKind, FrameStack, Operator, VisitOperator, VisitSimdOperator};

/// Takes the instructions of a valid function, sorted into three families.
pub(super) trait Reader {
    /// The kind of the innermost construct, until the function has ended.
    fn innermost(&self) -> Option<FrameKind>;
    fn general(&mut self, operator: &Operator);
    fn atomic(&mut self, operator: &Operator);
    fn vector(&mut self, operator: &Operator);
}

pub(super) struct Visitor<R>(pub R);

macro_rules! family {
    (threads, $reader:expr, $operator:expr) => {
        $reader.atomic($operator)
    };
    (simd, $reader:expr, $operator:expr) => {
        $reader.vector($operator)
    };
    (relaxed_simd, $reader:expr, $operator:expr) => {
        $reader.vector($operator)
    };
    ($proposal:ident, $reader:expr, $operator:expr) => {
        $reader.general($operator)
    };
}

macro_rules! forward {
    ($(@$proposal:ident $op:ident $({ $($field:ident: $type:ty),* })? => $visit:ident ($($note:tt)*))*) => {$(
        #[inline]
        fn $visit(&mut self $($(, $field: $type)*)?) {
            family!($proposal, self.0, &Operator::$op $({ $($field),* })?)
        }
    )*};
}

impl<'a, R: Reader> VisitOperator<'a> for Visitor<R> {
    type Output = ();

    fn simd_visitor(&mut self) -> Option<&mut dyn VisitSimdOperator<'a, Output = ()>> {
        Some(self)
    }

    wasmparser::for_each_visit_operator!(forward);
}

impl<'a, R: Reader> VisitSimdOperator<'a> for Visitor<R> {
    wasmparser::for_each_visit_simd_operator!(forward);
}

impl<R: Reader> FrameStack for Visitor<R> {
    #[inline]
    fn current_frame(&self) -> Option<FrameKind> {
        self.0.innermost()
    }
}

/// The tag that a clause of a `try_table` catches, whether it passes the exception on, and its label.
pub(super) fn clause_parts(clause: wasmparser::Catch) -> (Option<u32>, bool, u32) {
    match clause {
        wasmparser::Catch::One { tag, label } => (Some(tag), false, label),
        wasmparser::Catch::OneRef { tag, label } => (Some(tag), true, label),
        wasmparser::Catch::All { label } => (None, false, label),
        wasmparser::Catch::AllRef { label } => (None, true, label),
    }
}

/// The depths that a `br_table` names, with the default last.
pub(super) fn table_depths(table: &wasmparser::BrTable) -> impl Iterator<Item = u32> {
    table.targets().map(|depth| depth.expect("the function is valid")).chain([table.default()])
}
