//! Which loops need no poll for the collector.
//!
//! A thread that never polls would stop all others at their next collection. A counted loop that has no
//! other loop or call in it ends by itself, and in most programs soon.

use super::Translator;
use crate::decode::instruction::{Operand, Operation, Operator, Register, Test};
use crate::layout::Kind;
use seaglass_bytecode::flow::{BlockId, Cycle};

/// How far past its header, in the order of the flow, the blocks of a counted loop may lie.
const MAX_SPAN: usize = 256;

impl Translator<'_> {
    pub(super) fn is_counted_loop(&self, header: BlockId) -> bool {
        let (flow, listing) = (self.flow, &self.verified.listing);
        let Some(body) = self.innermost_body(header) else { return false };
        let operations =
            |block: BlockId| listing.of(&flow[block]).iter().map(|instruction| instruction.operation);
        let mut latches = body.iter().copied().filter(|&block| flow.successors(block).contains(&header));
        let (Some(latch), None) = (latches.next(), latches.next()) else { return false };
        if body.iter().flat_map(|&block| operations(block)).any(|operation| operation.has_result()) {
            return false;
        }

        // What every turn adds to a register, if nothing else writes it.
        let step = |counter: Register| {
            let writes = |operation: &Operation| {
                operation
                    .destination()
                    .is_some_and(|(to, is_wide)| to == counter || is_wide && to + 1 == counter)
            };
            let mut all = body
                .iter()
                .flat_map(|&block| operations(block).filter(writes).map(move |write| (block, write)));
            match (all.next()?, all.next()) {
                (
                    (
                        block,
                        Operation::Binary {
                            operator: Operator::Add,
                            kind: Kind::Int,
                            left,
                            right: Operand::Literal(step),
                            ..
                        },
                    ),
                    None,
                ) if left == counter && [header, latch].contains(&block) => Some(step),
                _ => None,
            }
        };
        // An inclusive bound may be the last integer, so only zero is trusted as one.
        [header, latch].into_iter().any(|block| {
            let Some(Operation::If { test, left, right, .. }) = operations(block).next_back() else {
                return false;
            };
            let stays = [0, 1].map(|side| body.contains(&flow.successors(block)[side]));
            let direction = match (test, stays) {
                (Test::Less, [true, false]) | (Test::GreaterOrEqual, [false, true]) => 1,
                (Test::Greater, [true, false]) | (Test::LessOrEqual, [false, true]) => -1,
                (Test::GreaterOrEqual, [true, false]) | (Test::Less, [false, true]) if right.is_none() => -1,
                _ => return false,
            };
            let moves =
                |counter, direction| step(counter).is_some_and(|step: i32| step.signum() == direction);
            moves(left, direction) || right.is_some_and(|right| moves(right, -direction))
        })
    }

    /// The blocks of a small loop that has no other in it, and no handlers.
    fn innermost_body(&self, header: BlockId) -> Option<Vec<BlockId>> {
        let flow = self.flow;
        let near = flow.blocks().skip(header.index()).take(MAX_SPAN);
        let body: Vec<_> =
            near.filter(|&block| block == header || flow[block].enclosing == Some(header)).collect();
        let is_plain = |&block: &BlockId| {
            let mut exits = flow.successors(block).iter().chain(&flow[block].landing);
            flow[block].landing.is_none_or(|landing| flow.loop_of(landing) != Some(header))
                && exits.all(|&next| match flow[next].enclosing == Some(header) {
                    true => flow[next].cycle == Cycle::None && next.index() < header.index() + MAX_SPAN,
                    false => true,
                })
        };
        (flow[header].cycle == Cycle::Loop && body.iter().all(is_plain)).then_some(body)
    }
}
