//! Machine code as rows of text, with labels, callees, traps and places. Only decoding depends on the target.

mod aarch64;
mod x64;

use crate::Subject;
use crate::bytecode::Bytecode;
use crate::explanation::Row;
use seaglass_codegen::{Code, Target};
use std::collections::{BTreeMap, BTreeSet};

/// Stands in the text of an [`Instruction`] for the name of what it refers to.
const REFERENT: &str = "<referent>";

pub(crate) struct Machine {
    /// The target and the sizes.
    pub summary: String,
    pub rows: Vec<Row>,
}

struct Instruction {
    offset: u32,
    text: String,
    /// The offset of the code or data that it names by its distance.
    referent: Option<i64>,
}

/// A constant or a jump table.
struct Datum<'a> {
    offset: u32,
    bytes: &'a [u8],
    /// Where the entries of a jump table lead.
    targets: Option<Vec<u32>>,
}

impl Machine {
    pub fn new(subject: &dyn Subject, bytecode: &mut Bytecode, code: &Code, target: Target) -> Self {
        let decode = if target.is_aarch64() { aarch64::decode } else { x64::decode };
        let instructions = decode(&code.bytes[..code.instructions_end as usize]);
        let callees: BTreeMap<_, _> = code.relocations.iter().map(|it| (it.offset, it.callee)).collect();
        let referents: BTreeSet<u32> = instructions
            .iter()
            .filter(|instruction| !callees.contains_key(&instruction.offset))
            .filter_map(|instruction| instruction.referent?.try_into().ok())
            .filter(|&offset| (offset as usize) < code.bytes.len())
            .collect();
        let data = data(code, &instructions, &referents);
        let labels = labels(code, &referents, &data);
        let name = |offset: i64| {
            let label = offset.try_into().ok().and_then(|offset| labels.get(&offset));
            label.cloned().unwrap_or_else(|| format!("{offset:#x}"))
        };

        let mut notes: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        let mut note = |offset, text| notes.entry(offset).or_default().push(text);
        callees.iter().for_each(|(&offset, &callee)| note(offset, subject.label(callee)));
        code.trap_sites.iter().for_each(|site| note(site.offset, format!("trap {}", site.trap)));
        for site in &code.call_sites {
            let call =
                instructions[instructions.partition_point(|it| it.offset < site.return_offset) - 1].offset;
            site.handler.inspect(|&handler| note(call, format!("throws to {}", name(handler.into()))));
            let slots = [&site.references, &code.permanent_references].map(|it| it.len());
            if let count @ 1.. = slots.iter().sum::<usize>() {
                note(call, format!("references in the frame: {count}"));
            }
        }

        let mut locator = bytecode.locator(&code.inlined);
        let mut rows = Vec::new();
        for &Instruction { offset, ref text, referent } in &instructions {
            let callee = callees.get(&offset).map(|callee| format!("f{}", callee.0));
            let positions = &code.positions[..code.positions.partition_point(|it| it.0 <= offset)];
            rows.push(Row {
                label: labels.get(&offset).cloned(),
                offset: Some(offset),
                text: text.replace(REFERENT, &callee.or(referent.map(name)).unwrap_or_default()),
                note: notes.get(&offset).map(|notes| notes.join(", ")).unwrap_or_default(),
                place: positions.last().and_then(|&(_, position)| locator.place(position)),
            });
        }
        for Datum { offset, bytes, targets } in data {
            let row = |offset, text| Row {
                label: labels.get(&offset).cloned(),
                offset: Some(offset),
                text,
                ..Row::default()
            };
            match targets {
                Some(targets) => rows.extend(targets.iter().zip(0..).map(|(&target, index)| Row {
                    note: format!("case {index}"),
                    ..row(offset + 4 * index, format!(".distance {}", name(target.into())))
                })),
                None => {
                    let digits: String = bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect();
                    rows.push(row(offset, format!(".constant 0x{digits}")));
                }
            }
        }
        let summary = format!("{} bytes, a frame of {}, for {target}", code.bytes.len(), code.frame_size);
        Self { summary, rows }
    }
}

/// Divides what follows the instructions at each offset that they refer to.
fn data<'a>(code: &'a Code, instructions: &[Instruction], referents: &BTreeSet<u32>) -> Vec<Datum<'a>> {
    let starts = referents.range(code.instructions_end..).copied();
    let ends = starts.clone().skip(1).chain([code.bytes.len() as u32]);
    let datum = |(offset, end): (u32, u32)| {
        let bytes = &code.bytes[offset as usize..end as usize];
        let target = |&entry: &[u8; 4]| {
            let target = offset.checked_add_signed(i32::from_le_bytes(entry))?;
            instructions.binary_search_by_key(&target, |it| it.offset).is_ok().then_some(target)
        };
        let is_table = offset >= code.tables_start;
        let targets = is_table.then(|| bytes.as_chunks().0.iter().map(target).collect()).flatten();
        Datum { offset, bytes, targets }
    };
    starts.zip(ends).map(datum).collect()
}

/// Names each place that is referred to: after its block in the last graph, or else by a number.
fn labels(code: &Code, referents: &BTreeSet<u32>, data: &[Datum]) -> BTreeMap<u32, String> {
    let mut labels: BTreeMap<_, _> =
        code.blocks.iter().map(|&(offset, block)| (offset, format!("b{}", block.0))).collect();
    if code.entry != 0 {
        labels.insert(0, "checked_entry".into());
    }
    let cases = data.iter().flat_map(|datum| datum.targets.iter().flatten().copied());
    let handlers = code.call_sites.iter().filter_map(|site| site.handler);
    let named: BTreeSet<u32> = referents.iter().copied().chain(cases).chain(handlers).collect();
    let mut counts = [0; 3];
    for offset in named {
        let kind = usize::from(offset >= code.instructions_end) + usize::from(offset >= code.tables_start);
        labels.entry(offset).or_insert_with(|| {
            counts[kind] += 1;
            format!("{}{}", ["L", "constant", "table"][kind], counts[kind])
        });
    }
    labels
}
