//! Turns private memory into values.
//!
//! A *cell* is some bytes that every access touches whole or not at all. An access whose address has a few
//! unknown bits picks among its cells with selects, which lanes do far faster than a gather.

use super::scalar::{convert_bits, split_constant};
use super::{flow_of, nodes_of, rewrite};
use crate::copy::{Copying, Rewrite};
use crate::function::Scratch;
use rustc_hash::FxHashMap;
use seaglass_ir::analysis::LoopId;
use seaglass_ir::{
    Block, Builder, Condition, Format, Graph, Op, Segment, Type, Value, Variable, Width, possible_bits,
};
use std::collections::BTreeMap;

/// An access may reach up to two to this power of cells.
const MOST_UNKNOWN_BITS: u32 = 4;

/// An offset and a size.
type Span = (u32, u32);

struct Cell {
    ty: Type,
    variable: Variable,
    /// The accesses that may touch it.
    nodes: Vec<Value>,
}

struct Promotion {
    cells: BTreeMap<Span, Cell>,
    /// The cells of each access that goes.
    reaches: FxHashMap<Value, Vec<Span>>,
    assigned: Vec<Vec<Variable>>,
}

/// Promotes the private memory of the first graph, unless anything else might touch it.
pub(super) fn promote(graphs: &mut [Graph], scratch: &mut Scratch) {
    let is_shared = graphs[1..].iter().any(|graph| {
        nodes_of(graph, flow_of(graph).order())
            .any(|node| segment_of(graph.op(node)) == Some(Segment::Private))
    });
    if !is_shared && let Some(mut promotion) = Promotion::plan(&graphs[0]) {
        rewrite(&mut graphs[0], scratch, &mut promotion);
    }
}

pub(super) fn segment_of(op: Op) -> Option<Segment> {
    match op {
        Op::SegmentBase(segment)
        | Op::SegmentLoad(segment, ..)
        | Op::SegmentStore(segment, ..)
        | Op::SegmentAtomic(segment, ..)
        | Op::SegmentCompareExchange(segment, _) => Some(segment),
        _ => None,
    }
}

/// Every value that an address may have, if they are few.
fn addresses(graph: &Graph, address: Value) -> Option<Vec<u32>> {
    let (rest, constant) = split_constant(graph, address);
    let bits = rest.map_or(0, |rest| possible_bits(graph, rest) as u32);
    let subsets = std::iter::successors(Some(bits), |&subset| (subset != 0).then(|| (subset - 1) & bits));
    (bits.count_ones() <= MOST_UNKNOWN_BITS)
        .then(|| subsets.map(|subset| subset.wrapping_add(constant)).collect())
}

impl Promotion {
    fn plan(graph: &Graph) -> Option<Self> {
        let flow = flow_of(graph);
        let (mut cells, mut reaches) = (BTreeMap::<Span, Cell>::new(), FxHashMap::default());
        for node in nodes_of(graph, flow.order()) {
            let (format, ty) = match graph.op(node) {
                op if segment_of(op) != Some(Segment::Private) => continue,
                Op::SegmentLoad(_, format, _) => (format, graph.ty(node)),
                Op::SegmentStore(_, format, _) => (format, graph.ty(graph[node].args[1])),
                _ => return None,
            };
            let offsets = addresses(graph, graph[node].args[0])?;
            let spans: Vec<Span> = offsets.into_iter().map(|offset| (offset, format.bytes(ty))).collect();
            for &span in &spans {
                let ty = if format == Format::Whole { ty } else { Type::I32 };
                let variable = Variable(cells.len() as u32);
                cells.entry(span).or_insert(Cell { ty, variable, nodes: Vec::new() }).nodes.push(node);
            }
            reaches.insert(node, spans);
        }

        // What overlaps stays in memory, and so does all that an access of it may also reach.
        let end = |(offset, bytes): Span| u64::from(offset) + u64::from(bytes);
        let (mut staying, mut furthest) = (Vec::new(), (0, 0));
        for &span in cells.keys() {
            if u64::from(span.0) < end(furthest) {
                staying.extend([furthest, span]);
            }
            furthest = std::cmp::max_by_key(furthest, span, |&span| end(span));
        }
        while let Some(span) = staying.pop() {
            let nodes = cells.remove(&span).into_iter().flat_map(|cell| cell.nodes);
            staying.extend(nodes.filter_map(|node| reaches.remove(&node)).flatten());
        }

        let assigned = flow.loops().map(|id| {
            let stores = nodes_of(graph, flow.blocks(id)).filter(|&node| graph.ty(node) == Type::Void);
            let spans = stores.filter_map(|node| reaches.get(&node)).flatten();
            let mut variables: Vec<Variable> = spans.map(|span| cells[span].variable).collect();
            variables.sort_unstable();
            variables.dedup();
            variables
        });
        let assigned = assigned.collect();
        // The builder's variables do not survive a loop with several entries.
        (flow.is_reducible() && !cells.is_empty()).then_some(Self { cells, reaches, assigned })
    }
}

impl Rewrite for Promotion {
    fn enter(&mut self, copy: &mut Copying, block: Block) {
        if block == Block::ENTRY {
            copy.b.reserve_variables(self.cells.values().map(|cell| cell.variable.0 + 1).max().unwrap_or(0));
            for cell in self.cells.values() {
                let zero = copy.b.zero(cell.ty);
                copy.b.set(cell.variable, zero);
            }
        }
    }

    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let spans = self.reaches.get(&node)?;
        let (operands, source) = (copy.operands(node), copy.source);
        let b = &mut *copy.b;
        let address = convert_bits(b, operands[0], Type::I32);
        let is_at = |b: &mut Builder, offset: u32| match spans.len() {
            1 => b.i32(1),
            _ => b.with_constant(Op::Compare(Condition::Equal), address, offset.into()),
        };
        let Op::SegmentLoad(_, format, _) = source.op(node) else {
            for span in spans {
                let Cell { ty, variable, .. } = self.cells[span];
                let (new, old) = (convert_bits(b, operands[1], ty), b.get(variable, ty));
                let is_here = is_at(b, span.0);
                let value = b.select(is_here, new, old);
                b.set(variable, value);
            }
            return Some(Value::NONE);
        };
        let mut chosen = None;
        for span in spans {
            let Cell { ty, variable, .. } = self.cells[span];
            let held = b.get(variable, ty);
            let held = convert_bits(b, held, source.ty(node));
            let is_here = is_at(b, span.0);
            chosen = Some(chosen.map_or(held, |other| b.select(is_here, held, other)));
        }
        chosen.map(|value| extend(b, value, format))
    }

    fn assigned_in(&self, id: LoopId) -> Vec<Variable> {
        self.assigned[id.index()].clone()
    }
}

fn extend(b: &mut Builder, value: Value, format: Format) -> Value {
    match format {
        Format::Whole | Format::U32 => value,
        Format::U8 => b.with_constant(Op::And, value, 0xff),
        Format::U16 => b.with_constant(Op::And, value, 0xffff),
        Format::S8 => b.emit(Op::ExtendLow(Width::W8), &[value]),
        Format::S16 => b.emit(Op::ExtendLow(Width::W16), &[value]),
        Format::S32 => b.emit(Op::ExtendLow(Width::W32), &[value]),
    }
}
